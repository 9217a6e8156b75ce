// Draws what follows from the conversation, at most once a frame.

import { messageOf } from "../../../js/errors.js";
import { html, update } from "../../shared/elements.js";
import { glyphs } from "../pieces.js";
import { words } from "../texts.js";
import { part, percent } from "../widgets.js";
import { chooseDomains, domainRows, domainShapes } from "./domains.js";
import { networkPanel } from "./network.js";
import { salienceTable } from "./salience.js";

/** @import { Mention, Resolution } from "../../../pkg/scene.js" */
/** @import { Board } from "../../board/board.js" */
/** @import { Highlight } from "../../board/surface.js" */

/**
 * @typedef {object} Picture What the panels show.
 * @property {Resolution} resolution
 * @property {import("./conversation.js").Domain[]} domains
 * @property {Node[]} card
 */

/**
 * @typedef {object} Sources
 * @property {() => Picture} picture
 * @property {() => Highlight[] | Resolution} marks For the board: highlights, or the answer whose posterior to show.
 */

/** The board follows every frame; text that changed as often could not be read. */
const PANEL_INTERVAL_MS = 200;
/** Salience also fades while nothing happens. */
const FADE_INTERVAL_MS = 1000;
const ANNOUNCE_AFTER_MS = 700;
const LEAST_LABELLED = 0.05;
const MOST_MENTIONS = 8;

export class Display {
  #board;
  #sources;
  #frame = 0;
  #isUrgent = false;
  /** Whether anything has happened since the panels were planned. */
  #isStale = false;
  #panelsDue = 0;
  /** @type {(() => void)[]} */
  #panels = [];
  /** @type {import("./domains.js").ShownDomain[]} */
  #domains = [];
  #announcing = 0;

  /**
   * @param {Board} board
   * @param {Sources} sources
   */
  constructor(board, sources) {
    this.#board = board;
    this.#sources = sources;
    setInterval(() => board.element.offsetParent && this.redraw(), FADE_INTERVAL_MS);
  }

  /** `atOnce` is for what the visitor asked for: the panels do not wait their turn. */
  redraw({ atOnce = false } = {}) {
    this.#isUrgent ||= atOnce;
    this.#isStale = true;
    this.#requestFrame();
  }

  #requestFrame() {
    this.#frame ||= requestAnimationFrame(() => {
      const atOnce = this.#isUrgent;
      [this.#frame, this.#isUrgent] = [0, false];
      try {
        this.#draw(atOnce);
      } catch (error) {
        // What is typed can be a REX-graph, and a malformed one is refused.
        this.#panels = [];
        this.#board.highlight([]);
        update(part("answer"), [html("p", { class: "error" }, messageOf(error))]);
      }
    });
  }

  /** @param {Mention[]} mentions */
  showHistory(mentions) {
    const { objects } = this.#board;
    const items = mentions
      .slice(-MOST_MENTIONS)
      .map(({ text = "", ids }) => html("li", {}, text, glyphs(ids, objects)));
    update(part("history"), items.length > 0 ? items : [html("li", { class: "none" }, words().noHistory)]);
    part("undo").toggleAttribute("disabled", items.length === 0);
  }

  /** The panels take turns, one a frame, so that no frame has to lay them all out. @param {boolean} atOnce */
  #draw(atOnce) {
    if (atOnce || (this.#isStale && this.#panels.length === 0 && performance.now() >= this.#panelsDue)) {
      this.#planPanels(this.#sources.picture());
      if (atOnce) for (const drawPanel of this.#panels.splice(0)) drawPanel();
    } else this.#panels.shift()?.();
    const marks = this.#sources.marks();
    this.#board.highlight(Array.isArray(marks) ? marks : this.#posterior(marks));
    update(this.#board.underlay, domainShapes(this.#domains, this.#board.objects));
    if (this.#isStale || this.#panels.length > 0) this.#requestFrame();
  }

  /** @param {Picture} picture */
  #planPanels({ resolution, domains, card }) {
    const { objects } = this.#board;
    this.#isStale = false;
    this.#panelsDue = performance.now() + PANEL_INTERVAL_MS;
    this.#domains = chooseDomains(domains, objects.length);
    this.#panels = [
      () => update(part("answer"), card),
      () => update(part("network"), networkPanel(resolution, objects)),
      () => update(part("salience"), [salienceTable(resolution.explanation?.salience ?? [], objects)]),
      () => update(part("domains"), domainRows(this.#domains, objects)),
    ];
    clearTimeout(this.#announcing);
    this.#announcing = window.setTimeout(() => this.#announce(), ANNOUNCE_AFTER_MS);
  }

  /**
   * A piece's figure is the probability that it is the answer or part of it.
   * @param {Resolution} resolution
   * @returns {Highlight[]}
   */
  #posterior({ ids, candidates }) {
    if (ids.length === 0) return [];
    return this.#board.objects.flatMap(({ id }) => {
      const strength = candidates.reduce((sum, other) => sum + (other.ids.includes(id) ? other.probability : 0), 0);
      return strength >= LEAST_LABELLED ? { id, strength, label: percent(strength) } : [];
    });
  }

  /** Tells a screen reader the answer once it has stopped changing. */
  #announce() {
    const spoken = [...part("answer").querySelectorAll(".sentence, dd, .error")].map((line) => line.textContent);
    update(part("announcement"), [new Text(spoken.join(" "))]);
  }
}
