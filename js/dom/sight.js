// Which elements a person can see and use, and where they are.
import { oncePerReading } from "./reading.js";
import { focusedElement, parentOf, queryDeep, selfAndAncestorsOf } from "./tree.js";

/** @typedef {{ left: number, top: number, right: number, bottom: number }} Box In the window's coordinates. */
/** @typedef {{ face: Element, box: Box }} Face What stands for an element on the screen. */

/** @type {Box} */
const EVERYWHERE = { left: -Infinity, top: -Infinity, right: Infinity, bottom: Infinity };

/** @type {(a: Box, b: Box) => Box} */
const intersection = (a, b) => ({
  left: Math.max(a.left, b.left),
  top: Math.max(a.top, b.top),
  right: Math.min(a.right, b.right),
  bottom: Math.min(a.bottom, b.bottom),
});

/** @type {(box: Box, frame: Box) => boolean} */
const showsIn = (box, { left, top, right, bottom }) =>
  left < right && top < bottom && box.right > left && box.left < right && box.bottom > top && box.top < bottom;

/**
 * @param {Element} face
 * @returns {Face | undefined}
 */
function ifRendered(face) {
  const { left, top, width, height } = face.getBoundingClientRect();
  // A box of one pixel is the usual way to show something to screen readers alone.
  if (Math.max(width, height) <= 1 || !face.checkVisibility({ visibilityProperty: true, opacityProperty: true }))
    return;
  return { face, box: { left, top, right: left + width, bottom: top + height } };
}

/**
 * The element itself or, as for a restyled checkbox, its label.
 * @param {Element} element
 */
function faceOf(element) {
  const own = ifRendered(element);
  if (own || !(element instanceof HTMLInputElement)) return own;
  return [...(element.labels ?? [])].map(ifRendered).find(Boolean);
}

/** The modal dialog in front, if one is open. */
function frontModal() {
  const modals = queryDeep("dialog:modal, [aria-modal=true]").filter(ifRendered);
  const focused = focusedElement();
  const withFocus = focused && selfAndAncestorsOf(focused).find((element) => modals.includes(element));
  return withFocus ?? modals.at(-1);
}

/**
 * A test of whether an element is inert, or outside the modal dialog.
 * @param {Element | undefined} modal
 */
function inertness(modal) {
  /** @type {(element: Element) => boolean} */
  const isInert = (element) => {
    if (element.hasAttribute("inert")) return true;
    if (element === modal) return false;
    const parent = parentOf(element);
    return parent ? isInertAncestor(parent) : modal !== undefined;
  };
  const isInertAncestor = oncePerReading(isInert);
  return isInert;
}

/**
 * The box outside which the element is cut off by the ancestors that scroll or clip it.
 * @param {Element} element
 * @returns {Box}
 */
function frameAround(element) {
  const { position } = getComputedStyle(element);
  if (position === "fixed" || element.matches(":modal, :popover-open")) return EVERYWHERE;
  // The overflow of the body is the window's.
  for (let ancestor = parentOf(element); ancestor && ancestor !== document.body; ancestor = parentOf(ancestor)) {
    if (position !== "absolute" || holdsAbsolute(ancestor)) return frameWithin(ancestor);
  }
  return EVERYWHERE;
}

const holdsAbsolute = oncePerReading((ancestor) => {
  const { position, transform } = getComputedStyle(ancestor);
  return position !== "static" || transform !== "none";
});

const frameWithin = oncePerReading((ancestor) => {
  const { display, overflow } = getComputedStyle(ancestor);
  const canClip = display !== "contents" && (display !== "inline" || ancestor instanceof SVGElement);
  const own = canClip && overflow !== "visible" ? ancestor.getBoundingClientRect() : EVERYWHERE;
  return intersection(own, frameAround(ancestor));
});

/**
 * Those of the elements that are not hidden, inert or behind a modal dialog. An outline is in the page's coordinates,
 * which scrolling the window does not change.
 * @param {Element[]} elements
 */
export function sighted(elements) {
  const isInert = inertness(frontModal());
  const [x, y, view] = [scrollX, scrollY, { left: 0, top: 0, right: innerWidth, bottom: innerHeight }];
  return elements.flatMap((element) => {
    const found = faceOf(element);
    if (!found || isInert(element)) return [];
    const { face, box } = found;
    /** @type {[number, number][]} */
    const outline = [
      [box.left + x, box.top + y],
      [box.right + x, box.top + y],
      [box.right + x, box.bottom + y],
      [box.left + x, box.bottom + y],
    ];
    const isInView = showsIn(box, view) && showsIn(box, intersection(view, frameAround(face)));
    return [{ element, outline, isInView }];
  });
}
