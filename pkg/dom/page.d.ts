import type { Description, Options, ReferenceModel, Resolution } from "../../pkg/scene.js";
import type { Dialogue } from "../index.js";
import type { Attributes } from "./attributes.js";
export type CallOptions = Options & {
    model?: ReferenceModel;
};
export type PageCandidate = Resolution["candidates"][number] & {
    elements: Element[];
};
export type PageResolution = Omit<Resolution, "candidates"> & {
    elements: Element[];
    candidates: PageCandidate[];
};
/** A dialogue about some elements of the page. It follows the pointer, the focus, clicks, and the page's changes. */
export declare class PageDialogue {
    #private;
    /**
     * @param {string | Iterable<Element>} elements A selector, which is matched again at each call, or the elements.
     * @param {CallOptions & { attributes?: (element: Element) => Attributes }} [options]
     */
    constructor(elements: string | Iterable<Element>, { attributes, ...options }?: CallOptions & {
        attributes?: (element: Element) => Attributes;
    });
    /**
     * The underlying dialogue about the elements in view, brought up to date with the page. It may be replaced later.
     * @returns {Dialogue}
     */
    get dialogue(): Dialogue;
    /**
     * What the expression refers to, with the elements for its `ids` and for those of each candidate.
     * @param {string} expr
     * @param {CallOptions} [options]
     * @returns {PageResolution}
     */
    resolve(expr: string, options?: CallOptions): PageResolution;
    /**
     * @param {Element[]} elements
     * @param {CallOptions} [options]
     * @returns {Description}
     */
    describe(elements: Element[], options?: CallOptions): Description;
    /**
     * Records that `text` meant these elements, so that a later それ can mean them too.
     * @param {Element[]} elements
     * @param {string} [text]
     */
    mention(elements: Element[], text?: string): void;
    /** Stops listening and frees the dialogue. */
    free(): void;
}
