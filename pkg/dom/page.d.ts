import type { Description, Options, ReferenceModel, Resolution } from "../../pkg/scene.js";
import type { Clause, ClauseArgument } from "../../pkg/understand.js";
import type { Dialogue, UnderstandOptions } from "../index.js";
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
export type PageClause = Omit<Clause, "arguments"> & {
    arguments: (ClauseArgument & {
        elements: Element[];
    })[];
};
/** A dialogue about some elements of the page. It follows the pointer, the focus, clicks, and the page's changes. */
export declare class PageDialogue {
    #private;
    actions: import("../../pkg/understand.js").Actions | undefined;
    /**
     * @param {string | Iterable<Element>} elements A selector, which is matched again at each call, or the elements.
     * @param {UnderstandOptions & { attributes?: (element: Element) => Attributes }} [options]
     */
    constructor(elements: string | Iterable<Element>, { attributes, ...options }?: UnderstandOptions & {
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
     * The clauses of an utterance, with the elements for the `ids` of each argument.
     * @param {string} text
     * @param {UnderstandOptions} [options]
     * @returns {PageClause[]}
     */
    understand(text: string, options?: UnderstandOptions): PageClause[];
    /**
     * What `understand` and a `Conversation` ask. It reads the page once, however many expressions an utterance has.
     * @returns {unknown}
     */
    get resolver(): unknown;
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
    /**
     * The elements of these objects.
     * @param {string[]} ids
     */
    elementsOf(ids: string[]): Element[];
    /**
     * The ids that these elements had when the page was last read.
     * @param {Element[]} elements
     */
    idsOf(elements: Element[]): string[];
}
