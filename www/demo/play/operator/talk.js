// A game in which the computer moves: its turns so far, and the ways to add one or take one back.

import { changedIds, withEvents, withOperation, withOutlines } from "../stage.js";
import { attempt } from "./attempt.js";

/** @import { Point, SceneObject } from "../../../../pkg/scene.js" */
/** @import { Alternative, Deed, Obstacle } from "./attempt.js" */
/** @import { Clause } from "../language/clauses.js" */
/** @import { Stage } from "../stage.js" */

/** @typedef {"undone" | "redone" | "retracted" | "noHistory" | "kept" | "puzzled" | "tooLong" | "reset" | "thanks" | "help"} Remark */

/**
 * @typedef {Obstacle
 *   | { kind: "done", deeds: Deed[], isCorrection?: boolean }
 *   | { kind: "unknown", words: string[], deeds: Deed[] }
 *   | { kind: "hint" }
 *   | { kind: "next" }
 *   | { kind: Remark }} Reply The deeds of "unknown" are not done: they are offered.
 */

/** @typedef {{ before: Stage, clauses: Clause[], deeds: Deed[], alternatives: Alternative[], spot?: Point }} Turn */
/** @typedef {{ clauses: Clause[], reply: Reply }} Pending What waits for an answer. */

/**
 * @typedef {object} Talk It is never changed, so a reply can be previewed while the instruction is being typed.
 * @property {Stage} stage
 * @property {Turn[]} turns
 * @property {{ turn: Turn, objects: SceneObject[] }[]} undone
 * @property {Pending} [pending]
 * @property {Point} [spot] What 「ここ」 means.
 */

/** @typedef {{ talk: Talk, reply: Reply }} Response */

/** @param {Stage} stage @returns {Talk} */
export const newTalk = (stage) => ({ stage, turns: [], undone: [] });

/**
 * Changes nothing, and drops any open question.
 * @param {Talk} talk
 * @param {Reply} reply
 * @returns {Response}
 */
export const remark = (talk, reply) => ({ talk: { ...talk, pending: undefined }, reply });

/**
 * Carries out the clauses, or says what is in the way.
 * @param {Talk} talk
 * @param {Clause[]} clauses
 * @param {string[] | "accepted"} [unknown] Words that were not understood. With any, it asks before it moves.
 * @returns {Response}
 */
export function act(talk, clauses, unknown = []) {
  const previous = talk.turns.at(-1)?.deeds.findLast(({ motion }) => motion)?.clause;
  const tried = attempt(talk.stage, clauses, { previous, spot: talk.spot });
  const { stage, deeds, alternatives, obstacle } = tried;
  const hasMoved = !obstacle && deeds.some(({ motion }) => motion);
  const ask = (/** @type {Reply} */ reply) => ({ talk: { ...talk, pending: { clauses, reply } }, reply });

  const words = unknown === "accepted" ? [] : [...new Set([...unknown, ...tried.unknown])];
  if (words.length > 0) {
    return hasMoved ? ask({ kind: "unknown", words, deeds }) : remark(talk, { kind: "unknown", words, deeds: [] });
  }
  if (obstacle) {
    const isQuestion = obstacle.kind === "which" || (obstacle.kind === "lack" && /spot|direction/.test(obstacle.lack));
    return isQuestion ? ask(obstacle) : remark(talk, obstacle);
  }
  if (!hasMoved) return remark({ ...talk, stage }, { kind: "done", deeds });
  const turn = { before: talk.stage, clauses, deeds, alternatives, spot: talk.spot };
  return { talk: { stage, turns: [...talk.turns, turn], undone: [] }, reply: { kind: "done", deeds } };
}

/**
 * A click on pieces, or on an empty spot. It answers a question, or else points for what is said next.
 * @param {Talk} talk
 * @param {string[]} ids
 * @param {Point} [spot]
 * @returns {{ talk: Talk, reply?: Reply }}
 */
export function point(talk, ids, spot) {
  const { pending, stage } = talk;
  if (pending?.reply.kind === "lack" && spot) {
    const { index } = pending.reply;
    return act(
      { ...talk, spot },
      pending.clauses.with(index, { object: pending.clauses[index].object, place: "HERE" }),
    );
  }
  if (ids.length === 0) return { talk: { ...talk, spot } };
  if (pending?.reply.kind === "which") {
    const { index, role } = pending.reply;
    const clause = pending.clauses[index];
    return act(talk, pending.clauses.with(index, { ...clause, [role]: { text: "", ...clause[role], ids } }));
  }
  return { talk: { ...talk, stage: withOperation(withEvents(stage, { type: "mention", ids }), ids, "hold") } };
}

/**
 * The pieces go back. What was talked about stays in mind.
 * @param {Talk} talk
 * @returns {Response}
 */
export function undo(talk) {
  const turn = talk.turns.at(-1);
  if (!turn) return remark(talk, { kind: "noHistory" });
  const undone = [...talk.undone, { turn, objects: talk.stage.objects }];
  const stage = withOutlines(talk.stage, turn.before.objects);
  return { talk: { stage, turns: talk.turns.slice(0, -1), undone }, reply: { kind: "undone" } };
}

/** @param {Talk} talk @returns {Response} */
export function redo(talk) {
  const last = talk.undone.at(-1);
  if (!last) return remark(talk, { kind: "noHistory" });
  const stage = withOutlines(talk.stage, last.objects);
  return {
    talk: { stage, turns: [...talk.turns, last.turn], undone: talk.undone.slice(0, -1) },
    reply: { kind: "redone" },
  };
}

/**
 * Takes back the last move of these pieces, or without `ids` every move. That is a turn, so it can be undone.
 * @param {Talk} talk
 * @param {string[]} [ids]
 * @returns {Response}
 */
export function restore(talk, ids) {
  const { stage, turns } = talk;
  const own = stage.objects.filter(({ id }) => !ids || ids.includes(id));
  const turn = ids ? turns.findLast(({ before }) => changedIds(before.objects, own).length > 0) : turns[0];
  if (!turn) return remark(talk, { kind: "noHistory" });
  const restored = withOutlines(
    stage,
    turn.before.objects.filter(({ id }) => !ids || ids.includes(id)),
  );
  const next = [...turns, { before: stage, clauses: [], deeds: [], alternatives: [] }];
  return { talk: { stage: restored, turns: next, undone: [] }, reply: { kind: ids ? "undone" : "reset" } };
}
