// What an element belongs to: its row or card, and its section.
import { computeAccessibleName } from "../../pkg/accessibility.js";
import { oncePerReading } from "./reading.js";
import { HEADING, ITEM, joined, runsOf, titleIn } from "./texts.js";
import { ancestorsOf } from "./tree.js";

const SECTION_HEADING = `:scope > :is(${HEADING}):not(h1), :scope > :is(header, hgroup) :is(${HEADING}):not(h1)`;

/** A box with more elements than this, or with the page's title, is a part of the layout. */
const MAX_CARD_ELEMENTS = 100;

const isCardSized = oncePerReading(
  (box) => box.querySelectorAll("*").length <= MAX_CARD_ELEMENTS && !box.querySelector("h1"),
);
const headingsOf = oncePerReading((section) => [...section.querySelectorAll(SECTION_HEADING)]);

/**
 * The tag and first class of a box and of its first part, which the boxes of a series share.
 * @param {Element} box
 */
const buildOf = (box) => [box, box.firstElementChild].map((one) => `${one?.localName}.${one?.classList[0]}`).join();

/** @param {Element} element */
export const hasAuthoredName = (element) => element.matches("[aria-label], [aria-labelledby]");

/**
 * Whether `box` is one of a series, as the cards of a page that builds them from `div`s are.
 * @param {Element} box
 * @param {Element} part Its neighbour must have such a part too, which the header and body of one card do not.
 */
function isRepeated(box, part) {
  if (box.matches("td, th, label, [role=cell], [role=gridcell]") || !isCardSized(box)) return false;
  return [box.previousElementSibling, box.nextElementSibling].some(
    (neighbour) =>
      neighbour &&
      buildOf(neighbour) === buildOf(box) &&
      (neighbour.shadowRoot ?? neighbour).querySelector(CSS.escape(part.localName)),
  );
}

/**
 * The texts of a row or card other than the element's own, with the title first.
 * @param {Element} item
 * @param {Element} element
 */
function textsAround(item, element) {
  const runs = runsOf(item, element).filter(({ isNested }) => !isNested);
  const name = hasAuthoredName(item) ? computeAccessibleName(item) : "";
  return [name, titleIn(runs), ...runs.map(({ text }) => text)].filter(Boolean);
}

/**
 * The heading in `section` that `part` comes under, or else the section's name.
 * @param {Element} section
 * @param {Element} part One of its children.
 */
function headingOver(section, part) {
  const comesBefore = (/** @type {Element} */ heading) =>
    heading.compareDocumentPosition(part) === Node.DOCUMENT_POSITION_FOLLOWING;
  const heading = headingsOf(section).findLast(comesBefore);
  if (heading?.checkVisibility()) return titleIn(runsOf(heading));
  return hasAuthoredName(section) ? computeAccessibleName(section) : "";
}

/**
 * The text of the element's row or card, and the heading of its section. The rest of a section is left out, since
 * every control in it would then fit the label of every other.
 * @param {Element} element
 */
export function withinOf(element) {
  /** @type {string[]} */
  let itemTexts = [];
  let part = element;
  for (const ancestor of ancestorsOf(element)) {
    const isItem = itemTexts.length === 0 && (ancestor.matches(ITEM) || isRepeated(ancestor, element));
    const isSection = ancestor.matches("fieldset, section, form");
    if (isItem && !isSection) itemTexts = textsAround(ancestor, element);
    const heading = headingOver(ancestor, part);
    if (heading && !itemTexts.includes(heading)) return joined([itemTexts[0], heading, ...itemTexts]);
    part = ancestor;
  }
  return joined(itemTexts);
}
