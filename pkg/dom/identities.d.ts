import type { Attributes } from "./attributes.js";
export type Seen = {
    element: Element;
    attributes: Attributes;
};
export declare class Identities {
    #private;
    /** @param {Element} element */
    idOf(element: Element): string | undefined;
    /** @param {string} id */
    elementOf(id: string): Element | undefined;
    /**
     * @param {Seen[]} shown
     * @param {string[]} kept The ids that are worth a later replacement even if they are not shown now.
     * @returns {string[]} The id of each that is shown.
     */
    update(shown: Seen[], kept: string[]): string[];
}
