// How well the annotators agree, and where they do not.

import { button, html } from "../shared/elements.js";
import { referentOf } from "./labels.js";

/** @import { Comparison, PairScore } from "../shared/server.js" */
/** @import { Label } from "./labels.js" */
/** @import { Recording } from "./recording.js" */
/** @import { Texts } from "./texts.js" */

/**
 * @param {string[]} header
 * @param {(Node | string)[][]} rows
 */
export function table(header, rows) {
  const head = html("thead", {}, html("tr", {}, ...header.map((title) => html("th", { scope: "col" }, title))));
  const body = html("tbody", {}, ...rows.map((cells) => html("tr", {}, ...cells.map((cell) => html("td", {}, cell)))));
  return html("table", {}, head, body);
}

/**
 * @param {PairScore[]} scores
 * @param {Texts} texts
 */
export function scoreTable(scores, texts) {
  const rows = scores.map(({ annotators, shared, spanF1, sameReferent, kappa }) => [
    annotators.join(" · "),
    String(shared),
    ...[spanF1, sameReferent, kappa].map((score) => score?.toFixed(2) ?? "–"),
  ]);
  return table(texts.scoreColumns, rows);
}

/**
 * @param {Comparison} comparison
 * @param {Recording} recording
 * @param {Texts} texts
 * @param {{ annotator?: string, look(label: Label): void, adopt?(label: Label): void }} actions
 */
export function comparisonView({ scores, disagreements }, recording, texts, { annotator, look, adopt }) {
  if (scores.length === 0) return [html("p", { class: "muted" }, texts.noComparison)];
  const items = disagreements.map(({ votes, declined, silent }) => {
    /** @type {(name: string, ...cells: (Node | string)[]) => HTMLElement} */
    const row = (name, ...cells) => html("li", {}, html("span", { class: "voter" }, name), ...cells);
    const rows = votes.map(({ annotator: name, label }) =>
      row(
        name,
        button({ class: "chip look" }, () => look(label), `${recording.textOf(label)} → ${referentOf(label)}`),
        adopt && name !== annotator ? button({ class: "chip adopt" }, () => adopt(label), texts.adopt) : "",
      ),
    );
    const turnedDown = declined.map(({ annotator: name, label }) =>
      row(name, html("span", {}, texts.turnedDown(recording.textOf(label)))),
    );
    const unmarked = silent.map((name) => row(name, html("span", { class: "muted" }, texts.unmarked)));
    const said = html("p", { class: "words" }, recording.utterances[votes[0].label.utterance].text);
    return html("li", { class: "disagreement" }, said, html("ul", {}, ...rows, ...turnedDown, ...unmarked));
  });
  return [scoreTable(scores, texts), html("h2", {}, texts.disagreements(items.length)), html("ol", {}, ...items)];
}
