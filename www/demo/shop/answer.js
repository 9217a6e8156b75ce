// How an answer is shown: in words, as marks over the shop, and as the attributes that were read.

import { attributesOf } from "../../../js/dom.js";
import { button, html } from "../../shared/elements.js";
import { contenders } from "../contenders.js";
import { words } from "../texts.js";
import { headline, hint, percent } from "../widgets.js";
import { shopWords } from "./texts.js";

/** @import { PageResolution } from "../../../js/dom.js" */

export const MOST_CHOICES = 4;

/** @param {Element[]} elements */
export function nameOf(elements) {
  if (elements.length > 1) return shopWords().several(`${elements.length}`);
  const { label, type, within } = attributesOf(elements[0]);
  const name = words().quote(`${label ?? type}`);
  return within ? shopWords().nameIn(name, `${within}`.split(";")[0]) : name;
}

/**
 * @param {string} text
 * @param {PageResolution} resolution
 * @param {(index: number) => void} onChoose Is given the place of the chosen one among the contenders.
 */
export function answerCard(text, resolution, onChoose) {
  const { elements, probability, unknownWords } = resolution;
  const rivals = contenders(resolution);
  const tip = shopWords().examples.find((example) => example.text === text)?.hint;
  const note = unknownWords.length > 0 ? words().unknownWords(...unknownWords) : tip;
  if (elements.length === 0) {
    return [headline("", shopWords().nothing, percent(probability)), hint(note ?? shopWords().idleHint)];
  }
  if (rivals.length === 1) {
    return [
      headline("", shopWords().found(nameOf(elements)), percent(probability)),
      hint(note ?? shopWords().foundHint),
    ];
  }
  const choices = rivals.slice(0, MOST_CHOICES).map((rival, index) => {
    const label = `${nameOf(rival.elements)} ${percent(rival.probability)}`;
    return button({ class: "chip" }, () => onChoose(index), label);
  });
  return [headline("", shopWords().question), html("div", { class: "choices" }, ...choices), hint(note ?? "")];
}

/**
 * A frame around each element that may be meant. They lie over the shop, since a change to an element's own style
 * would change what can be said of it.
 * @param {{ elements: Element[], probability: number }[]} answers
 * @param {Element} layer What the frames will be put in.
 */
export function marksOf(answers, layer) {
  const origin = layer.getBoundingClientRect();
  return answers.flatMap(({ elements, probability }) =>
    elements
      .filter((element) => element.checkVisibility())
      .map((element) => {
        const { left, top, width, height } = element.getBoundingClientRect();
        const mark = html("div", { class: answers.length > 1 ? "mark unsure" : "mark" });
        mark.style.cssText = `left: ${left - origin.left}px; top: ${top - origin.top}px; width: ${width}px; height: ${height}px`;
        mark.append(html("b", {}, percent(probability)));
        return mark;
      }),
  );
}

/** @param {Element | undefined} element */
export function attributeRows(element) {
  const attributes = Object.entries(element ? attributesOf(element) : {});
  return attributes.flatMap(([key, value]) => [html("dt", { lang: "en" }, key), html("dd", {}, `${value}`)]);
}
