// What an element belongs to: its row or card, and its section.
import { computeAccessibleName } from "../../pkg/accessibility.js";
import { HEADING, ITEM, joined, runsOf, titleIn } from "./texts.js";
import { ancestorsOf } from "./tree.js";

const SECTION_HEADING = `:scope > :is(${HEADING}):not(h1), :scope > :is(header, hgroup) :is(${HEADING}):not(h1)`;

/** @param {Element} element */
export const hasAuthoredName = (element) => element.matches("[aria-label], [aria-labelledby]");

/**
 * Whether `box` is one of a series, as the cards of a page that builds them from `div`s are.
 * @param {Element} box
 * @param {Element} part Its neighbour must have such a part too, which the header and body of one card do not.
 */
function isRepeated(box, part) {
  if (box.matches("td, th, label, [role=cell], [role=gridcell]")) return false;
  return [box.previousElementSibling, box.nextElementSibling].some(
    (neighbour) =>
      neighbour?.localName === box.localName &&
      neighbour.classList[0] === box.classList[0] &&
      (box.shadowRoot ? neighbour.shadowRoot : neighbour)?.querySelector(CSS.escape(part.localName)),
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
  const headings = [...section.querySelectorAll(SECTION_HEADING)].filter((heading) => !part.contains(heading));
  const heading = headings.findLast((one) => one.compareDocumentPosition(part) & Node.DOCUMENT_POSITION_FOLLOWING);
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
