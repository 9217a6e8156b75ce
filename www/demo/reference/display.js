// Draws what follows from the conversation, at most once a frame.

import { messageOf } from "../../../js/errors.js";
import { html } from "../../shared/elements.js";
import { glyphs } from "../pieces.js";
import { words } from "../texts.js";
import { part, percent, update } from "../widgets.js";
import { chooseDomains, domainRows, domainShapes } from "./domains.js";
import { networkPanel } from "./network.js";
import { salienceTable } from "./salience.js";

/** @import { Mention, Resolution } from "../../../pkg/scene.js" */
/** @import { Board } from "../../board/board.js" */
/** @import { Highlight } from "../../board/surface.js" */

/**
 * @typedef {object} Picture
 * @property {Resolution} resolution
 * @property {import("./conversation.js").Domain[]} domains
 * @property {Highlight[] | undefined} marks Shown on the board instead of the posterior.
 * @property {() => Node[]} card
 */

/** The board follows every frame; text that changed as often could not be read. */
const PANEL_INTERVAL_MS = 120;
/** Salience also fades while nothing happens. */
const FADE_INTERVAL_MS = 1000;
const ANNOUNCE_AFTER_MS = 700;
const LEAST_LABELLED = 0.05;
const MOST_MENTIONS = 8;

export class Display {
  #board;
  #picture;
  #frame = 0;
  #panelsDue = 0;
  #announcing = 0;

  /**
   * @param {Board} board
   * @param {() => Picture} picture
   */
  constructor(board, picture) {
    this.#board = board;
    this.#picture = picture;
    setInterval(() => board.element.offsetParent && this.redraw(), FADE_INTERVAL_MS);
  }

  /** `atOnce` is for what the visitor asked for: the panels do not wait their turn. */
  redraw({ atOnce = false } = {}) {
    if (atOnce) this.#panelsDue = 0;
    this.#frame ||= requestAnimationFrame(() => {
      this.#frame = 0;
      try {
        this.#draw(this.#picture());
      } catch (error) {
        // What is typed can be a REX-graph, and a malformed one is refused.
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

  /** @param {Picture} picture */
  #draw({ resolution, domains, marks, card }) {
    const { objects } = this.#board;
    const shown = chooseDomains(domains, objects.length);
    this.#board.highlight(marks ?? this.#posterior(resolution));
    update(this.#board.underlay, domainShapes(shown, objects));

    if (performance.now() < this.#panelsDue) return this.redraw();
    this.#panelsDue = performance.now() + PANEL_INTERVAL_MS;
    update(part("network"), networkPanel(resolution, objects));
    update(part("salience"), [salienceTable(resolution.explanation?.salience ?? [], objects)]);
    update(part("domains"), domainRows(shown, objects));
    update(part("answer"), card());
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
