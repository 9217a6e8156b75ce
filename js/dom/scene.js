// A page's elements as the objects of a scene.
import { failure } from "../errors.js";
import { attributesOf } from "./attributes.js";
import { inOneReading } from "./reading.js";
import { sighted } from "./sight.js";
import { queryDeep } from "./tree.js";

/** @import { SceneObject } from "../../pkg/scene.js" */
/** @import { Attributes } from "./attributes.js" */
/** @import { KeptTexts } from "./kept-texts.js" */

/**
 * A function that gives the elements as they are when it is called.
 * @param {string | Iterable<Element>} elements
 * @returns {() => Element[]}
 */
export function finderOf(elements) {
  if (typeof elements === "string") {
    try {
      document.createDocumentFragment().querySelector(elements);
    } catch (error) {
      throw failure("invalid_argument", `elements: "${elements}" is not a selector`, error);
    }
    return () => queryDeep(elements);
  }
  const fixed = elements?.[Symbol.iterator] ? [...new Set(elements)] : undefined;
  if (fixed?.every((element) => element?.nodeType === Node.ELEMENT_NODE)) return () => fixed;
  throw failure("invalid_argument", "elements: expected a selector or a list of elements");
}

/**
 * Those of the elements that are shown, each with its outline and attributes, and whether it is in view.
 * @param {Element[]} elements
 * @param {(element: Element) => Attributes} attributes
 * @param {KeptTexts} [kept]
 */
export function readElements(elements, attributes, kept) {
  kept?.check(elements.length);
  const read = () =>
    sighted(elements).map(({ element, outline, isInView }) => {
      return { element, outline, isInView, attributes: { ...attributes(element) } };
    });
  return inOneReading(read, kept);
}

/**
 * The scene that a person sees now, as plain data for `resolve` or for a file.
 * @param {string | Iterable<Element>} elements A selector, or the elements.
 * @param {object} [options]
 * @param {(element: Element) => Attributes} [options.attributes]
 * @param {(element: Element, index: number) => string} [options.id] By default, the element's index in `elements`.
 * @param {boolean} [options.outOfView] Whether to include what is scrolled out of view.
 * @returns {{ objects: SceneObject[] }}
 */
export function sceneOf(elements, { attributes = attributesOf, id = (_, index) => String(index), outOfView } = {}) {
  const all = finderOf(elements)();
  const indices = new Map(all.map((element, index) => [element, index]));
  const shown = readElements(all, attributes).filter(({ isInView }) => isInView || outOfView);
  const objects = shown.map(({ element, outline, attributes }) => ({
    id: id(element, /** @type {number} */ (indices.get(element))),
    outline,
    attributes,
  }));
  return { objects };
}
