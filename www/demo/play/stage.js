// A puzzle together with what has been said and done on it: the scene that the resolver is asked about.

import { resolve } from "../../../js/index.js";
import { centerOf } from "../../../js/tangram.js";

/** @import { Point, SceneEvent, SceneObject } from "../../../pkg/scene.js" */
/** @import { Untimed } from "../../board/recorder.js" */

/** @typedef {import("./scene-file.js").NamedPuzzle & { events: SceneEvent[] }} Stage It is never changed, so a move can be tried, and taken back. */

/** Salience looks back only a few references, and each call reads them all. */
const MOST_EVENTS = 300;

/**
 * @param {Stage} stage
 * @param {Untimed[]} happened
 * @returns {Stage}
 */
export function withEvents(stage, ...happened) {
  const t = performance.now();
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
 * @param {Stage} stage
 * @param {string} text
 * @param {"plural"} [number]
 */
export const resolveOn = ({ objects, events }, text, number) =>
  resolve(text, { objects, events }, { now: performance.now(), number });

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

/**
 * @param {Stage} stage
 * @param {string} id
 */
export const centerOfPiece = ({ objects }, id) => centerOf(objects.find((object) => object.id === id)?.outline ?? []);

/**
 * As if these pieces had never been there.
 * @param {Stage} stage
 * @param {string[]} ids
 * @returns {Stage}
 */
export const withoutPieces = (stage, ids) => ({
  ...stage,
  objects: stage.objects.filter(({ id }) => !ids.includes(id)),
  events: stage.events.filter((event) => !("ids" in event && event.ids.some((id) => ids.includes(id)))),
});
