// The list of dialogues.

import { html } from "../shared/elements.js";
import { scoreTable, table } from "./comparison.js";

/**
 * @param {import("../shared/server.js").Catalogue} list
 * @param {(key: string) => string} addressOf
 * @param {import("./texts.js").Texts} texts
 */
export function catalogueView({ dialogues, scores }, addressOf, texts) {
  const heading = html("h2", {}, texts.dialogues(dialogues.length));
  if (dialogues.length === 0) return [heading, html("p", { class: "muted" }, texts.noDialogues)];
  const outcomes = new Map(Object.entries(texts.outcomes));
  const rows = dialogues.map(({ key, name, group, goal, outcome, synthetic, spoken, labels }) => [
    html(
      "span",
      {},
      html("a", { href: addressOf(key) }, name),
      synthetic ? html("span", { class: "badge" }, texts.synthetic) : "",
      spoken ? html("span", { class: "badge" }, texts.spoken) : "",
    ),
    String(group ?? ""),
    String(goal ?? ""),
    outcomes.get(outcome === null ? "playing" : String(outcome)) ?? "",
    html("span", {}, ...labels.map((sheet) => html("span", { class: "badge confirmed" }, sheet.join(" ").trim()))),
  ]);
  const agreement = scores.length > 0 ? [html("h2", {}, texts.agreement), scoreTable(scores, texts)] : [];
  return [...agreement, heading, table(texts.catalogueColumns, rows)];
}
