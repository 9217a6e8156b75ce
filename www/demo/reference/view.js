// The first view. Everything that happens goes into the conversation, and the next frame draws what follows from it.

import { messageOf } from "../../../js/errors.js";
import { ReferenceModel } from "../../../js/index.js";
import { Board } from "../../board/board.js";
import { byId, html } from "../../shared/elements.js";
import { onEnter } from "../../shared/enter.js";
import { language, words } from "../texts.js";
import { button, onFileChosen, percent, update } from "../widgets.js";
import { answerCard, idleCard, pickedCard, readingTabs, wordingsOf } from "./answer.js";
import { Conversation, contenders } from "./conversation.js";
import { chooseDomains, domainRows, domainShapes } from "./domains.js";
import { saveGoal } from "./goal.js";
import { networkPanel } from "./network.js";
import { coloredPieces, glyphs, OPENINGS } from "./pieces.js";
import { salienceTable } from "./salience.js";

/** @import { Resolution, SceneEvent } from "../../../pkg/scene.js" */
/** @import { Highlight } from "../../board/surface.js" */

/** The board follows every frame; text that changed as often could not be read. */
const PANEL_INTERVAL_MS = 100;
/** Salience also fades while nothing happens. */
const FADE_INTERVAL_MS = 1000;
const ANNOUNCE_AFTER_MS = 700;
const LEAST_LABELLED = 0.05;
const MOST_MENTIONS = 8;

/** @param {string} id */
const part = (id) => byId(id, HTMLElement);

export class ReferenceView {
  #input = byId("expression", HTMLInputElement);
  #opening = matchMedia("(max-width: 640px)").matches ? OPENINGS.narrow : OPENINGS.wide;
  #board;
  #conversation;
  /** Which of a sentence's expressions is shown. */
  #readingIndex = 0;
  /**
   * What was clicked or confirmed. It is shown instead of an answer until the text changes or a piece moves.
   * @type {Parameters<typeof pickedCard>[0] | null}
   */
  #picked = null;
  /** @type {string[]} */
  #misplaced = [];
  /** Whether the text is the visitor's. The example that the page opens with is not theirs to correct. */
  #hasSpoken = false;
  #frame = 0;
  #panelsDue = 0;
  #announcing = 0;

