// Saving the board as a goal for a study, which takes one connected figure without overlaps.

import { overlap } from "../../../js/tangram.js";
import { saveFile } from "../../shared/files.js";
import { words } from "../texts.js";
import { withoutColors } from "./pieces.js";

/** @import { SceneObject } from "../../../pkg/scene.js" */

/** Gaps and overlaps up to this size come from rounding. */
const SLACK = 0.5;

/**
 * Saves the file, or says which pieces are in the way.
 * @param {SceneObject[]} objects
 * @returns {{ message: string, misplaced: string[] }}
 */
export function saveGoal(objects) {
  const depth = (/** @type {SceneObject} */ a, /** @type {SceneObject} */ b) =>
    overlap(a.outline ?? [], b.outline ?? []);
  const overlapping = objects.filter((a) => objects.some((b) => a !== b && depth(a, b) > SLACK));
  if (overlapping.length > 0) return { message: words().goalOverlaps, misplaced: overlapping.map(({ id }) => id) };

  const figures = objects.map((first) => {
    const figure = new Set([first]);
    for (const member of figure) for (const other of objects) if (depth(member, other) >= -SLACK) figure.add(other);
    return figure;
  });
  const [largest] = figures.sort((a, b) => b.size - a.size);
  const apart = objects.filter((object) => !largest.has(object));
  if (apart.length > 0) return { message: words().goalApart, misplaced: apart.map(({ id }) => id) };

  // A study tells its goals apart by name.
  const id = `figure-${Date.now().toString(36)}`;
  const name = `${id}.goal.json`;
  saveFile(name, `${JSON.stringify({ version: 1, id, objects: withoutColors(objects) })}\n`);
  return { message: words().goalSaved(name), misplaced: [] };
}
