// Which elements a person can see and use, and where they are.
import { ancestorsOf, focusedElement, queryDeep, selfAndAncestorsOf } from "./tree.js";

/** @typedef {{ left: number, top: number, right: number, bottom: number }} Box In the window's coordinates. */

/** @param {Element} element */
function isRendered(element) {
  const { width, height } = element.getBoundingClientRect();
  // A box of one pixel is the usual way to show something to screen readers alone.
  return Math.max(width, height) > 1 && element.checkVisibility({ visibilityProperty: true, opacityProperty: true });
}

/**
 * What stands for the element on the screen: itself or, as for a restyled checkbox, its label.
 * @param {Element} element
 */
function faceOf(element) {
  const labels = element instanceof HTMLInputElement ? (element.labels ?? []) : [];
  return [element, ...labels].find(isRendered);
}

/** The modal dialog in front, if one is open. */
function frontModal() {
  const modals = queryDeep("dialog:modal, [aria-modal=true]").filter(isRendered);
  const focused = focusedElement();
  const withFocus = focused && selfAndAncestorsOf(focused).find((element) => modals.includes(element));
  return withFocus ?? modals.at(-1);
}

/**
 * @param {Element} element
 * @param {Element | undefined} modal
 */
function isInert(element, modal) {
  for (const around of selfAndAncestorsOf(element)) {
    if (around.hasAttribute("inert")) return true;
    if (around === modal) return false;
  }
  return modal !== undefined;
}

/**
 * The boxes outside which the element is cut off: the window's, and those of the ancestors that scroll or clip it.
 * @param {Element} element
 * @returns {Box[]}
 */
function framesOf(element) {
  const frames = [{ left: 0, top: 0, right: innerWidth, bottom: innerHeight }];
  let inner = element;
  for (const ancestor of ancestorsOf(element)) {
    const { position } = getComputedStyle(inner);
    // The overflow of the body is the window's.
    if (position === "fixed" || inner.matches(":modal, :popover-open") || ancestor === document.body) break;
    const style = getComputedStyle(ancestor);
    if (position === "absolute" && style.position === "static" && style.transform === "none") continue;
    const canClip = style.display !== "contents" && (style.display !== "inline" || ancestor instanceof SVGElement);
    if (canClip && style.overflow !== "visible") frames.push(ancestor.getBoundingClientRect());
    inner = ancestor;
  }
  return frames;
}

/**
 * Whether some of the element is inside all its frames.
 * @param {Element} element
 */
function isInView(element) {
  const box = element.getBoundingClientRect();
  const frames = framesOf(element);
  const [left, top] = [Math.max(...frames.map(({ left }) => left)), Math.max(...frames.map(({ top }) => top))];
  const right = Math.min(...frames.map(({ right }) => right));
  const bottom = Math.min(...frames.map(({ bottom }) => bottom));
  const isOpen = left < right && top < bottom;
  return isOpen && box.right > left && box.left < right && box.bottom > top && box.top < bottom;
}

/**
 * The element's box in the page's coordinates, which scrolling the window does not change.
 * @param {Element} element
 * @returns {[number, number][]}
 */
function outlineOf(element) {
  const box = element.getBoundingClientRect();
  const [left, top] = [box.left + scrollX, box.top + scrollY];
  const [right, bottom] = [left + box.width, top + box.height];
  return [
    [left, top],
    [right, top],
    [right, bottom],
    [left, bottom],
  ];
}

/**
 * Those of the elements that are not hidden, inert or behind a modal dialog.
 * @param {Element[]} elements
 */
export function sighted(elements) {
  const modal = frontModal();
  return elements.flatMap((element) => {
    const face = faceOf(element);
    return face && !isInert(element, modal) ? [{ element, outline: outlineOf(face), isInView: isInView(face) }] : [];
  });
}
