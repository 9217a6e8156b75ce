// Reads an utterance as clauses: one for each thing to do, with what was said about it.

import { tokenize } from "./tokens.js";

/** @import { Point } from "../../../../pkg/scene.js" */
/** @import { Token } from "./tokens.js" */
/** @import { Vocabulary } from "./word-file.js" */

/**
 * @typedef {object} Name An expression for some pieces. Its text is empty where it was left unsaid.
 * @property {string} text
 * @property {boolean} [isPlural]
 * @property {string[]} [ids] What it means, once that is settled.
 * @property {string[]} [rejected] The pieces that it was taken for, wrongly.
 */

/**
 * @typedef {object} Parts
 * @property {Name} [object]
 * @property {Name} [landmark]
 * @property {Point} [side]
 * @property {number} [number]
 * @property {number} [gapAt] Where an unsaid object would stand in the text.
 * @property {number} [variant] Which way to carry it out, where there are several.
 */

/** @typedef {Parts & Partial<Record<keyof typeof SLOTS, string>>} Clause */

/** The kinds of token that fill each slot of a clause. Any other kind has done its work in the rules. */
const SLOTS = {
  verb: "TURN FLIP MOVE PUT TAKE SWAP STACK ALIGN FIT OTHER_VERB",
  talk: "NO YES THANKS HELP HINT UNDO REDO RESET NEXT",
  relation: "TOUCHING NEAR TOWARD AWAY BETWEEN ATOP UNTIL",
  place: "CENTER HERE",
  goal: "GOAL",
  region: "BEAK HEAD NECK BODY TAIL FOOT ROOF WING HANDLE",
  end: "END",
  extreme: "TOP BOTTOM",
  marked: "MARKED",
  face: "FACE",
  part: "LONG_SIDE SHORT_SIDE RIGHT_ANGLE",
  lie: "HORIZONTAL VERTICAL DIAGONAL UPSIDE_DOWN AROUND OVERTURNED",
  spin: "CLOCKWISE ANTICLOCKWISE",
  size: "TINY LITTLE LOT",
  unit: "DEGREES CIRCLES TIMES STEPS PIXELS MILLIMETRES CENTIMETRES INCHES PIECES",
  more: "MORE",
  also: "ALSO",
  against: "REVERSE BACK TOO_MUCH",
  denied: "DONT NOT DENIAL",
};
const SLOT_OF = new Map(Object.entries(SLOTS).flatMap(([slot, kinds]) => kinds.split(" ").map((kind) => [kind, slot])));
/** @type {Record<string, Point>} */
const SIDES = { LEFT: [-1, 0], RIGHT: [1, 0], UP: [0, -1], TOP: [0, -1], DOWN: [0, 1], BOTTOM: [0, 1] };
/** A second value for one of these begins another clause. Elsewhere the later value stands. */
const SINGLE = ["verb", "talk", "object", "landmark", "number", "spin"];
const WAYS = /** @type {const} */ (["side", "spin", "relation", "place", "goal", "lie", "landmark", "face"]);

/** Whether it says where to, or which way round. @param {Clause} clause */
export const hasWay = (clause) => WAYS.some((slot) => clause[slot]);

/** @param {Clause} clause */
export const isTurn = ({ verb, spin, unit, lie }) =>
  verb === "TURN" || (verb !== "FLIP" && Boolean(spin || /DEGREES|CIRCLES/.test(`${unit}`) || lie === "UPSIDE_DOWN"));

/** Whether it changes how a piece lies. @param {Clause} clause */
const isOrienting = (clause) =>
  isTurn(clause) || clause.verb === "FLIP" || Boolean(clause.face) || Boolean(clause.lie && clause.verb !== "MOVE");

/** @param {Clause} clause */
const hasDestination = ({ goal, place, landmark, face, part }) =>
  Boolean(goal || place || (landmark && !face && !part));

/** Whether it does no more than name some pieces. @param {Clause} clause */
export const onlyNames = ({ object, gapAt, denied, ...rest }) => Boolean(object) && Object.keys(rest).length === 0;

/**
 * An earlier clause, with what a later one says instead.
 * @param {Clause} earlier
 * @param {Clause} later
 * @returns {Clause}
 */
export function amended({ variant, denied, ...earlier }, later) {
  if (later.verb && later.verb !== earlier.verb) return { object: earlier.object, ...later };
  const kept = { ...earlier };
  if (later.size || later.number)
    for (const slot of /** @type {const} */ (["size", "number", "unit"])) delete kept[slot];
  if (later.side || later.spin)
    for (const slot of /** @type {const} */ (["side", "spin", "extreme", "place"])) delete kept[slot];
  return { ...kept, ...later };
}

/**
 * @param {string} text Normalised to NFKC, with single spaces.
 * @param {Vocabulary[]} vocabularies
 * @returns {{ clauses: Clause[], unknown: string[] }}
 */
export function readClauses(text, vocabularies) {
  const vocabulary = vocabularies.find(({ letters }) => letters.test(text));
  if (!vocabulary) return { clauses: [], unknown: [] };
  const tokens = tokenize(text, vocabulary);
  const unknown = tokens.filter(({ kind }) => kind === "UNKNOWN").map(({ start, end }) => text.slice(start, end));
  const clauses = sentences(tokens).flatMap((sentence) => {
    const joined = fragments(sentence, text, vocabulary.verbIsLast).reduce(join, []).flatMap(separated);
    return withSharedVerbs(joined, vocabulary.verbIsLast);
  });
  // "Turn the red one, then the blue one" ends without its verb.
  const [before, last] = clauses.slice(-2);
  if (last && onlyNames(last) && !last.denied && before.verb && before.object && !before.denied) last.also = "ALSO";
  return { clauses: repaired(clauses), unknown };
}

