import type { SceneObject } from "../../pkg/scene.js";
import type { Attributes } from "./attributes.js";
import type { KeptTexts } from "./kept-texts.js";
/** @import { SceneObject } from "../../pkg/scene.js" */
/** @import { Attributes } from "./attributes.js" */
/** @import { KeptTexts } from "./kept-texts.js" */
/**
 * A function that gives the elements as they are when it is called.
 * @param {string | Iterable<Element>} elements
 * @returns {() => Element[]}
 */
export declare function finderOf(elements: string | Iterable<Element>): () => Element[];
/**
 * Those of the elements that are shown, each with its outline and attributes, and whether it is in view.
 * @param {Element[]} elements
 * @param {(element: Element) => Attributes} attributes
 * @param {KeptTexts} [kept]
 */
export declare function readElements(elements: Element[], attributes: (element: Element) => Attributes, kept?: KeptTexts): {
    element: Element;
    outline: [number, number][];
    isInView: boolean;
    attributes: {
        [x: string]: string | number;
    };
}[];
/**
 * The scene that a person sees now, as plain data for `resolve` or for a file.
 * @param {string | Iterable<Element>} elements A selector, or the elements.
 * @param {object} [options]
 * @param {(element: Element) => Attributes} [options.attributes]
 * @param {(element: Element, index: number) => string} [options.id] By default, the element's index in `elements`.
 * @param {boolean} [options.outOfView] Whether to include what is scrolled out of view.
 * @returns {{ objects: SceneObject[] }}
 */
export declare function sceneOf(elements: string | Iterable<Element>, { attributes, id, outOfView }?: {
    attributes?: (element: Element) => Attributes;
    id?: (element: Element, index: number) => string;
    outOfView?: boolean;
}): {
    objects: SceneObject[];
};
