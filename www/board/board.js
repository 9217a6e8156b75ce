// The tangram board of the demo, the study and the replay. It speaks the scene format in both directions.

import { centerOf, defaultArea } from "../../js/tangram.js";
import { html, icon } from "../shared/elements.js";
import { translate } from "../shared/language.js";
import { Hand } from "./hand.js";
import { Recorder } from "./recorder.js";
import { Surface } from "./surface.js";
import { texts } from "./texts.js";

/** @import { Area } from "../../pkg/board.js" */
/** @import { SceneEvent, SceneObject } from "../../pkg/scene.js" */
/** @import { Language } from "../shared/language.js" */

/**
 * @typedef {object} BoardOptions
 * @property {SceneObject[]} [objects] Pieces look alike unless they have `attributes.color`.
 * @property {boolean} [interactive] Whether this user moves the pieces.
 * @property {Language} [language]
 * @property {Area} [area]
 * @property {() => number} [clock] Gives events their `t`.
 * @property {number} [samplesPerSecond] Of the cursor, and of a piece that is being dragged.
 * @property {(event: SceneEvent) => void} [onEvent] What this user does.
 * @property {import("./hand.js").OnPick} [onPick] A click, a tap, or Enter on a piece.
 * @property {import("./hand.js").OnPoint} [onPoint] Where the pointer is, even if this user moves nothing.
 */

const GLIDE_MS = 380;
const TOOLS = /** @type {const} */ ([
  { name: "left", change: { turns: -1 }, path: "M4 12a8 8 0 1 0 2.6-5.9L4 8.5M4 3.5v5h5" },
  { name: "right", change: { turns: 1 }, path: "M20 12a8 8 0 1 1-2.6-5.9L20 8.5M20 3.5v5h-5" },
  { name: "flip", change: { flip: true }, path: "M12 3v18M8.5 7 3 17h5.5zM15.5 7 21 17h-5.5z" },
]);

/** Needs `init()` to have finished, and board.css. */
export class Board {
  #listening = new AbortController();
  #surface;
  #recorder;
  #hand;
  #tools;
  #pickable;
  #language;

  /**
   * @param {HTMLElement} container
   * @param {BoardOptions} [options]
   */
  constructor(container, options = {}) {
    const {
      area = defaultArea(),
      onEvent = () => {},
      clock = () => performance.now(),
      samplesPerSecond = 65,
      onPick,
      onPoint,
    } = options;
    const buttons = TOOLS.map(({ name, change, path }) => {
      const button = html(
        "button",
        { type: "button", "data-tool": name },
        icon(path),
        html("span", { "data-text": name }),
      );
      button.addEventListener("click", () => this.#hand.turn(change));
      return button;
    });
    const onSelect = () => {
      for (const button of buttons) button.disabled = this.#hand.selected === null;
    };
    this.#recorder = new Recorder(onEvent, clock, samplesPerSecond);
    this.#surface = new Surface(area);
    this.#hand = new Hand(this.#surface, this.#recorder, {
      area,
      onPick,
      onPoint,
      onSelect,
      signal: this.#listening.signal,
    });
    this.#tools = html(
      "div",
      { class: "board-tools" },
      ...buttons,
      html("p", { class: "board-hint", "data-text": "hint" }),
    );
    this.#pickable = onPick !== undefined;
    this.#language = options.language ?? "en";
    this.element = html("div", { class: "board" }, this.#surface.element, this.#tools);
    this.element.classList.toggle("pickable", this.#pickable);
    /** SVG groups in board units, under and over the pieces, for the page's own drawing. */
    this.underlay = this.#surface.underlay;
    this.overlay = this.#surface.overlay;
    this.setObjects(options.objects ?? []);
    this.setInteractive(options.interactive ?? false);
    container.append(this.element);
  }

  /** The pieces as they lie now, in the order of their ids. */
  get objects() {
    return this.#surface.objects.toSorted((a, b) => a.id.localeCompare(b.id));
  }

  /**
   * Starts again from these pieces. A drag in progress ends first.
   * @param {SceneObject[]} objects
   */
  setObjects(objects) {
    this.#rest();
    this.#surface.setObjects(objects);
    this.#surface.setFocusable(this.#hand.interactive || this.#pickable);
    this.#hand.select(null);
    this.setLanguage(this.#language);
  }

  /** @param {boolean} interactive */
  setInteractive(interactive) {
    if (!interactive) this.#rest();
    else this.#surface.showCursor(null);
    this.#hand.interactive = interactive;
    this.#tools.hidden = !interactive;
    this.element.classList.toggle("interactive", interactive);
    this.#surface.setFocusable(interactive || this.#pickable);
  }

  /** @param {Language} language */
  setLanguage(language) {
    this.#language = language;
    translate(this.element, texts, language);
  }

  /**
   * Shows what someone else did. Nothing is emitted.
   * @param {SceneEvent} event
   */
  apply(event) {
    if (event.type === "pointer" && !this.#hand.interactive) this.#surface.showCursor([event.x, event.y]);
    if (event.type === "position" && event.outline) this.#surface.place(event.id, event.outline);
    if (event.type === "operation") {
      const held = event.action === "release" ? [] : event.ids;
      this.#surface.mark("held", held);
      if (event.action === "move") for (const id of held) this.#surface.raise(id);
    }
  }

  /**
   * Shows a piece going to a new place. Nothing is emitted.
   * @param {SceneObject} object
   * @param {{ turns?: number, flip?: boolean }} [how]
   */
  glide({ id, outline }, how) {
    const before = this.#surface.outline(id);
    if (!before || !outline) return;
    const [[fromX, fromY], [x, y]] = [centerOf(before), centerOf(outline)];
    this.#surface.raise(id);
    this.#surface.place(id, outline);
    this.#surface.ease(id, { ...how, dx: x - fromX, dy: y - fromY }, GLIDE_MS);
  }

  /**
   * Replaces the highlights. They follow their pieces.
   * @param {import("./surface.js").Highlight[]} highlights
   */
  highlight(highlights) {
    this.#surface.highlight(highlights);
  }

  destroy() {
    this.#rest();
    this.#listening.abort();
    this.#surface.destroy();
    this.element.remove();
  }

  /** Leaves no drag open and no event undelivered. */
  #rest() {
    this.#hand.letGo();
    this.#recorder.flush();
  }
}
