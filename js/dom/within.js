// What an element belongs to: its row or card, and its section.
import { computeAccessibleName } from "../../pkg/accessibility.js";
import { oncePerReading } from "./reading.js";
import { HEADING, ITEM, joined, runsOf, titleIn } from "./texts.js";
import { parentOf } from "./tree.js";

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
const authoredNameOf = oncePerReading((box) => (hasAuthoredName(box) ? computeAccessibleName(box) : ""));

/** The neighbours of a box that are built as it is, as the cards of a page that builds them from `div`s are. */
const twinsOf = oncePerReading((box) => {
  if (box.matches("td, th, label, [role=cell], [role=gridcell]") || !isCardSized(box)) return [];
  const neighbours = [box.previousElementSibling, box.nextElementSibling];
  return neighbours.flatMap((neighbour) => (neighbour && buildOf(neighbour) === buildOf(box) ? [neighbour] : []));
});
const isItem = oncePerReading((box) => box.matches(ITEM));

/**
 * Whether `box` is the row or card of `element`.
 * @param {Element} box
 * @param {Element} element A twin must have such a part too, which the header and body of one card do not.
 */
function isItemOf(box, element) {
  const hasSuchPart = (/** @type {Element} */ twin) =>
    (twin.shadowRoot ?? twin).querySelector(CSS.escape(element.localName));
  return (isItem(box) || twinsOf(box).some(hasSuchPart)) && !box.matches("fieldset, section, form");
}

/**
 * The texts of a row or card other than the element's own, with the title first.
 * @param {Element} item
 * @param {Element} element
 */
function textsAround(item, element) {
  const runs = runsOf(item, element).filter(({ isNested }) => !isNested);
  return [authoredNameOf(item), titleIn(runs), ...runs.map(({ text }) => text)].filter(Boolean);
}

const titleOf = oncePerReading((heading) => (heading.checkVisibility() ? titleIn(runsOf(heading)) : undefined));

/** The heading that a part comes under in its parent, or else the parent's name. */
const headingOver = oncePerReading((part) => {
  const section = /** @type {Element} */ (parentOf(part));
  const comesBefore = (/** @type {Element} */ heading) =>
    heading.compareDocumentPosition(part) === Node.DOCUMENT_POSITION_FOLLOWING;
  const heading = headingsOf(section).findLast(comesBefore);
  return (heading && titleOf(heading)) ?? authoredNameOf(section);
});

/**
 * The text of the element's row or card, and the heading of its section. The rest of a section is left out, since
 * every control in it would then fit the label of every other.
 * @param {Element} element
 */
export function withinOf(element) {
  /** @type {string[]} */
  let itemTexts = [];
  let part = element;
  for (let ancestor = parentOf(part); ancestor; ancestor = parentOf(part)) {
    if (itemTexts.length === 0 && isItemOf(ancestor, element)) itemTexts = textsAround(ancestor, element);
    const heading = headingOver(part);
    if (heading && !itemTexts.includes(heading)) return joined([itemTexts[0], heading, ...itemTexts]);
    part = ancestor;
  }
  return joined(itemTexts);
}
