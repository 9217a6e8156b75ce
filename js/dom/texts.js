// The texts that a person reads in an element.
import { oncePerReading } from "./reading.js";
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
export function shortened(text) {
  const line = tidy(text);
  return line.length <= MAX_LENGTH ? line : [...line.slice(0, 2 * MAX_LENGTH)].slice(0, MAX_LENGTH).join("");
}

/**
 * The different texts as one.
 * @param {(string | null | undefined)[]} texts
 */
export const joined = (texts) =>
  shortened([...new Set(texts.map((text) => tidy(text ?? "")))].filter(Boolean).join("; "));

/** A row is read again for each element in it, so the page is asked about each part only once. */
const contentOf = oncePerReading((element) => ({
  isVisible: getComputedStyle(element).visibility === "visible",
  children: childrenOf(element),
}));

/** How an element takes part in the text around it. Undefined if it has none to read. */
const flowOf = oncePerReading((element) => {
  const { display } = getComputedStyle(element);
  if (display === "none" || element.matches("style, script, desc, defs")) return undefined;
  const isHeading = element.matches(HEADING);
  const isApart = isHeading || element instanceof SVGElement || element.matches("br, img");
  const isInline = (display === "inline" || display === "contents") && !isApart;
  return { isInline, isHeading, isItem: element.matches(ITEM), isControl: element.matches(CONTROL) };
});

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
    const text = tidy(pending);
    if (text) runs.push({ text, ...place });
    pending = "";
  }

  /**
   * @param {Element} element
   * @param {Omit<Run, "text">} place
   */
  function read(element, place) {
    const { isVisible, children } = contentOf(element);
    for (const child of children) {
      if (runs.length >= MAX_TEXTS) return;
      if (child instanceof Text && isVisible) pending += child.data;
      if (!(child instanceof Element)) continue;
      const flow = flowOf(child);
      if (!flow) continue;
      const isSkipped = child === except || flow.isControl;
      if (flow.isInline && !isSkipped) {
        read(child, place);
        continue;
      }
      endRun(place);
      if (isSkipped) continue;
      const inner = { isHeading: place.isHeading || flow.isHeading, isNested: place.isNested || flow.isItem };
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
