// The reference domains: listed in a panel, and drawn under the pieces in the same colours.

import { centerOf } from "../../../js/tangram.js";
import { html, pointsOf, svg } from "../../shared/elements.js";
import { glyphs } from "../pieces.js";
import { words } from "../texts.js";
import { meter } from "../widgets.js";

/** @import { SceneObject } from "../../../pkg/scene.js" */
/** @import { Domain } from "./conversation.js" */

/** @typedef {Domain & { tint: string | undefined }} ShownDomain Those with a tint are drawn on the board. */

const MOST_LISTED = 4;
const TINTS = ["tint-a", "tint-b", "tint-c"];
/** These come from something that the visitor did. The others are many, so only a likely one is drawn. */
const MADE = ["contact", "mention", "gesture"];
const LIKELY = 0.5;

/**
 * @param {Domain[]} domains
 * @param {number} pieceCount
 * @returns {ShownDomain[]}
 */
export function chooseDomains(domains, pieceCount) {
  const isDrawn = (/** @type {Domain} */ { ids, origin, posterior = 0 }) =>
    ids.length < pieceCount && (MADE.includes(origin) || posterior >= LIKELY);
  const byPosterior = domains.toSorted((a, b) => (b.posterior ?? 0) - (a.posterior ?? 0));
  const drawn = domains.filter(isDrawn).slice(0, TINTS.length);
  const listed = [...new Set([byPosterior[0], ...drawn, ...byPosterior])].slice(0, MOST_LISTED);
  return byPosterior
    .filter((domain) => listed.includes(domain))
    .map((domain) => ({ ...domain, tint: TINTS[drawn.indexOf(domain)] }));
}

/**
 * @param {ShownDomain[]} domains
 * @param {SceneObject[]} objects
 */
export function domainRows(domains, objects) {
  return domains.map(({ ids, origin, posterior, tint }) => {
    const name = html("span", { class: `tag ${tint ?? ""}` }, words().origins[origin]);
    return html(
      "li",
      { "data-origin": origin },
      glyphs(ids, objects),
      html("span", { class: "tags" }, name),
      posterior === undefined ? "" : meter(posterior),
    );
  });
}

/**
 * Each domain is its pieces, swollen and joined by bands. A hull would also enclose pieces that lie between them.
 * @param {ShownDomain[]} domains
 * @param {SceneObject[]} objects
 */
export function domainShapes(domains, objects) {
  return domains
    .filter(({ tint }) => tint)
    .map(({ ids, origin, tint }) => {
      const outlines = objects.filter(({ id }) => ids.includes(id)).map(({ outline = [] }) => outline);
      const band = svg("polyline", { points: pointsOf(outlines.map(centerOf).sort((a, b) => a[0] - b[0])) });
      const members = outlines.map((outline) => svg("polygon", { points: pointsOf(outline) }));
      return svg("g", { class: `domain ${tint}`, "data-origin": origin }, band, ...members);
    });
}
