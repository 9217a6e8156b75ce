// Building pages from elements. Strings become text nodes, so users' text is never markup.

/** @typedef {Record<string, string | number | boolean | undefined>} Attributes `false` and `undefined` remove one. */

/**
 * @template {Element} E
 * @param {E} element
 * @param {Attributes} attributes
 */
export function setAttributes(element, attributes) {
  for (const [name, value] of Object.entries(attributes)) {
    if (value === false || value === undefined) element.removeAttribute(name);
    else element.setAttribute(name, value === true ? "" : String(value));
  }
  return element;
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} [attributes]
 * @param {(Node | string)[]} children
 */
export function html(tag, attributes = {}, ...children) {
  const element = setAttributes(document.createElement(tag), attributes);
  element.append(...children);
  return element;
}

/**
 * @template {keyof SVGElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} [attributes]
 * @param {(Node | string)[]} children
 */
export function svg(tag, attributes = {}, ...children) {
  const element = setAttributes(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes);
  element.append(...children);
  return element;
}

/**
 * @template {Element} E
 * @param {string} id
 * @param {new () => E} type
 */
export function byId(id, type) {
  const element = document.getElementById(id);
  if (!(element instanceof type)) throw new Error(`the page has no ${type.name} with the id "${id}"`);
  return element;
}

/**
 * The `points` attribute of an SVG polygon.
 * @param {readonly (readonly number[])[]} [outline]
 */
export function pointsOf(outline = []) {
  return outline.join(" ");
}

/**
 * A line drawing, 24 units square, in the colour of the text around it.
 * @param {string} path
 */
export function icon(path) {
  return svg("svg", { class: "icon", viewBox: "0 0 24 24", "aria-hidden": "true" }, svg("path", { d: path }));
}

/**
 * @param {Attributes} attributes
 * @param {(event: MouseEvent) => void} onClick
 * @param {(Node | string)[]} children
 */
export function button(attributes, onClick, ...children) {
  const element = html("button", { type: "button", ...attributes }, ...children);
  element.addEventListener("click", onClick);
  return element;
}

/**
 * Makes the children like these with the least change, so that a redraw costs little and takes no button from under a
 * click or the focus. Only a button may have listeners: one that differs is replaced whole.
 * @param {Element} parent
 * @param {Node[]} children
 */
export function update(parent, children) {
  const olds = [...parent.childNodes];
  for (const extra of olds.slice(children.length)) extra.remove();
  children.forEach((child, index) => {
    const old = olds[index];
    if (!old) parent.append(child);
    else if (old.isEqualNode(child)) return;
    else if (old.nodeName !== child.nodeName || old.nodeName === "BUTTON") old.replaceWith(child);
    else if (old instanceof Element && child instanceof Element) {
      for (const name of new Set([...old.getAttributeNames(), ...child.getAttributeNames()])) {
        const value = child.getAttribute(name);
        if (value !== old.getAttribute(name)) setAttributes(old, { [name]: value ?? undefined });
      }
      update(old, [...child.childNodes]);
    } else old.nodeValue = child.nodeValue;
  });
}
