// What an element looks like: its colour, and the words that its markup has for its icon.
import { oncePerReading } from "./reading.js";
import { parentOf } from "./tree.js";

const SHAPE = "path, rect, circle, ellipse, polygon, polyline, line, text, use";
/** These have a text colour of their own, but draw nothing in it. */
const TEXTLESS = "input:is([type=checkbox], [type=radio], [type=range])";
const ICON = "svg, i:empty, [class*=icon i], [class*=material-symbols], [data-icon]";
/** The classes of the common icon sets, such as `fa-trash`, `icon-trash` and `trash-icon`. */
const ICON_CLASS = /^(?:fa|bi|mdi|ri|ti|ph|bx|pi|lucide|feather|\w*icons?)[-_]+(.+)|^(.+?)[-_]*icon$/i;
/** These parts of such a class choose a style, and not a picture. */
const ICON_STYLE = /^(solid|regular|light|outlined?|fill(ed)?|line|fw|xs|sm|md|lg|xl|alt|btn|button|only|svg)$/;

/**
 * Whether a computed value is one colour, and opaque enough to be seen.
 * @param {string} paint
 */
function isSeen(paint) {
  const alpha = /(?:^rgba\(.*,|\/) ([\d.e-]+)\)$/.exec(paint)?.[1] ?? 1;
  return /^(?!url)[a-z]+\(/.test(paint) && Number(alpha) > 0.1;
}

const textColorOf = oncePerReading((element) => getComputedStyle(element).color);

/**
 * A shape's fill or stroke. For anything else its background, or else a colour of text that sets it apart.
 * @param {Element} element
 * @returns {string | undefined}
 */
export function colorOf(element) {
  const style = getComputedStyle(element);
  if (element instanceof SVGElement) {
    if (element.matches("line, polyline") && isSeen(style.stroke)) return style.stroke;
    if (element.matches(SHAPE)) return [style.fill, style.stroke].find(isSeen);
    const shape = element.querySelector(SHAPE);
    return isSeen(style.backgroundColor) || !shape ? [style.backgroundColor].find(isSeen) : colorOf(shape);
  }
  const gradientStart = /gradient\(.*?((?:rgba?|color|(?:ok)?l(?:ab|ch))\([^)]*\))/.exec(style.backgroundImage)?.[1];
  const background = [gradientStart ?? "", style.backgroundColor].find(isSeen);
  if (background) return background;
  if (element.matches(TEXTLESS)) return [style.accentColor].find(isSeen);
  const [parent, { color }] = [parentOf(element), style];
  return parent && textColorOf(parent) !== color && isSeen(color) ? color : undefined;
}

/**
 * `shoppingCart` and `shopping-cart-2` are both "shopping" and "cart".
 * @param {string} identifier
 */
export function wordsIn(identifier) {
  const parts = identifier.replace(/(\p{Ll})(\p{Lu})/gu, "$1 $2").split(/[^\p{L}\d]+/u);
  return parts.filter((part) => /^\p{L}{2,}$/u.test(part)).map((part) => part.toLowerCase());
}

/**
 * The names of the element's icon, as its classes, its sprite or its ligature give them.
 * @param {Element} element
 */
export function iconWordsOf(element) {
  const names = [];
  for (const icon of [element, ...(element.firstElementChild ? element.querySelectorAll(ICON) : [])]) {
    for (const name of icon.classList) names.push(...(ICON_CLASS.exec(name)?.slice(1) ?? []));
    names.push(icon.getAttribute("data-icon"));
    const sprite = icon.firstElementChild && icon.querySelector(":scope > use");
    if (sprite instanceof SVGUseElement) names.push(sprite.href.baseVal.split("#").at(-1));
    if (icon.matches("[class*=material-icons], [class*=material-symbols]")) names.push(icon.textContent);
  }
  return wordsIn(names.join(" ")).filter((word) => !ICON_STYLE.test(word));
}

/**
 * Whether the element shows a picture or a symbol, and no words.
 * @param {Element} element
 */
export function isIcon(element) {
  if (!(element instanceof HTMLElement)) return false;
  // biome-ignore lint/performance/useDomNodeTextContent: hidden text and an SVG's title are not shown.
  const shown = element.innerText.trim();
  if (shown) return !/[\p{L}\p{N}]/u.test(shown);
  return element.matches(ICON) || element.querySelector(`${ICON}, img`) !== null;
}
