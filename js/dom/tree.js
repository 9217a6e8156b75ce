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
 * @param {Element} element
 */
export function selfAndAncestorsOf(element) {
  const path = [element];
  for (let parent = parentOf(element); parent; parent = parentOf(parent)) path.push(parent);
  return path;
}

/**
 * @param {Element} element
 * @returns {Node[]}
 */
export function childrenOf(element) {
  const assigned = element instanceof HTMLSlotElement ? element.assignedNodes() : [];
  if (assigned.length > 0) return assigned;
  // Iterating over `childNodes` takes several times as long.
  const children = [];
  for (let child = (element.shadowRoot ?? element).firstChild; child; child = child.nextSibling) children.push(child);
  return children;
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
