import { html } from "../../shared/elements.js";
import { glyphs } from "../pieces.js";
import { words } from "../texts.js";
import { meter, table } from "../widgets.js";

/** @import { SalienceFactor, SceneObject } from "../../../pkg/scene.js" */

/**
 * One row for each piece: its three histories, and how likely they make it before any word.
 * @param {SalienceFactor[]} salience
 * @param {SceneObject[]} objects
 */
export function salienceTable(salience, objects) {
  const { histories, piece, prior } = words();
  const rows = salience.map(({ id, probability, features }) => [
    glyphs([id], objects),
    ...Object.keys(histories).map((history) => recency(history, features)),
    meter(probability),
  ]);
  return table([piece, ...Object.values(histories), prior], rows);
}

/**
 * The most recent of a history's features: `hover:now` says all that `hover:10s` would.
 * @param {string} history
 * @param {string[]} features
 */
function recency(history, features) {
  const { recencies } = words();
  const key = Object.keys(recencies).find((name) => features.includes(`${history}:${name}`));
  return key
    ? html("span", { class: `tag ${key}`, "data-history": history }, recencies[key])
    : html("span", { class: "never" });
}
