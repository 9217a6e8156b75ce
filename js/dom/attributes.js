// What can be said of an element.
import { computeAccessibleDescription, computeAccessibleName, getRole } from "../../pkg/accessibility.js";
import { colorOf, iconWordsOf, isIcon, wordsIn } from "./looks.js";
import { keptOrRead } from "./reading.js";
import { joined, runsOf, shortened, titleIn } from "./texts.js";
import { hasAuthoredName, withinOf } from "./within.js";

/** @typedef {Record<string, string | number>} Attributes */

/**
 * For the elements of these tags that have no role.
 * @type {Record<string, string | undefined>}
 */
const TYPES = { a: "link", img: "image" };
const TYPED_IN = ["password", "date", "datetime-local", "month", "week", "time"];
const FIELD_KINDS = [...TYPED_IN, "email", "tel", "url", "search", "number", "file", "color"];
/** Roles that are pressed, and so may show only an icon. */
const PRESSED = ["button", "link", "tab", "menuitem", "switch"];

/** Each word for a state, and the elements that are in it. */
const STATES = Object.entries({
  checked: "input:checked, [aria-checked=true]",
  unchecked: "input:is([type=checkbox], [type=radio]):not(:checked), [aria-checked=false]:not(:checked)",
  on: "[role=switch]:is(:checked, [aria-checked=true])",
  off: "[role=switch]:not(:checked, [aria-checked=true])",
  selected: "option:checked, input[type=radio]:checked, [aria-selected=true]",
  pressed: "[aria-pressed=true]",
  current: "[aria-current]:not([aria-current=false], [aria-current=''])",
  expanded: "[aria-expanded=true], details[open], details[open] > summary",
  collapsed: "[aria-expanded=false], details:not([open]), details:not([open]) > summary",
  disabled: ":disabled, [aria-disabled=true]",
  required: ":required, [aria-required=true]",
  invalid: "[aria-invalid=true]",
});

/** Most elements are in none, which one test tells. */
const ANY_STATE = STATES.map(([, selector]) => selector).join(", ");

/** @param {Element} element */
function statesOf(element) {
  if (!element.matches(ANY_STATE)) return "";
  return STATES.flatMap(([word, selector]) => (element.matches(selector) ? [word] : [])).join(" ");
}

/**
 * @param {Element} element
 * @param {string | null} role
 */
function typeOf(element, role) {
  if (role && role !== "none" && role !== "presentation") return role === "img" ? "image" : role;
  if (element instanceof HTMLInputElement && TYPED_IN.includes(element.type)) return "textbox";
  return TYPES[element.localName] ?? element.localName;
}

/**
 * The accessible name. A row's would be all its cells and buttons, so it has one only if the page gives it.
 * @param {Element} element
 * @param {string | null} role
 */
function nameOf(element, role) {
  if (role === "row" && !hasAuthoredName(element)) return "";
  return computeAccessibleName(element, { hidden: element.getAttribute("aria-hidden") === "true" });
}

/**
 * What a field shows besides its label. What the user has typed in it is not read.
 * @param {Element} element
 */
function fieldTextsOf(element) {
  if (element instanceof HTMLSelectElement) return [...element.selectedOptions].map(({ label }) => label);
  const kind = element instanceof HTMLInputElement && FIELD_KINDS.includes(element.type) ? element.type : "";
  return [element.getAttribute("placeholder"), kind];
}

/**
 * Words for what the element is or shows, which only its markup has.
 * @param {Element} element
 * @param {string} type
 */
function markupWordsOf(element, type) {
  const isPressed = PRESSED.includes(type);
  const icon = isPressed || element.childElementCount <= 1 ? iconWordsOf(element) : [];
  // By custom the first class says what a box is, as in `product-card selected`.
  const kind = isPressed || element.matches("input, select, textarea") ? [] : wordsIn(element.classList[0] ?? "");
  return [...new Set([...kind, ...icon, ...(isIcon(element) ? ["icon"] : [])])].join(" ");
}

/**
 * The `data-` attributes. They replace the others of the same name, except that `data-type` is `dataType`.
 * @param {Element} element
 */
function dataOf(element) {
  const dataset = element instanceof HTMLElement || element instanceof SVGElement ? element.dataset : {};
  return Object.fromEntries(
    Object.entries(dataset).map(([key, value]) => [key === "type" ? "dataType" : key, shortened(value ?? "")]),
  );
}

/** @param {Element} element */
function textsOf(element) {
  const role = getRole(element);
  const type = typeOf(element, role);
  const runs = runsOf(element);
  const label = shortened(nameOf(element, role) || titleIn(runs) || (element.getAttribute("placeholder") ?? ""));
  const secondary = [
    markupWordsOf(element, type),
    computeAccessibleDescription(element),
    element.getAttribute("title"),
    element.getAttribute("alt"),
    ...fieldTextsOf(element),
    ...runs.map(({ text }) => text),
  ];
  return {
    type,
    label,
    description: joined(secondary.filter((text) => text && text !== label && !label.includes(shortened(text)))),
    within: withinOf(element),
    data: dataOf(element),
  };
}

/**
 * An element's `type`, `label`, `description`, `within`, `color` and `state`, where it has them, and its `data-`
 * attributes.
 * @param {Element} element
 * @returns {Attributes}
 */
export function attributesOf(element) {
  const { data, ...texts } = keptOrRead(element, textsOf);
  /** @type {Attributes} */
  const attributes = {};
  // A colour or a state can change without a mutation, so those are read every time.
  const own = { ...texts, color: colorOf(element), state: statesOf(element) };
  for (const [key, value] of Object.entries(own)) {
    if (value) attributes[key] = value;
  }
  return { ...attributes, ...data };
}
