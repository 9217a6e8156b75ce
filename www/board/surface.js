// The drawing of a board: pieces, highlights and a remote cursor. It knows nothing of input.

import { centerOf } from "../../js/tangram.js";
import { pointsOf, setAttributes, svg, update } from "../shared/elements.js";

/** @import { Area } from "../../pkg/board.js" */
/** @import { Point, SceneObject } from "../../pkg/scene.js" */

/**
 * @typedef {object} Highlight
 * @property {string} id
 * @property {number} strength From 0 to 1.
 * @property {string} [label] Written on the piece.
 * @property {"accent" | "good"} [tone]
 */

/**
 * What a screen reader calls each piece: entries of texts.js.
 * @type {Record<string, string>}
 */
const NAMES = { 1: "large", 2: "large", 3: "medium", 4: "small", 5: "small", 6: "square", 7: "parallelogram" };
const ARROW = "M0 0v27l7-6.5 5 11.5 5-2.2-5-11.3h9.5z";

export class Surface {
  /** Under the pieces, in board units, for the page's own drawing. */
  underlay = svg("g", { "aria-hidden": "true" });
  /** Over the pieces, likewise. */
  overlay = svg("g", { "aria-hidden": "true" });
  #halos = svg("g");
  #pieces = svg("g");
  #labels = svg("g", { "aria-hidden": "true" });
  #cursor = svg("path", { class: "board-cursor", d: ARROW, visibility: "hidden" });
  /** @type {Map<string, SVGPolygonElement>} */
  #polygons = new Map();
  /** @type {Highlight[]} */
  #highlights = [];
  /**
   * From the bottom of the pile to the top.
   * @type {SceneObject[]}
   */
  objects = [];
  #area;
  #resizes = new ResizeObserver(() => this.#rescale());

  /** @param {Area} area */
  constructor(area) {
    this.#area = area;
    const ground = svg("rect", { class: "board-ground", width: area.width, height: area.height, rx: 12 });
    const viewBox = `0 0 ${area.width} ${area.height}`;
    this.element = svg("svg", { class: "board-surface", viewBox, role: "group", "data-label": "board" });
    this.element.append(ground, this.underlay, this.#pieces, this.#halos, this.#labels, this.overlay, this.#cursor);
    this.#resizes.observe(this.element);
  }

  destroy() {
    this.#resizes.disconnect();
  }

  /**
   * A place in the window in board units, and the board units in a pixel. Measured from the box on
   * screen, because `getScreenCTM` misses a scaled parent in some browsers.
   * @param {{ clientX: number, clientY: number }} place
   * @returns {{ point: Point, pixel: number }}
   */
  locate({ clientX, clientY }) {
    const box = this.element.getBoundingClientRect();
    const { width, height } = this.#area;
    const pixel = Math.max(width / box.width, height / box.height);
    const x = (clientX - box.x - box.width / 2) * pixel + width / 2;
    const y = (clientY - box.y - box.height / 2) * pixel + height / 2;
    return { point: [Math.round(x * 10) / 10, Math.round(y * 10) / 10], pixel };
  }

  /** @param {SceneObject[]} objects */
  setObjects(objects) {
    this.objects = objects.map((object) => ({ ...object }));
    this.#polygons.clear();
    for (const { id, outline, attributes } of objects) {
      const polygon = svg("polygon", { class: "piece", points: pointsOf(outline), "data-id": id });
      polygon.dataset.label = NAMES[id] ?? "piece";
      // `color` takes no url(), so a scene file cannot make the page fetch anything.
      polygon.style.color = String(attributes?.color ?? "");
      this.#polygons.set(id, polygon);
    }
    this.#pieces.replaceChildren(...this.#polygons.values());
    this.showCursor(null);
    this.highlight([]);
  }

  /** @param {boolean} focusable */
  setFocusable(focusable) {
    for (const polygon of this.#polygons.values()) {
      setAttributes(polygon, { tabindex: focusable && 0, role: focusable ? "button" : "img" });
    }
  }

  /** @param {string} id */
  polygon(id) {
    return this.#polygons.get(id);
  }

  /** @param {string} id */
  outline(id) {
    return this.objects.find((object) => object.id === id)?.outline;
  }

  /**
   * @param {string} id
   * @param {Point[]} outline
   */
  place(id, outline) {
    this.objects = this.objects.map((object) => (object.id === id ? { ...object, outline } : object));
    this.polygon(id)?.setAttribute("points", pointsOf(outline));
    if (this.#highlights.some((one) => one.id === id)) this.highlight(this.#highlights);
  }

  /**
   * Puts a piece on top. The others move under it: an element that is moved loses the focus.
   * @param {string} id
   */
  raise(id) {
    const polygon = this.polygon(id);
    while (polygon?.nextSibling) polygon.before(polygon.nextSibling);
    this.objects = this.objects.toSorted((a, b) => Number(a.id === id) - Number(b.id === id));
  }

  /**
   * Eases a piece to where it is, from where it was before the change.
   * @param {string} id
   * @param {import("../../js/tangram.js").Adjustment} change
   */
  ease(id, { dx = 0, dy = 0, turns = 0, flip = false }, duration = 130) {
    const outline = this.outline(id);
    if (!outline || matchMedia("(prefers-reduced-motion: reduce)").matches) return;
    const [x, y] = centerOf(outline);
    const from = `translate(${-dx}px, ${-dy}px) rotate(${-45 * turns}deg) scaleX(${flip ? -1 : 1})`;
    const frames = { transform: [from, "none"], transformOrigin: Array(2).fill(`${x}px ${y}px`) };
    this.polygon(id)?.animate(frames, { duration, easing: "ease-out" });
  }

  /**
   * Gives a class to these pieces and takes it from the rest.
   * @param {string} name
   * @param {(string | null)[]} ids
   */
  mark(name, ids) {
    for (const [id, polygon] of this.#polygons) polygon.classList.toggle(name, ids.includes(id));
  }

  /** @param {Highlight[]} highlights */
  highlight(highlights) {
    this.#highlights = highlights;
    const shown = highlights.flatMap((one) => {
      const outline = this.outline(one.id);
      return outline ? { ...one, outline } : [];
    });
    const halos = shown.map(({ id, outline, strength, tone = "accent" }) =>
      svg("polygon", {
        class: `board-halo ${tone}`,
        points: pointsOf(outline),
        opacity: strength.toFixed(2),
        "data-id": id,
      }),
    );
    const labels = shown.flatMap(({ id, outline, label }) => {
      if (!label) return [];
      // A transform, because a new x and y would lay the text out again.
      return svg("text", { class: "board-label", transform: `translate(${centerOf(outline)})`, "data-id": id }, label);
    });
    update(this.#halos, halos);
    update(this.#labels, labels);
    this.mark(
      "lit",
      shown.map(({ id }) => id),
    );
    this.element.classList.toggle("has-lit", shown.length > 0);
  }

  /** @param {Point | null} point */
  showCursor(point) {
    const transform = point ? `translate(${point})` : undefined;
    setAttributes(this.#cursor, { transform, visibility: point ? "visible" : "hidden" });
  }

  #rescale() {
    const { pixel } = this.locate({ clientX: 0, clientY: 0 });
    if (Number.isFinite(pixel)) this.element.style.setProperty("--pixel", `${pixel}px`);
  }
}