/** @param {Token[]} tokens */
function sentences(tokens) {
  /** @type {Token[][]} */
  const all = [[]];
  for (const token of tokens) token.kind === "BREAK" ? all.push([]) : all[all.length - 1].push(token);
  return all;
}

/**
 * @param {Token} token
 * @param {string} text
 * @returns {Clause}
 */
function partOf({ kind, start, end, value }, text) {
  if (kind === "NAME") return { object: { text: text.slice(start, end) } };
  if (kind === "LANDMARK") return { landmark: { text: text.slice(start, end) } };
  if (kind === "NUMBER") return { number: value ?? 1 };
  const slot = SLOT_OF.get(kind);
  return { ...(slot && { [slot]: kind }), ...(SIDES[kind] && { side: SIDES[kind] }) };
}

/**
 * Whether both can be said of one action.
 * @param {Clause} a
 * @param {Clause} b
 */
const agree = (a, b) => !a.talk && !b.talk && !SINGLE.some((slot) => slot in a && slot in b);

/**
 * Cuts at every pause, after a final verb, and wherever a slot would be filled twice.
 * @param {Token[]} tokens
 * @param {string} text
 * @param {boolean} verbIsLast
 */
function fragments(tokens, text, verbIsLast) {
  /** @type {Clause[]} */
  const all = [];
  let isOpen = false;
  tokens.forEach((token, index) => {
    const part = partOf(token, text);
    if (token.kind === "PAUSE" || token.kind === "AND") isOpen = false;
    if (Object.keys(part).length === 0) return;
    const last = all.at(-1) ?? {};
    const before = tokens[index - 1];
    const isSameWord = before?.start === token.start;
    const isDiagonal = part.side && before && SIDES[before.kind];
    const isOtherSide = part.side && last.side && !isDiagonal && `${part.side}` !== `${last.side}`;
    const isOver = verbIsLast ? (last.verb && !part.denied) || last.denied : part.denied;
    if (!isOpen || !agree(last, part) || (!isSameWord && (isOver || isOtherSide))) all.push({ gapAt: token.start });
    isOpen = true;
    const clause = all[all.length - 1];
    if (part.side && clause.side) part.side = [part.side[0] || clause.side[0], part.side[1] || clause.side[1]];
    if (part.relation && clause.relation && part.relation === "TOUCHING") delete part.relation;
    if (part.verb && !verbIsLast) part.gapAt = token.end;
    Object.assign(clause, part);
  });
  return all;
}

/**
 * Joins a fragment to the clause before it if one completes the other: 「回して、90度」, "the square, up a bit".
 * @param {Clause[]} clauses
 * @param {Clause} next
 */
function join(clauses, next) {
  const last = clauses.at(-1);
  const isDenial = last?.denied || (next.denied && !(last && onlyNames(last) && next.denied === "DONT"));
  if (!last || !agree(last, next) || isDenial || (hasWay(last) && hasWay(next))) {
    return [...clauses, next];
  }
  const [turning, other] = isOrienting(last) ? [last, next] : [next, last];
  const slides = other.side && !isOrienting(other) && !(other === last && other.marked);
  const isMove = isOrienting(turning) && (hasDestination(other) || other.relation || slides);
  if (isMove || (last.size && next.size)) return [...clauses, next];
  return [...clauses.slice(0, -1), { ...last, ...next, gapAt: last.gapAt }];
}

/**
 * "Put it upside down on the square" is two things to do.
 * @param {Clause} clause
 * @returns {Clause[]}
 */
function separated(clause) {
  if (!isOrienting(clause) || clause.face || !hasDestination(clause) || clause.denied) return [clause];
  const { object, gapAt, verb, spin, number, unit, lie, ...destination } = clause;
  const orienting = { object, gapAt, verb: /TURN|FLIP/.test(`${verb}`) ? verb : undefined, spin, number, unit, lie };
  return [orienting, { ...destination, verb: "PUT" }];
}

/**
 * "Turn the red one left and the blue one right" has one verb for two clauses.
 * @param {Clause[]} clauses
 * @param {boolean} verbIsLast
 */
function withSharedVerbs(clauses, verbIsLast) {
  /** @type {Clause | undefined} */
  let lender;
  const inOrder = (/** @type {Clause[]} */ list) => (verbIsLast ? list.toReversed() : list);
  const shared = inOrder(clauses).map((clause) => {
    if (clause.verb) lender = clause;
    if (clause.verb || !clause.object || clause.denied || !lender?.object || lender.denied) return clause;
    return onlyNames(clause) ? { ...lender, ...clause } : { ...clause, verb: lender.verb };
  });
  return inOrder(shared);
}

/**
 * Takes in a speaker's own corrections: 「赤を右じゃなくて左に」, "left, no, right". What was denied stays in the list.
 * @param {Clause[]} clauses
 */
function repaired(clauses) {
  /** @type {Clause[]} */
  const all = [];
  for (const clause of clauses) {
    const [earlier, last] = [all.at(-2), all.at(-1)];
    if (clause.talk === "NO" && last?.talk === "NO") continue;
    if (clause.talk || clause.denied) all.push(clause);
    else if (last?.talk === "NO" && earlier && !earlier.talk) all.splice(-2, 2, amended(earlier, clause));
    else if (last?.denied && !onlyNames(last) && !clause.object) {
      all.push({ object: last.object, ...(!last.verb && clause.side && { landmark: last.landmark }), ...clause });
    } else all.push(clause);
  }
  return all;
}
