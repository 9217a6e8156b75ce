// The page as it is rendered: through open shadow roots and their slots.

/**
 * @param {Node} node
 * @returns {Element | null}
 */
export function parentOf(node) {
  const parent = /** @type {Element} */ (node).assignedSlot ?? node.parentNode;
  if (parent instanceof ShadowRoot) return parent.host;
  return parent instanceof Element ? parent : null;
}

/**
 * Nearest first.
 * @param {Node} node
 */
export function ancestorsOf(node) {
  const ancestors = [];
  for (let parent = parentOf(node); parent; parent = parentOf(parent)) ancestors.push(parent);
  return ancestors;
}

/** @param {Element} element */
export const selfAndAncestorsOf = (element) => [element, ...ancestorsOf(element)];

/**
 * @param {Element} element
 * @returns {Node[]}
 */
export function childrenOf(element) {
  const assigned = element instanceof HTMLSlotElement ? element.assignedNodes() : [];
  return assigned.length > 0 ? assigned : [...(element.shadowRoot ?? element).childNodes];
}

/**
 * Like `querySelectorAll`, and each open shadow root is searched too.
 * @param {string} selector
 * @param {Document | ShadowRoot} [root]
 * @returns {Element[]}
 */
export function queryDeep(selector, root = document) {
  const matching = new Set(root.querySelectorAll(selector));
  const found = [];
  for (const element of root.querySelectorAll("*")) {
    if (matching.has(element)) found.push(element);
    if (element.shadowRoot) found.push(...queryDeep(selector, element.shadowRoot));
  }
  return found;
}

/** The element that has the focus, inside any shadow root. */
export function focusedElement() {
  let focused = document.activeElement;
  while (focused?.shadowRoot?.activeElement) focused = focused.shadowRoot.activeElement;
  return focused;
}
