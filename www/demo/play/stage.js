// A puzzle together with what has been said and done on it: the scene that the resolver is asked about.

/** @import { Point, SceneEvent, SceneObject } from "../../../pkg/scene.js" */
/** @import { Untimed } from "../../board/recorder.js" */

/** @typedef {import("./scene-file.js").NamedPuzzle & { events: SceneEvent[] }} Stage It is never changed, so a move can be tried, and taken back. */

/** Salience looks back only a few references, and each call reads them all. */
const MOST_EVENTS = 300;

/**
 * In milliseconds. It goes on across a reload, and never runs backwards if the computer's clock was set back.
 * @param {Stage} stage
 */
export const presentOf = ({ events }) => Math.max(performance.timeOrigin + performance.now(), events.at(-1)?.t ?? 0);

/**
 * @param {Stage} stage
 * @param {Untimed[]} happened
 * @returns {Stage}
 */
export function withEvents(stage, ...happened) {
  const t = presentOf(stage);
  const events = happened.map((event) => /** @type {SceneEvent} */ ({ ...event, t }));
  return { ...stage, events: [...stage.events, ...events].slice(-MOST_EVENTS) };
}

/**
 * @param {Stage} stage
 * @param {SceneObject[]} moved
 * @returns {Stage}
 */
export function withOutlines(stage, moved) {
  const outlineOf = (/** @type {string} */ id) => moved.find((object) => object.id === id)?.outline;
  return { ...stage, objects: stage.objects.map((old) => ({ ...old, outline: outlineOf(old.id) ?? old.outline })) };
}

/**
 * @param {Stage} stage
 * @param {string[]} ids
 * @param {"move" | "rotate" | "flip" | "hold"} action
 */
export const withOperation = (stage, ids, action) =>
  withEvents(stage, { type: "operation", ids, action }, { type: "operation", ids, action: "release" });

/**
 * The ids of the pieces that do not lie as they did.
 * @param {SceneObject[]} before
 * @param {SceneObject[]} after
 */
export function changedIds(before, after) {
  const isAt = (/** @type {Point} */ [x, y], /** @type {Point[]} */ outline = []) =>
    outline.some((corner) => Math.abs(corner[0] - x) + Math.abs(corner[1] - y) < 0.5);
  const old = new Map(before.map(({ id, outline }) => [id, outline]));
  return after
    .filter(({ id, outline = [] }) => !outline.every((corner) => isAt(corner, old.get(id))))
    .map(({ id }) => id);
}
