import { html } from "../../shared/elements.js";
import { words } from "../texts.js";
import { meter } from "../widgets.js";

/** @import { Pattern, RunnerUp } from "../../../pkg/text.js" */

const MOST_PATTERNS = 6;

/**
 * Why a gap was filled as it was: the answers that lost, and the patterns that weighed most.
 * @param {import("./gaps.js").Gap} gap
 */
export function gapDetails({ predicate, argument }) {
  const patterns = argument.patterns?.slice(0, MOST_PATTERNS) ?? [];
  const strongest = Math.max(...patterns.map(({ weight }) => Math.abs(weight)));
  const lists = [
    list("candidates", [argument, ...argument.runnersUp].map(candidateRow)),
    list(
      "patterns",
      patterns.map((pattern) => patternRow(pattern, strongest)),
    ),
  ];
  const title = html("h2", {}, words().gapTitle(words().cases[argument.case], predicate.text));
  return [title, html("div", { class: "reasons" }, ...lists)];
}

/**
 * @param {"candidates" | "patterns"} name
 * @param {HTMLElement[]} rows
 */
function list(name, rows) {
  if (rows.length === 0) return "";
  return html("div", { class: name }, html("h3", {}, words()[name]), html("ol", { class: "rows" }, ...rows));
}

/** @param {RunnerUp} candidate */
function candidateRow({ antecedent, exophor, probability }) {
  const name = antecedent?.text ?? (exophor ? words().exophors[exophor] : words().noArgument);
  return html("li", {}, html("span", { lang: antecedent ? "ja" : undefined }, name), meter(probability));
}

/**
 * @param {Pattern} pattern
 * @param {number} strongest
 */
function patternRow({ pattern, weight }, strongest) {
  const vote = meter(Math.abs(weight) / strongest, `${weight < 0 ? "−" : "+"}${Math.abs(weight).toFixed(2)}`);
  return html("li", { class: weight < 0 ? "against" : undefined }, html("span", { lang: "ja" }, pattern), vote);
}
