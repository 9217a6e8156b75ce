export type Box = {
    left: number;
    top: number;
    right: number;
    bottom: number;
};
/**
 * Those of the elements that are not hidden, inert or behind a modal dialog.
 * @param {Element[]} elements
 */
export declare function sighted(elements: Element[]): {
    element: Element;
    outline: [number, number][];
    isInView: boolean;
}[];