  constructor() {
    const { area, seed } = this.#opening;
    const objects = coloredPieces(area, seed);
    this.#conversation = new Conversation(objects);
    this.#board = new Board(part("board"), {
      objects,
      area,
      interactive: true,
      onEvent: (event) => this.#hear(event),
      onPick: (id, { additive }) => this.#pick(id, additive),
    });
    this.#input.value ||= words().examples[0].text;
    this.#input.addEventListener("input", () => this.#speak(this.#input.value));
    onEnter(this.#input, () => this.#accept());
    part("say").addEventListener("click", () => this.#accept());
    part("undo").addEventListener("click", () => this.#takeBack());
    part("shuffle").addEventListener("click", () => this.#restart());
    part("save-goal").addEventListener("click", () => this.#saveGoal());
    onFileChosen("open-model", "model-file", (file) => this.#openModel(file));
    setInterval(() => this.#input.offsetParent && this.#redraw(), FADE_INTERVAL_MS);
    this.translate();
  }

  translate() {
    const shown = [...part("expressions").children].findIndex((chip) => chip.textContent === this.#input.value);
    const chips = words().examples.map(({ text }) => button({ class: "chip" }, () => this.#speak(text), text));
    part("expressions").replaceChildren(...chips);
    this.#board.setLanguage(language());
    this.#notify("");
    this.#setText(words().examples[shown]?.text ?? this.#input.value);
    this.#drawHistory();
  }

  get #text() {
    return this.#input.value.trim();
  }

  /** @param {string} text */
  #speak(text) {
    this.#hasSpoken = true;
    this.#setText(text);
  }

  /** @param {string} text */
  #setText(text) {
    // Assigning the same value would end an IME composition.
    if (this.#input.value !== text) this.#input.value = text;
    for (const chip of part("expressions").children) chip.ariaPressed = `${chip.textContent === text}`;
    this.#readingIndex = 0;
    this.#picked = null;
    this.#misplaced = [];
    this.#redraw({ panels: true });
  }

  /** @param {SceneEvent} event */
  #hear(event) {
    this.#conversation.push(event);
    if (event.type === "position") [this.#picked, this.#misplaced] = [null, []];
    this.#redraw();
  }

  /** With nothing typed, the panels show what a bare pronoun would mean. */
  #read() {
    const readings = this.#conversation.read(this.#text || words().examples[1].text);
    return { readings, reading: readings[this.#readingIndex] ?? readings[0] };
  }

  /**
   * @param {string | null} id
   * @param {boolean} additive
   */
  #pick(id, additive) {
    if (id !== null && !this.#hasSpoken) this.#speak("");
    const earlier = additive ? (this.#picked?.ids ?? []) : [];
    const ids = id === null ? [] : earlier.includes(id) ? earlier.filter((other) => other !== id) : [...earlier, id];
    if (id === null || additive || !this.#text) return this.#show(ids);
    const answer = this.#read().reading.resolution.ids;
    this.#settle(answer.includes(id) ? answer : ids);
  }

  #accept() {
    if (!this.#text) return this.#input.focus();
    const rivals = contenders(this.#read().reading.resolution);
    if (this.#picked) this.#settle(this.#picked.ids);
    else if (rivals.length === 1) this.#settle(rivals[0].ids);
    else part("answer").getElementsByTagName("button").namedItem("choice")?.focus();
  }

  /**
   * Makes it history that the expression meant `ids`.
   * @param {string[]} ids
   */
  #settle(ids) {
    const { readings, reading } = this.#read();
    const references = readings
      .filter((other) => other === reading || contenders(other.resolution).length === 1)
      .map((other) => ({ text: other.text, start: other.start, ids: other === reading ? ids : other.resolution.ids }));
    const wasOffered = contenders(reading.resolution).some((rival) => `${rival.ids}` === `${ids.toSorted()}`);
    this.#conversation.say(this.#text, references);
    // The button that was pressed is about to go.
    if (part("answer").querySelector(":focus-visible")) this.#input.focus();
    this.#speak("");
    this.#show(ids, words()[wasOffered ? "confirmed" : "corrected"](reading.text));
    this.#drawHistory();
  }

  /** @param {string[]} ids */
  #show(ids, title = ids.length > 1 ? words().describedSet : words().described) {
    this.#picked =
      ids.length > 0 ? { ids, title, wordings: wordingsOf(ids, this.#conversation, this.#board.objects) } : null;
    this.#redraw({ panels: true });
  }

  #takeBack() {
    this.#setText(this.#conversation.takeBack());
    this.#drawHistory();
  }

  #restart() {
    const objects = coloredPieces(this.#opening.area);
    this.#board.setObjects(objects);
    this.#conversation.restart(objects);
    this.#notify("");
    this.#setText(this.#input.value);
    this.#drawHistory();
  }

  #saveGoal() {
    const { message, misplaced } = saveGoal(this.#board.objects);
    this.#misplaced = misplaced;
    this.#notify(message, misplaced.length > 0);
    this.#redraw();
  }

  /** @param {File} file */
  async #openModel(file) {
    try {
      this.#conversation.useModel(ReferenceModel.fromBytes(new Uint8Array(await file.arrayBuffer())));
      this.#notify(words().modelLoaded(file.name));
      this.#redraw({ panels: true });
    } catch (error) {
      this.#notify(`${file.name}: ${messageOf(error)}`, true);
    }
  }

  /** @param {string} message */
  #notify(message, isError = false) {
    part("notice").textContent = message;
    part("notice").classList.toggle("error", isError);
  }

  #redraw({ panels = false } = {}) {
    if (panels) this.#panelsDue = 0;
    this.#frame ||= requestAnimationFrame(() => {
      this.#frame = 0;
      try {
        this.#draw();
      } catch (error) {
        // What is typed can be a REX-graph, and one that is half written is refused.
        this.#board.highlight([]);
        update(part("answer"), [html("p", { class: "error" }, messageOf(error))]);
      }
    });
  }

  #draw() {
    const { readings, reading } = this.#read();
    const { resolution } = reading;
    const { objects } = this.#board;
    const domains = chooseDomains(resolution.explanation?.domains ?? [], objects.length);
    this.#board.highlight(this.#highlights(resolution));
    update(this.#board.underlay, domainShapes(domains, objects));

    if (performance.now() < this.#panelsDue) return this.#redraw();
    this.#panelsDue = performance.now() + PANEL_INTERVAL_MS;
    update(part("network"), networkPanel(resolution, objects));
    update(part("salience"), [salienceTable(resolution.explanation?.salience ?? [], objects)]);
    update(part("domains"), domainRows(domains, objects));
    update(part("answer"), this.#card(readings, reading));
    clearTimeout(this.#announcing);
    this.#announcing = window.setTimeout(() => this.#announce(), ANNOUNCE_AFTER_MS);
  }

  /**
   * @param {import("./conversation.js").Reading[]} readings
   * @param {import("./conversation.js").Reading} reading
   */
  #card(readings, reading) {
    const { objects } = this.#board;
    if (this.#picked) {
      const confirm = button({ class: "primary" }, () => this.#accept(), words().meantThese);
      return [...pickedCard(this.#picked, objects), ...(this.#text ? [confirm] : [])];
    }
    if (!this.#text) return idleCard();
    const showReading = (/** @type {number} */ index) => {
      this.#readingIndex = index;
      this.#redraw({ panels: true });
    };
    const tabs = readings.length > 1 ? [readingTabs(readings, reading, objects, showReading)] : [];
    return [...tabs, ...answerCard(reading, objects, (ids) => this.#settle(ids))];
  }

  /**
   * A piece's figure is the probability that it is the answer or part of it.
   * @param {Resolution} resolution
   * @returns {Highlight[]}
   */
  #highlights({ ids, candidates }) {
    if (this.#misplaced.length > 0) return this.#misplaced.map((id) => ({ id, strength: 0.5, label: "!" }));
    if (this.#picked) return this.#picked.ids.map((id) => ({ id, strength: 1, tone: "good" }));
    if (!this.#text || ids.length === 0) return [];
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

  #drawHistory() {
    const { mentions } = this.#conversation;
    const items = mentions
      .slice(-MOST_MENTIONS)
      .map(({ text = "", ids }) => html("li", {}, text, glyphs(ids, this.#board.objects)));
    update(part("history"), items.length > 0 ? items : [html("li", { class: "none" }, words().noHistory)]);
    byId("undo", HTMLButtonElement).disabled = items.length === 0;
  }
}
