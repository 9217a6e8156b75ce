export type Box = {
    left: number;
    top: number;
    right: number;
    bottom: number;
};
export type Face = {
    face: Element;
    box: Box;
};
/**
 * Those of the elements that are not hidden, inert or behind a modal dialog. An outline is in the page's coordinates,
 * which scrolling the window does not change.
 * @param {Element[]} elements
 */
export declare function sighted(elements: Element[]): {
    element: Element;
    outline: [number, number][];
    isInView: boolean;
}[];
