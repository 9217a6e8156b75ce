/**
 * @param {Node} node
 * @returns {Element | null}
 */
export declare function parentOf(node: Node): Element | null;
/**
 * Nearest first.
 * @param {Element} element
 */
export declare function selfAndAncestorsOf(element: Element): Element[];
/**
 * @param {Element} element
 * @returns {Node[]}
 */
export declare function childrenOf(element: Element): Node[];
/**
 * Like `querySelectorAll`, and each open shadow root is searched too.
 * @param {string} selector
 * @param {Document | ShadowRoot} [root]
 * @returns {Element[]}
 */
export declare function queryDeep(selector: string, root?: Document | ShadowRoot): Element[];
/** The element that has the focus, inside any shadow root. */
export declare function focusedElement(): Element | null;
