// The demo's coloured pieces, on the board and as small pictures in the panels.

import { html, pointsOf, svg } from "../shared/elements.js";
import { words } from "./texts.js";

/** @import { SceneObject } from "../../pkg/scene.js" */

const COLORS = ["#e5484d", "#3e7be8", "#35a864", "#9559d6", "#f58fc0", "#f5cd2f", "#f78c2a"];
const MOST_NAMED_OPTIONS = 3;

/** @param {SceneObject[]} objects */
export const withColors = (objects) =>
  objects.map(({ id, outline }) => ({ id, outline, attributes: { color: COLORS[Number(id) - 1] } }));

/** @param {SceneObject[]} objects */
export const withoutColors = (objects) => objects.map(({ id, outline }) => ({ id, outline }));

/** @param {string[]} ids */
export const nameOf = (ids) => (ids.length === 1 ? words().pieces[ids[0]] : words().pieceCount(`${ids.length}`));

/**
 * "Do you mean this or that?"
 * @param {string[][]} options
 * @param {(ids: string[]) => string} describe
 */
export const questionAbout = (options, describe) =>
  options.length > MOST_NAMED_OPTIONS
    ? words().openQuestion
    : words().question(...options.map((ids) => words().quote(describe(ids))));

/**
 * The pieces as they now face.
 * @param {string[]} ids
 * @param {SceneObject[]} objects
 */
export function glyphs(ids, objects) {
  const label = ids.map((id) => words().pieces[id]).join(", ");
  const pictures = objects.filter(({ id }) => ids.includes(id)).map(glyph);
  return html("span", { class: "glyphs", role: "img", "aria-label": label, "data-ids": ids.join() }, ...pictures);
}

/** @param {SceneObject} object */
function glyph({ outline = [], attributes }) {
  const [xs, ys] = [0, 1].map((axis) => outline.map((corner) => corner[axis]));
  const [[x, width], [y, height]] = [xs, ys].map((all) => [Math.min(...all), Math.max(...all) - Math.min(...all)]);
  // Small pieces are drawn smaller, but not in proportion: they would be specks.
  const scale = 100 / (70 + 0.65 * Math.max(width, height));
  const corners = outline.map(([a, b]) => [a - x - width / 2, b - y - height / 2].map((c) => Math.round(c * scale)));
  return svg(
    "svg",
    { viewBox: "-50 -50 100 100" },
    svg("polygon", { points: pointsOf(corners), fill: attributes?.color }),
  );
}
