// A spoken utterance is read once for each way in which its words may line up with the pointing. The computer acts
// only if that makes no difference.

import { pieceAt } from "../../../../js/tangram.js";
import { objectOf } from "../deeds.js";
import { presentOf } from "../stage.js";
import { charactersOf, timingsOf } from "./timings.js";

/** @import { Point, SceneEvent } from "../../../../pkg/scene.js" */
/** @import { Clause, ConversationReply, TimedWord } from "../../../../pkg/understand.js" */
/** @import { Talk } from "../talk.js" */
/** @import { Recognised } from "./timings.js" */
/** @import { Trail } from "./trail.js" */

/** @typedef {Pick<ConversationReply, "kind" | "clauses">} Heard */
/** @typedef {TimedWord & { id: string | null, point: Point | null }} PointedWord With what the pointer was on. */
/** @typedef {{ words: PointedWord[], events: SceneEvent[] }} Reading `events` is the whole history that goes with it. */

/**
 * The readings that differ in what is pointed at, the likeliest first.
 * @param {Talk} talk
 * @param {Recognised} recognised
 * @param {Trail} trail
 * @returns {Reading[]}
 */
export function readingsOf(talk, recognised, trail) {
  const offset = presentOf(talk.stage) - performance.now();
  /** @type {Map<string, PointedWord[]>} */
  const distinct = new Map();
  for (const timing of timingsOf(recognised)) {
    const words = timing.map(({ character, t }) => {
      const { id, point, isClick } = trail.at(t);
      // A spot that a click has marked is "here", unless another is clicked with the word.
      return { text: character, t: t + offset, id, point: isClick && !id ? point : (talk.spot ?? point) };
    });
    const pointing = JSON.stringify(words.map(({ id, point }) => [id, point]));
    if (!distinct.has(pointing)) distinct.set(pointing, words);
  }
  return [...distinct.values()].map((words) => readingOf(talk, words));
}

/**
 * @param {Talk} talk
 * @param {PointedWord[]} words
 * @returns {Reading}
 */
function readingOf({ stage }, words) {
  const events = stage.events.filter(({ type, t }) => type !== "hover" || t < words[0].t);
  for (const [index, { t, id, point }] of words.entries()) {
    const before = words[index - 1];
    if (before?.id === id && before.point === point) continue;
    if (point) events.push({ type: "pointer", t, x: point[0], y: point[1] });
    events.push({ type: "hover", t, ids: id ? [id] : [] });
  }
  return { words, events: events.sort((a, b) => a.t - b.t) };
}

/**
 * The same reading with no place for "here", so that the computer asks for it.
 * @param {Reading} reading
 * @returns {Reading}
 */
export const withoutPlaces = ({ words, events }) => ({
  words,
  events: events.filter(({ type }) => type !== "pointer"),
});

/** @param {Clause} clause */
const hereOf = (clause) => clause.arguments.find(({ place }) => place?.name === "here");

/**
 * Whether "here" was said with the pointer off the board. The resolver would take the place where it last was.
 * @param {Heard} heard
 * @param {string} text
 * @param {Reading} reading
 */
export function pointsNowhere({ clauses }, text, { words }) {
  const spans = clauses.flatMap((clause) => hereOf(clause)?.span ?? []);
  return spans.some(({ start }) => words[charactersOf(text.slice(0, start)).length]?.point === null);
}

/**
 * Whether "here" falls on the very piece that is to go there. Then the pointer had probably yet to move on.
 * @param {Heard} heard
 * @param {Talk} talk
 */
export function pointsAtItself({ clauses }, { stage }) {
  return clauses.some((clause) => {
    const point = hereOf(clause)?.place?.point;
    return point && objectOf(clause)?.ids.includes(pieceAt(stage.objects, point) ?? "");
  });
}

/**
 * What two readings must share to agree.
 * @param {Heard} heard
 */
export function gistOf({ kind, clauses }) {
  return JSON.stringify([kind, clauses.map((clause) => clause.arguments.map(({ ids, place }) => [ids, place?.point]))]);
}
