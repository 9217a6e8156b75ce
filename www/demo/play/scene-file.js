// A puzzle as a file or a link. Both hold a scene, with the board's size and the goal as further fields.

import { defaultArea, goalFlaw, newPuzzle, progress } from "../../../js/tangram.js";
import { withColors, withoutColors } from "../pieces.js";

/** @import { Puzzle } from "../../../js/tangram.js" */
/** @import { SceneObject } from "../../../pkg/scene.js" */

/** @typedef {Puzzle & { name?: string }} NamedPuzzle `name` is that of a built-in goal. */
/** @typedef {NamedPuzzle & { secret?: true }} StoredPuzzle With `secret`, it opens as the reverse game. */
/** @typedef {typeof import("./texts/en.js").en} Texts */

const VERSION = 1;
/** A study's recording of a whole dialogue is a few megabytes. */
export const MOST_MEGABYTES = 20;

/** @param {StoredPuzzle} puzzle */
export const sceneOf = ({ objects, area, goal, name, secret }) => ({
  version: VERSION,
  name,
  secret,
  area,
  objects,
  goal: withoutColors(goal),
});

/** For the `scene` field of a link's fragment. @param {StoredPuzzle} puzzle */
export function encodeScene(puzzle) {
  const json = JSON.stringify(sceneOf({ ...puzzle, objects: withoutColors(puzzle.objects) }));
  return btoa(json).replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

/**
 * The text of the scene in a link. Punctuation that a chat program took for part of the link is left out.
 * @param {string} field
 */
export function decodeScene(field) {
  const letters = /^[\w-]*/.exec(field)?.[0] ?? "";
  const whole = letters.length % 4 === 1 ? letters.slice(0, -1) : letters;
  return atob(whole.replaceAll("-", "+").replaceAll("_", "/"));
}

/**
 * Reads a saved game, a study's goal, or any scene of the seven pieces. Throws an error that says what is wrong.
 * @param {string} text
 * @param {NamedPuzzle} current Its goal serves a scene that has none.
 * @param {Texts} texts
 * @returns {StoredPuzzle}
 */
export function readScene(text, current, texts) {
  /** @type {any} */
  let scene;
  try {
    scene = JSON.parse(text);
  } catch {
    throw new Error(texts.notJson);
  }
  const { version = VERSION, events, name } = scene ?? {};
  if (version !== VERSION) throw new Error(texts.otherVersion(JSON.stringify(version).slice(0, 20)));
  /** @param {"objects" | "goal"} field @returns {SceneObject[]} */
  function pieces(field) {
    const list = scene?.[field];
    if (!Array.isArray(list) || list.length !== 7 || !list.every(Boolean)) throw new Error(texts.notSeven(field));
    return withoutColors(list);
  }
  const moves = Array.isArray(events) ? events.filter((event) => event?.type === "position" && event.outline) : [];
  const objects = pieces("objects").map(({ id, outline }) => ({
    id,
    outline: moves.findLast((event) => event.id === id)?.outline ?? outline,
  }));
  const area = scene.area ?? defaultArea();
  const goal = scene.goal ? pieces("goal") : newPuzzle(current.goal, 0, area).goal;
  // This refuses whatever is not the seven pieces on that board.
  progress({ objects, goal, area });
  if (goalFlaw(goal)) throw new Error(texts.brokenGoal);
  const isGoalFile = !scene.goal && moves.length === 0 && !goalFlaw(objects);
  const puzzle = isGoalFile ? newPuzzle(objects, undefined, area) : { objects, goal, area };
  const known = scene.goal ? name : isGoalFile ? scene.id : current.name;
  return {
    ...puzzle,
    area: { width: area.width, height: area.height },
    objects: withColors(puzzle.objects),
    name: Object.keys(texts.goals).find((goal) => goal === known),
    ...(scene.goal && scene.secret === true && { secret: true }),
  };
}
