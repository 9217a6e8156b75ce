/** @param {Element} element */
export declare const hasAuthoredName: (element: Element) => boolean;
/**
 * The text of the element's row or card, and the heading of its section. The rest of a section is left out, since
 * every control in it would then fit the label of every other.
 * @param {Element} element
 */
export declare function withinOf(element: Element): string;
