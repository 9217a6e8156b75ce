import { html } from "../../shared/elements.js";
import { words } from "../texts.js";
import { meter } from "../widgets.js";
import { glyphs } from "./pieces.js";

/** @import { SalienceFactor, SceneObject } from "../../../pkg/scene.js" */

/**
 * One row for each piece: how likely it is before any word, and what in its history makes it so.
 * @param {SalienceFactor[]} salience
 * @param {SceneObject[]} objects
 */
export function salienceRows(salience, objects) {
  return salience.map(({ id, probability, features }) =>
    html("li", {}, glyphs([id], objects), html("span", { class: "tags" }, ...tags(features)), meter(probability)),
  );
}

/**
 * For each history, its most recent feature: `hover:now` says all that `hover:10s` would.
 * @param {string[]} features
 */
function tags(features) {
  const { histories, recencies } = words();
  return Object.entries(histories).flatMap(([history, name]) => {
    const recency = Object.keys(recencies).find((key) => features.includes(`${history}:${key}`));
    return recency ? html("span", { class: `tag ${recency}` }, `${name} ${recencies[recency]}`) : [];
  });
}
