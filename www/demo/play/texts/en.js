/** @import { Motion } from "../../../../js/tangram.js" */

/** @typedef {(...parts: string[]) => string} Phrase */
/** @typedef {Record<string, string>} Names */

/**
 * @typedef {object} Terms What goes into the words for a motion. Each is empty if it plays no part.
 * @property {string} object
 * @property {string} landmark
 * @property {string} side An arrow.
 * @property {string} amount A key of `DISTANCES`, a number of pixels, or CENTER.
 */

/** @type {Names} */
const WAYS = {
  "←": "to the left",
  "→": "to the right",
  "↑": "up",
  "↓": "down",
  "↖": "up and to the left",
  "↗": "up and to the right",
  "↙": "down and to the left",
  "↘": "down and to the right",
};
/** @type {Names} */
const SIDES = {
  "←": "left",
  "→": "right",
  "↑": "top",
  "↓": "bottom",
  "↖": "top left",
  "↗": "top right",
  "↙": "bottom left",
  "↘": "bottom right",
};
/** @type {Names} */
const AMOUNTS = { TINY: "a tiny bit ", LITTLE: "a little ", USUAL: "", LOT: "a long way ", ALL: "all the way " };
/** @type {Names} */
const PAST = { Turn: "Turned", Flip: "Flipped", Move: "Moved", Put: "Put", Align: "Aligned", Swap: "Swapped" };

/**
 * The verb, and what follows its object.
 * @param {Motion} motion
 * @param {Terms} terms
 * @returns {string[]}
 */
function predicate(motion, { landmark, side, amount }) {
  const distance = AMOUNTS[amount] ?? `${amount} pixels `;
  switch (motion.type) {
    case "turn":
      return ["Turn", `${45 * Math.abs(motion.turns)}° ${motion.turns < 0 ? "counterclockwise" : "clockwise"}`];
    case "flip":
      return ["Flip", motion.vertical ? "vertically" : ""];
    case "face":
      return ["Turn", `to point ${WAYS[side]}`];
    case "lay":
      return ["Turn", { "→": "to lie flat", "↓": "upright" }[side] ?? "diagonally"];
    case "slide":
      return ["Move", `${distance}${WAYS[side]}`];
    case "push":
      return ["Move", `${WAYS[side]} until it stops`];
    case "to":
      return ["Put", amount === "CENTER" ? "in the middle" : "there"];
    case "amid":
      return ["Put", `${motion.landmark.length > 1 ? "between" : "over the middle of"} ${landmark}`];
    case "approach":
      return ["Move", `${distance}${motion.distance < 0 ? "away from" : "toward"} ${landmark}`];
    case "beside":
      return ["Put", `${motion.gap ? "near" : "against"} ${side && `the ${SIDES[side]} of `}${landmark}`];
    case "align":
      return ["Align", `with ${landmark}`];
    case "swap":
      return ["Swap", `with ${landmark}`];
    case "fit":
      return ["Move", `into ${side && `the ${SIDES[side]} of `}the goal`];
  }
}

/**
 * @param {(verb: string) => string} inflect
 * @returns {(motion: Motion, terms: Terms) => string}
 */
const sentence = (inflect) => (motion, terms) => {
  const [verb, rest] = predicate(motion, terms);
  return `${`${inflect(verb)} ${terms.object || "it"} ${rest}`.trim()}.`;
};

