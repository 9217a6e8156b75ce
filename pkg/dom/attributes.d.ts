export type Attributes = Record<string, string | number>;
/**
 * An element's `type`, `label`, `description`, `within`, `color` and `state`, where it has them, and its `data-`
 * attributes.
 * @param {Element} element
 * @returns {Attributes}
 */
export declare function attributesOf(element: Element): Attributes;
