import { overlap } from "../../js/tangram.js";

/** @import { SceneObject } from "../../pkg/scene.js" */

/** Gaps and overlaps up to this size come from rounding. */
const SLACK = 1;

/**
 * What keeps the pieces from being one connected figure without overlaps, as a goal must be.
 * @param {SceneObject[]} objects
 * @returns {{ kind: "goalOverlaps" | "goalApart", ids: string[] } | undefined}
 */
export function flawOf(objects) {
  const depth = (/** @type {SceneObject} */ a, /** @type {SceneObject} */ b) =>
    overlap(a.outline ?? [], b.outline ?? []);
  const overlapping = objects.filter((a) => objects.some((b) => a !== b && depth(a, b) > SLACK));
  if (overlapping.length > 0) return { kind: "goalOverlaps", ids: overlapping.map(({ id }) => id) };

  const figures = objects.map((first) => {
    const figure = new Set([first]);
    for (const member of figure) for (const other of objects) if (depth(member, other) >= -SLACK) figure.add(other);
    return figure;
  });
  const [largest] = figures.sort((a, b) => b.size - a.size);
  const apart = objects.filter((object) => !largest.has(object));
  if (apart.length > 0) return { kind: "goalApart", ids: apart.map(({ id }) => id) };
}
