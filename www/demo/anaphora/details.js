import { html } from "../../shared/elements.js";
import { words } from "../texts.js";
import { meter } from "../widgets.js";

/** @import { Pattern, RunnerUp } from "../../../pkg/text.js" */
/** @import { Answer, Gap, Pronoun } from "./passage.js" */

const MOST_PATTERNS = 6;

/** @param {Answer} answer */
export const answerDetails = (answer) => ("link" in answer ? pronounDetails(answer) : gapDetails(answer));

/** @param {Pronoun} answer */
function pronounDetails(answer) {
  const candidates = list("referent", [candidateRow(answer.link)]);
  return [
    html("h2", {}, words().pronounTitle(answer.pronoun)),
    mentionsLine(answer),
    html("div", { class: "reasons" }, candidates),
  ];
}

/**
 * The other ways in which the text names the referent.
 * @param {Answer} answer
 */
function mentionsLine({ mentions }) {
  const names = [...new Set(mentions.map(({ text }) => text))];
  if (names.length < 2) return "";
  return html("p", { class: "mentions" }, words().mentions, html("span", { lang: "ja" }, names.join(" = ")));
}

/**
 * Who is meant, and why: the answers that lost, and the patterns that weighed most.
 * @param {Gap} gap
 */
function gapDetails(gap) {
  const { predicate, argument } = gap;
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
  const person = words().persons[argument.person ?? 3];
  const who = html("p", { class: "person" }, argument.speaker ? words().named(person, argument.speaker) : person);
  return [title, who, mentionsLine(gap), html("div", { class: "reasons" }, ...lists)];
}

/**
 * @param {"referent" | "candidates" | "patterns"} name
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
