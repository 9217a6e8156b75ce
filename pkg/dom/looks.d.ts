/**
 * A shape's fill or stroke. For anything else its background, or else a colour of text that sets it apart.
 * @param {Element} element
 * @returns {string | undefined}
 */
export declare function colorOf(element: Element): string | undefined;
/**
 * `shoppingCart` and `shopping-cart-2` are both "shopping" and "cart".
 * @param {string} identifier
 */
export declare function wordsIn(identifier: string): string[];
/**
 * The names of the element's icon, as its classes, its sprite or its ligature give them.
 * @param {Element} element
 */
export declare function iconWordsOf(element: Element): string[];
/**
 * Whether the element shows a picture or a symbol, and no words.
 * @param {Element} element
 */
export declare function isIcon(element: Element): boolean;
