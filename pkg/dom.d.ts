import type { Options, ReferenceModel, Resolution } from "../pkg/scene.js";
export type CallOptions = Options & {
    model?: ReferenceModel;
};
export type Attributes = Record<string, string | number>;
/**
 * What can be said of an element: its type, its label, its background colour and its `data-` attributes.
 * @param {Element} element
 * @returns {Attributes}
 */
export declare function attributesOf(element: Element): Attributes;
/** A dialogue about some elements of the page. It follows the pointer, clicks, and changes of layout and content. */
export declare class PageDialogue {
    #private;
    /**
     * @param {string | Iterable<Element>} elements A selector, which is matched again at each call, or the elements.
     * @param {CallOptions & { attributes?: (element: Element) => Attributes }} [options]
     */
    constructor(elements: string | Iterable<Element>, { attributes, ...options }?: CallOptions & {
        attributes?: (element: Element) => Attributes;
    });
    /** The underlying dialogue, brought up to date with the page. It is replaced when the elements change. */
    get dialogue(): import("../pkg/scene.js").Dialogue;
    /**
     * What the expression refers to, with the elements for its `ids`.
     * @param {string} expr
     * @param {CallOptions} [options]
     * @returns {Resolution & { elements: Element[] }}
     */
    resolve(expr: string, options?: CallOptions): Resolution & {
        elements: Element[];
    };
    /**
     * @param {Element[]} elements
     * @param {CallOptions} [options]
     */
    describe(elements: Element[], options?: CallOptions): import("../pkg/scene.js").Description;
    /**
     * Records that `text` meant these elements, so that a later それ can mean them too.
     * @param {Element[]} elements
     * @param {string} [text]
     */
    mention(elements: Element[], text?: string): void;
    /** Stops listening and frees the dialogue. */
    free(): void;
}
