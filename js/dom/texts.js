// The texts that a person reads in an element.
import { childrenOf } from "./tree.js";

export const HEADING = "h1, h2, h3, h4, h5, h6, legend, caption, figcaption, [role=heading]";
/** One of several records: a row, a list item or a card. */
export const ITEM = "tr, li, article, figure, [role=row], [role=listitem], [role=article], [role=option]";

/** Their words say what they do, or are a user's own. They do not say what the row or card around them is. */
const CONTROL = "button, select, textarea, [role=button], [contenteditable]";
/** Reading stops here, so that a large container costs no more than a card. */
const MAX_TEXTS = 24;
const MAX_LENGTH = 200;

/** @typedef {{ text: string, isHeading: boolean, isNested: boolean }} Run `isNested`: it is in an item further in. */

/** @param {string} text */
const tidy = (text) => text.replace(/\s+/g, " ").trim();

/**
 * The text on one line, cut to a length that a name can have.
 * @param {string} text
 */
export const shortened = (text) => [...tidy(text).slice(0, 2 * MAX_LENGTH)].slice(0, MAX_LENGTH).join("");

/**
 * The different texts as one.
 * @param {(string | null | undefined)[]} texts
 */
export const joined = (texts) =>
  shortened([...new Set(texts.map((text) => tidy(text ?? "")))].filter(Boolean).join("; "));

/**
 * The visible text in `root`, in runs that end where a block does. An image gives its alt text.
 * @param {Element} root
 * @param {Element} [except] A part that is not read.
 */
export function runsOf(root, except) {
  /** @type {Run[]} */
  const runs = [];
  let pending = "";

  /** @param {Omit<Run, "text">} place */
  function endRun(place) {
    if (tidy(pending)) runs.push({ text: tidy(pending), ...place });
    pending = "";
  }

  /**
   * @param {Element} element
   * @param {Omit<Run, "text">} place
   */
  function read(element, place) {
    const isVisible = getComputedStyle(element).visibility === "visible";
    for (const child of childrenOf(element)) {
      if (runs.length >= MAX_TEXTS) return;
      if (child instanceof Text && isVisible) pending += child.data;
      if (!(child instanceof Element)) continue;
      const { display } = getComputedStyle(child);
      if (display === "none" || child.matches("style, script, desc, defs")) continue;
      const isSkipped = child === except || child.matches(CONTROL);
      const isApart = child instanceof SVGElement || child.matches(`br, img, ${HEADING}`);
      if (["inline", "contents"].includes(display) && !isSkipped && !isApart) {
        read(child, place);
        continue;
      }
      endRun(place);
      if (isSkipped) continue;
      const inner = {
        isHeading: place.isHeading || child.matches(HEADING),
        isNested: place.isNested || child.matches(ITEM),
      };
      if (child instanceof HTMLImageElement) pending = child.alt;
      read(child, inner);
      endRun(inner);
    }
  }

  const top = { isHeading: false, isNested: false };
  if (!root.matches("select, textarea")) read(root, top);
  endRun(top);
  return runs;
}

/**
 * What a container is called: its heading, or else its first words. A rating, a price or an initial is no name.
 * @param {Run[]} runs
 */
export function titleIn(runs) {
  const own = runs.filter(({ isNested }) => !isNested);
  const title = own.find(({ isHeading }) => isHeading) ?? own.find(({ text }) => /\p{L}{2}|\p{sc=Han}/u.test(text));
  return (title ?? own[0])?.text ?? "";
}
