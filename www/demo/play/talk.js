// A game in which the computer moves: its turns so far, and the ways to take one back.

import { changedIds, withOutlines } from "./stage.js";

/** @import { Point, SceneObject } from "../../../pkg/scene.js" */
/** @import { Clause } from "../../../pkg/understand.js" */
/** @import { Reply } from "./response.js" */
/** @import { Stage } from "./stage.js" */

/**
 * @typedef {object} Turn What one utterance moved.
 * @property {SceneObject[]} before
 * @property {Clause[]} clauses
 * @property {string[]} ids The pieces of its last move.
 * @property {number} way Which of that move's ways was taken.
 */

/**
 * @typedef {object} Talk It is never changed, so that a reply can be previewed, and it is JSON, so that it can be kept.
 * @property {Stage} stage
 * @property {unknown} [conversation] The state of a `Conversation`.
 * @property {Turn[]} turns
 * @property {{ turn: Turn, objects: SceneObject[] }[]} undone
 * @property {Reply} [question] What waits for an answer.
 * @property {Point} [spot] What 「ここ」 means.
 */

/** @param {Stage} stage @returns {Talk} */
export const newTalk = (stage) => ({ stage, turns: [], undone: [] });

/**
 * @param {Talk} talk
 * @param {Stage} stage As the turn has left it.
 * @param {Omit<Turn, "before">} turn
 * @returns {Talk}
 */
export const withTurn = (talk, stage, turn) => ({
  ...talk,
  stage,
  turns: [...talk.turns, { ...turn, before: talk.stage.objects }],
  undone: [],
});

/**
 * The pieces go back. What was talked about stays in mind.
 * @param {Talk} talk
 * @returns {Talk | undefined} Nothing if there is no turn.
 */
export function undone(talk) {
  const turn = talk.turns.at(-1);
  if (!turn) return undefined;
  const stage = withOutlines(talk.stage, turn.before);
  const undone = [...talk.undone, { turn, objects: talk.stage.objects }];
  return { ...talk, stage, turns: talk.turns.slice(0, -1), undone };
}

/**
 * @param {Talk} talk
 * @returns {Talk | undefined} Nothing unless a turn has just been undone.
 */
export function redone(talk) {
  const last = talk.undone.at(-1);
  if (!last) return undefined;
  const stage = withOutlines(talk.stage, last.objects);
  return { ...talk, stage, turns: [...talk.turns, last.turn], undone: talk.undone.slice(0, -1) };
}

/**
 * Takes back the last move of these pieces, or without `ids` every move. That is a turn, so it can be undone.
 * @param {Talk} talk
 * @param {string[]} [ids]
 * @returns {Talk | undefined} Nothing if they have not moved.
 */
export function restored(talk, ids) {
  const { stage, turns } = talk;
  const own = (/** @type {SceneObject[]} */ objects) => objects.filter(({ id }) => !ids || ids.includes(id));
  const turn = ids ? turns.findLast(({ before }) => changedIds(before, own(stage.objects)).length > 0) : turns[0];
  if (ids && turn === turns.at(-1) && `${changedIds(turn?.before ?? [], stage.objects)}` === `${ids}`) {
    return undone(talk);
  }
  return turn && withTurn(talk, withOutlines(stage, own(turn.before)), { clauses: [], ids: ids ?? [], way: 0 });
}
