// What the solver was looking at, which explains words like "the head".

import { byId, html, pointsOf, svg } from "../shared/elements.js";
import { boundsOf } from "./replay.js";

/** @param {import("./recording.js").Source} scene */
export function drawGoal({ goal }) {
  const outlines = goal?.objects?.map(({ outline }) => outline ?? []) ?? [];
  const { left, top, width, height } = boundsOf(outlines.flat());
  const polygons = outlines.map((outline) => svg("polygon", { points: pointsOf(outline) }));
  const drawing = svg("svg", { viewBox: [left, top, width, height].join(" "), "aria-hidden": "true" }, ...polygons);
  const figure = byId("goal", HTMLElement);
  figure.replaceChildren(drawing, html("figcaption", { "data-text": "goal" }));
  figure.hidden = outlines.length === 0;
}
