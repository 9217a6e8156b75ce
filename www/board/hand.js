// What a mouse, a finger or the keyboard does to the pieces.

import { adjust, pieceAt } from "../../js/tangram.js";

/** @import { Adjustment, Area } from "../../pkg/board.js" */
/** @import { Point } from "../../pkg/scene.js" */
/** @import { Recorder } from "./recorder.js" */
/** @import { Surface } from "./surface.js" */

/** @typedef {(id: string | null, how: { additive: boolean, point?: Point }) => void} OnPick `null` is the empty board. */
/** @typedef {(id: string | null, point: Point | null) => void} OnPoint No point: the pointer has left the board. */

/**
 * @typedef {object} Press
 * @property {number} pointerId
 * @property {string | null} id The piece under it.
 * @property {Point} last Where the pointer was when the piece last followed it.
 * @property {Point[] | undefined} outline The piece's, at that moment.
 * @property {boolean} moved Whether it has gone too far to be a click.
 */

/** In pixels: how far a press may miss a piece, and how far a click may slip. */
const MOUSE = { reach: 0, slip: 4 };
const FINGER = { reach: 16, slip: 8 };
const KEY_STEP = 10;
/** @type {Record<string, Point>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

export class Hand {
  /** Whether it may move pieces. If not, it can only pick them, and records nothing. */
  interactive = false;
  /** @type {string | null} */
  selected = null;
  /** @type {string | null} */
  #hovered = null;
  /** @type {string | null} */
  #held = null;
  /** @type {Press | null} */
  #press = null;
  /** @type {Point} */
  #pointer = [0, 0];
  #surface;
  #recorder;
  #options;

  /**
   * @param {Surface} surface
   * @param {Recorder} recorder
   * @param {{ area: Area, onPick?: OnPick, onPoint?: OnPoint, onSelect: () => void, signal: AbortSignal }} options
   */
  constructor(surface, recorder, options) {
    this.#surface = surface;
    this.#recorder = recorder;
    this.#options = options;
    const { element } = surface;
    const { signal } = options;
    element.addEventListener("pointerdown", (event) => this.#down(event));
    element.addEventListener("pointermove", (event) => this.#move(event));
    element.addEventListener("pointerup", (event) => this.#up(event));
    element.addEventListener("pointerleave", (event) => this.#leave(event));
    for (const type of /** @type {const} */ (["pointercancel", "lostpointercapture"])) {
      element.addEventListener(type, (event) => event.pointerId === this.#press?.pointerId && this.letGo());
    }
    // The default would take the focus from the piece that was pressed.
    element.addEventListener("mousedown", (event) => this.#press?.id && event.preventDefault());
    element.addEventListener("contextmenu", (event) => this.#rightClick(event));
    // On the document, because a focus listener makes an SVG element a tab stop in Chromium.
    document.addEventListener("focusin", (event) => this.#focus(event), { signal });
    // On the board alone, so that typing anywhere else never turns a piece.
    element.addEventListener("keydown", (event) => this.#keyDown(event));
    element.addEventListener("keyup", (event) => event.key in ARROWS && !this.#press && this.#drop(false));
    window.addEventListener("blur", () => this.letGo(), { signal });
  }

  /** Ends the drag, if there is one. */
  letGo() {
    const dragged = this.#press !== null;
    this.#press = null;
    this.#drop(dragged);
  }

  /** @param {string | null} id */
  select(id) {
    this.selected = id;
    this.#surface.mark("selected", [id]);
    this.#options.onSelect();
  }

  /**
   * Turns or flips the selected piece.
   * @param {{ turns: number } | { flip: true }} change
   */
  turn(change) {
    const id = this.selected;
    if (!id || !this.interactive) return;
    this.#recorder.record({ type: "operation", ids: [id], action: "flip" in change ? "flip" : "rotate" });
    this.#adjust(id, change);
    this.#surface.ease(id, change);
    if (this.#held !== id) this.#recorder.record({ type: "operation", ids: [id], action: "release" });
    else this.#recorder.record({ type: "operation", ids: [id], action: "move" });
    const press = this.#press;
    if (press?.id === id) press.outline = this.#surface.outline(id);
    if (press?.moved) press.last = this.#pointer;
  }

  /** @param {PointerEvent} event */
  #down(event) {
    if (this.#press || event.button !== 0 || !event.isPrimary) return;
    this.letGo();
    const { id, point } = this.#follow(event);
    const outline = id ? this.#surface.outline(id) : undefined;
    this.#press = { pointerId: event.pointerId, id, last: point, outline, moved: false };
    this.#surface.element.setPointerCapture(event.pointerId);
    this.select(id);
    if (id) this.#surface.polygon(id)?.focus({ preventScroll: true, focusVisible: false });
  }

  /** @param {PointerEvent} event */
  #move(event) {
    const press = this.#press;
    if (press ? event.pointerId !== press.pointerId : !event.isPrimary) return;
    const { point, slip } = this.#follow(event);
    if (!press) return;
    const [dx, dy] = [point[0] - press.last[0], point[1] - press.last[1]];
    press.moved ||= Math.hypot(dx, dy) > slip;
    const { id, outline } = press;
    if (!press.moved || !id || !this.interactive) return;
    if (!this.#held) this.#surface.raise(id);
    this.#hold(id);
    this.#place(id, adjust([{ id, outline }], id, { dx, dy }, this.#options.area));
  }

  /** @param {PointerEvent} event */
  #up(event) {
    const press = this.#press;
    if (event.pointerId !== press?.pointerId) return;
    this.letGo();
    if (!press.moved) this.#options.onPick?.(press.id, { additive: event.shiftKey, point: press.last });
  }

  /** @param {PointerEvent} event */
  #leave(event) {
    if (this.#press || !event.isPrimary) return;
    if (event.pointerType === "mouse") this.#follow(event);
    this.#hover(null);
    this.#options.onPoint?.(null, null);
  }

  /** @param {MouseEvent} event */
  #rightClick(event) {
    if (!this.interactive) return;
    // A finger that rests on a piece opens the menu too, and means no turn by it.
    const resting = this.#press !== null && !(event.buttons & 2) && event.button !== 2;
    const id = this.#press ? this.#press.id : this.#hovered;
    if (id || resting) event.preventDefault();
    if (!id || resting) return;
    this.select(id);
    this.turn({ turns: 1 });
  }

  /** @param {FocusEvent} event */
  #focus({ target }) {
    if (this.#press) return;
    this.#drop(false);
    const isPiece = target instanceof SVGPolygonElement && this.#surface.element.contains(target);
    if (isPiece) this.select(target.dataset.id ?? null);
  }

  /** @param {KeyboardEvent} event */
  #keyDown(event) {
    const id = this.selected;
    if (!id || event.ctrlKey || event.metaKey || event.altKey) return;
    const arrow = ARROWS[event.key];
    const letter = event.key.toLowerCase();
    if (event.key === "Enter" || event.key === " ") this.#options.onPick?.(id, { additive: event.shiftKey });
    else if (!this.interactive) return;
    else if (letter === "r") this.turn({ turns: event.shiftKey ? -1 : 1 });
    else if (letter === "f") this.turn({ flip: true });
    else if (letter === "s" && !this.#press) {
      this.#hold(id);
      this.#drop(true);
    } else if (arrow && !this.#press) {
      const step = event.shiftKey ? 1 : KEY_STEP;
      this.#hold(id);
      this.#adjust(id, { dx: arrow[0] * step, dy: arrow[1] * step });
    } else return;
    event.preventDefault();
  }

  /**
   * Records where the pointer is, and finds the piece under it.
   * @param {PointerEvent} event
   */
  #follow(event) {
    const { reach, slip } = event.pointerType === "touch" ? FINGER : MOUSE;
    const { point, pixel } = this.#surface.locate(event);
    const id = this.#held && this.#press ? this.#held : pieceAt(this.#surface.objects, point, reach * pixel);
    this.#pointer = point;
    if (this.interactive) this.#recorder.sample({ type: "pointer", x: point[0], y: point[1] });
    this.#hover(id);
    this.#options.onPoint?.(id, point);
    return { id, point, slip: slip * pixel };
  }

  /** @param {string | null} id */
  #hover(id) {
    if (id === this.#hovered) return;
    this.#hovered = id;
    this.#surface.element.classList.toggle("over-piece", id !== null);
    if (this.interactive) this.#recorder.record({ type: "hover", ids: id ? [id] : [] });
  }

  /** @param {string} id */
  #hold(id) {
    if (this.#held === id) return;
    this.#held = id;
    this.#surface.mark("held", [id]);
    this.#recorder.record({ type: "operation", ids: [id], action: "move" });
  }

  /** @param {boolean} snap */
  #drop(snap) {
    const id = this.#held;
    if (!id) return;
    this.#held = null;
    if (snap) this.#adjust(id, { snap });
    this.#surface.mark("held", []);
    this.#recorder.record({ type: "operation", ids: [id], action: "release" });
  }

  /**
   * @param {string} id
   * @param {Adjustment} change
   */
  #adjust(id, change) {
    this.#place(id, adjust(this.#surface.objects, id, change, this.#options.area));
  }

  /**
   * @param {string} id
   * @param {Point[]} outline
   */
  #place(id, outline) {
    this.#surface.place(id, outline);
    this.#recorder.sample({ type: "position", id, outline });
  }
}
