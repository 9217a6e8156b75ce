// What the shop says of an instruction, before and after it is given.

import { button, html } from "../../shared/elements.js";
import { words } from "../texts.js";
import { headline, hint, percent } from "../widgets.js";
import { MOST_CHOICES, nameOf } from "./answer.js";
import { shopWords } from "./texts.js";

/** @import { Choice, Deed, Outcome } from "./clerk.js" */

/**
 * @param {Deed} deed
 * @param {"toDo" | "done"} tense
 */
function phraseOf({ action, elements, count, obstacle }, tense) {
  const names = elements.map((element) => nameOf([element])).join(shopWords().comma);
  if (obstacle) return shopWords().obstacles[obstacle](names);
  return shopWords()[tense][action](count > 1 ? `${names} × ${count}` : names);
}

/**
 * @param {Outcome} outcome
 * @param {boolean} isGiven
 */
function sentenceOf({ reply, deeds, choices }, isGiven) {
  const texts = shopWords();
  const refused = deeds.find(({ obstacle }) => obstacle);
  if (reply.kind === "unknown") return words().unknownWords(...reply.unknownWords);
  if (refused) return phraseOf(refused, "done");
  if (reply.kind === "confirm") return texts.offer(deeds.map((deed) => phraseOf(deed, "toDo")).join(" "));
  if (deeds.length > 0) return deeds.map((deed) => phraseOf(deed, isGiven ? "done" : "toDo")).join(" ");
  if (reply.kind === "which" || reply.kind === "missing") return choices.length > 0 ? texts.question : texts.whatThen;
  return reply.kind === "notFound" ? texts.nothing : texts.leftAlone;
}

/**
 * @param {Outcome} outcome
 * @param {boolean} isGiven
 */
function noteOf({ reply, deeds }, isGiven) {
  const texts = shopWords();
  if (reply.kind === "confirm" && reply.unknownWords.length === 0) return texts.offerHint;
  if (reply.kind === "confirm") return `${words().unknownWords(...reply.unknownWords)} ${texts.offerHint}`;
  if (reply.takesBack) return isGiven ? texts.tookBack : texts.takesBack;
  if (reply.kind === "which") return isGiven ? texts.questionHint : "";
  if (deeds.length === 0 || deeds.some(({ obstacle }) => obstacle)) return "";
  return isGiven ? texts.doneHint : texts.toDoHint;
}

/**
 * The card, and the elements to mark.
 * @param {Outcome} outcome
 * @param {boolean} isGiven Whether the visitor has pressed Enter.
 * @param {(choice: Choice) => void} onChoose
 */
export function outcomePicture(outcome, isGiven, onChoose) {
  const { deeds, choices } = outcome;
  const chips = choices.slice(0, MOST_CHOICES).map((choice) => {
    return button(
      { class: "chip" },
      () => onChoose(choice),
      `${nameOf(choice.elements)} ${percent(choice.probability)}`,
    );
  });
  const card = [
    headline("", sentenceOf(outcome, isGiven)),
    ...(chips.length > 0 ? [html("div", { class: "choices" }, ...chips)] : []),
    hint(noteOf(outcome, isGiven)),
  ];
  const probability = Math.min(...deeds.map((deed) => deed.probability));
  return {
    card,
    answers: deeds.length > 0 ? [{ elements: deeds.flatMap((deed) => deed.elements), probability }] : choices,
  };
}
