// The card that speaks: an answer, a question back, or a description of what was clicked.

import { button, html } from "../../shared/elements.js";
import { contenders } from "../contenders.js";
import { glyphs, nameOf, questionAbout, withoutColors } from "../pieces.js";
import { language, words } from "../texts.js";
import { headline, hint, percent } from "../widgets.js";

/** @import { Description, SceneObject } from "../../../pkg/scene.js" */
/** @import { Conversation, Reading } from "./conversation.js" */

/** @typedef {{ text: string, when: "inContext" | "outOfContext" | "withoutColors" }} Wording */
/** @typedef {{ ids: string[], title: string, wordings: Wording[] }} Picked */

const MOST_CHOICES = 4;
/** A description that the resolver would take back less surely is not offered. */
const SURE = 0.5;

export const idleCard = () => [headline("", words().idleTitle), hint(words().idleHint)];

/**
 * @param {Reading} reading
 * @param {SceneObject[]} objects
 * @param {(ids: string[]) => string} name
 * @param {(ids: string[]) => void} onChoose
 */
export function answerCard({ text, resolution }, objects, name, onChoose) {
  const { ids, probability, unknownWords } = resolution;
  const rivals = contenders(resolution);
  const tip = words().examples.find((example) => example.text === text)?.hint;
  const unknown = unknownWords.length > 0 ? words().unknownWords(...unknownWords) : undefined;
  if (ids.length === 0) return [headline("", words().nothing), hint(unknown ?? tip ?? words().nothingHint)];
  if (rivals.length <= 1) {
    const found = headline(glyphs(ids, objects), words().found(nameOf(ids)), percent(probability));
    return [found, hint(unknown ?? tip ?? words().foundHint)];
  }

  const question = questionAbout(
    rivals.map((rival) => rival.ids),
    name,
  );
  const choices = rivals
    .slice(0, MOST_CHOICES)
    .map((rival) => button({ class: "choice", name: "choice" }, () => onChoose(rival.ids), glyphs(rival.ids, objects)));
  return [headline("", question), html("div", { class: "choices" }, ...choices, hint(unknown ?? tip ?? ""))];
}

/**
 * The different ways to name these pieces, with less and less to lean on.
 * @param {string[]} ids
 * @param {Conversation} conversation
 * @param {SceneObject[]} objects
 * @returns {Wording[]}
 */
export function wordingsOf(ids, conversation, objects) {
  /** @type {[Wording["when"], Description][]} */
  const attempts = [
    ["inContext", conversation.describe(ids, language())],
    ["outOfContext", conversation.describeWithoutHistory(ids, objects, language())],
    ["withoutColors", conversation.describeWithoutHistory(ids, withoutColors(objects), language())],
  ];
  const sure = attempts
    .filter(([, { probability }]) => probability >= SURE)
    .map(([when, { text }]) => ({ when, text }));
  return sure.filter(({ text }, index) => sure.findIndex((other) => other.text === text) === index);
}

/**
 * @param {Picked} picked
 * @param {SceneObject[]} objects
 */
export function pickedCard({ ids, title, wordings }, objects) {
  const rows = wordings.flatMap(({ text, when }) => [
    html("dt", {}, words()[when]),
    html("dd", {}, words().quote(text)),
  ]);
  const body = rows.length > 0 ? html("dl", { class: "wordings" }, ...rows) : hint(words().noDescription);
  return [headline(glyphs(ids, objects), title), body];
}

/**
 * For a sentence with several expressions: one button for each.
 * @param {Reading[]} readings
 * @param {Reading} shown
 * @param {SceneObject[]} objects
 * @param {(index: number) => void} onShow
 */
export function readingTabs(readings, shown, objects, onShow) {
  const tabs = readings.map((reading, index) => {
    const { text, resolution } = reading;
    const attributes = { class: "chip", "aria-pressed": `${reading === shown}` };
    return button(
      attributes,
      () => onShow(index),
      text,
      resolution.ids.length > 0 ? glyphs(resolution.ids, objects) : "",
    );
  });
  return html("div", { class: "choices" }, ...tabs);
}