export const en = {
  playTitle: "Say it, and the pieces move.",
  playLead:
    "Fill the grey figure, in English or Japanese. kosoado finds the piece you mean, even when you leave it unsaid. It all runs in this page.",
  reverseLead:
    "Now the computer describes the pieces, and you move them. It puts into words what it would itself understand.",
  instruction: "Your instruction",
  instructionPlaceholder: "Type an instruction",
  send: "Go",
  examples: [
    "turn the big triangle on the right",
    "a bit more to the left",
    "put it on top of the square",
    "no",
    "put the small triangle in the goal",
  ],
  roles: "Who instructs",
  youInstruct: "You instruct",
  computerInstructs: "The computer instructs",
  reply: "The computer",
  earlier: "What was said, and what you can say",
  phrasebookTitle: "What you can say",
  phrasebook: [
    ["Turn", "rotate red 90° to the left · make it point up · flip it"],
    ["Move", "down a little · 50 pixels right · onto the duck’s head"],
    ["Join", "next to the green one · swap red and blue"],
    ["Point", "put this here · the one I just turned"],
    ["Correct", "no, the other one · too far · again · undo"],
  ],
  goal: /** @type {Phrase} */ (name) => `Goal: ${name}`,
  /** @type {Names} */
  goals: {
    duck: "duck",
    bridge: "bridge",
    chapel: "chapel",
    fish: "fish",
    fox: "fox",
    lamp: "lamp",
    rocket: "rocket",
    teapot: "teapot",
  },
  ownGoal: "your figure",
  secretGoal: "a secret",
  placedCount: /** @type {Phrase} */ (count) => `${count} of 7 in place`,
  undoMove: "Undo",
  hintButton: "Hint",
  nextPuzzle: "Next puzzle",
  share: "Share a link",
  saveScene: "Save",
  openScene: "Open",
  link: "Link to this scene",
  copied: "The link is copied. It opens the board as it is now.",
  copyIt: "Copy this link. It opens the board as it is now.",
  opened: /** @type {Phrase} */ (name) => `Opened ${name}.`,
  tooLarge: /** @type {Phrase} */ (megabytes) => `it is larger than ${megabytes} MB`,
  notJson: "it is not a scene, or it was cut short. A scene is JSON in UTF-8",
  otherVersion: /** @type {Phrase} */ (version) => `it has version ${version}, and this page reads version 1`,
  notSeven: /** @type {Phrase} */ (field) => `“${field}” must list the seven tangram pieces`,
  brokenGoal: "its goal is not one figure without overlaps",
  cannotOpen: /** @type {Phrase} */ (name, why) => `Cannot open ${name}: ${why}.`,
  theLink: "the link",

  request: sentence((verb) => verb),
  report: sentence((verb) => PAST[verb]),
  /** How an unsaid object is written into what was typed. */
  filling: /** @type {Phrase} */ (name) => name,
  filledIn: /** @type {Phrase} */ (percent) => `You named no piece, so I took the one in focus (${percent}).`,
  welcome: "I move the pieces. What shall I do first?",
  welcomeHint: "Try an example, or your own words. Click a piece or a spot, and you can say “this” and “here”.",
  named: /** @type {Phrase} */ (name) => `You mean ${name}. What shall I do?`,
  sorry: "Sorry. ",
  notes: {
    placed: "It fits!",
    misfit: "It does not fit there as it lies. Turn it, or flip it.",
    unchanged: "That changes nothing.",
    otherPlace: "This is another way to do it.",
    madeRoom: "I moved both, to stay on the board.",
  },
  offer: /** @type {Phrase} */ (request) => `Shall I do this? “${request}”`,
  yes: "Yes",
  noSuchPiece: /** @type {Phrase} */ (text) => `Nothing on the board fits “${text}”.`,
  lacks: {
    direction: "Which way? Say “left”, “a little up” or “next to the square”, or click a spot.",
    spot: "Where? Click the spot.",
    angle: "Pieces turn in steps of 45°. Try 45, 90, 135 or 180.",
    partner: "Between which two?",
    ability: "I can only move, turn and flip pieces.",
    region: "I do not see that part in this figure. Click the spot, and say “here”.",
    room: "There is no room there.",
    itself: "I need two different pieces for that.",
  },
  remarks: {
    undone: "I have put it back.",
    redone: "I have done it again.",
    retracted: "Sorry, I have put it back. Which piece did you mean? Name it or click it.",
    noHistory: "There is nothing to take back.",
    kept: "All right, I have left it as it is.",
    puzzled: "I did not follow that, so I have moved nothing.",
    tooLong: "That is too much for me at once, so I have moved nothing. Please say it in parts.",
    reset: "Everything is back where it began.",
    thanks: "Good. What next?",
    help: "I can turn, flip and move pieces, put them next to each other or into the goal, and undo.",
  },
  tryThis: "Try “turn the square”, “a little to the left” or “put it next to the green one”.",
  suggestion: "You could say this:",
  solved: /** @type {Phrase} */ (name) => `Solved: ${name}!`,
  solvedHint: "Go on to the next puzzle, or swap roles.",

  instructorHint: "Only I can see the goal. Drag the pieces, and use the buttons under the board to turn and flip.",
  good: "Good. ",
  notThat: "Not that one. ",
};
