// "Which one?": what the visitor types, drags and clicks goes into the conversation.

import { messageOf } from "../../../js/errors.js";
import { ReferenceModel } from "../../../js/index.js";
import { scatter } from "../../../js/tangram.js";
import { Board } from "../../board/board.js";
import { button, byId } from "../../shared/elements.js";
import { onEnter } from "../../shared/enter.js";
import { contenders } from "../contenders.js";
import { nameOf, withColors } from "../pieces.js";
import { language, words } from "../texts.js";
import { notify, onFileChosen, part } from "../widgets.js";
import { answerCard, idleCard, pickedCard, readingTabs, wordingsOf } from "./answer.js";
import { Conversation } from "./conversation.js";
import { Display } from "./display.js";
import { saveGoal } from "./goal.js";

/** @import { DomainPrior, SceneEvent } from "../../../pkg/scene.js" */
/** @import { Reading } from "./conversation.js" */

/** Smaller than a study's board, so that the pieces are large. On these seeds the examples have clear answers. */
const OPENINGS = {
  wide: { area: { width: 820, height: 460 }, seed: 7350 },
  narrow: { area: { width: 560, height: 480 }, seed: 5855 },
};

export class ReferenceView {
  #input = byId("expression", HTMLInputElement);
  #opening = matchMedia("(max-width: 640px)").matches ? OPENINGS.narrow : OPENINGS.wide;
  #board;
  #conversation;
  #display;
  /** Whether the text is the visitor's. The example that the page opens with is not theirs to correct. */
  #hasSpoken = false;
  /** Which of a sentence's expressions is shown. */
  #readingIndex = 0;
  /** Whether the text has several. */
  #isSentence = false;
  /**
   * What was clicked or confirmed. It is shown instead of an answer until the text changes or a piece moves.
   * @type {import("./answer.js").Picked | null}
   */
  #picked = null;
  /** @type {string[]} */
  #misplaced = [];
  #isHandling = false;
  /** @type {Map<string, string>} */
  #descriptions = new Map();

  constructor() {
    const { area, seed } = this.#opening;
    const objects = withColors(scatter(seed, area));
    this.#conversation = new Conversation(objects);
    this.#board = new Board(part("board"), {
      objects,
      area,
      interactive: true,
      onEvent: (event) => this.#hear(event),
      onPick: (id, { additive }) => this.#pick(id, additive),
    });
    this.#display = new Display(this.#board, { picture: () => this.#picture(), marks: () => this.#marks() });
    this.#input.value ||= words().examples[0].text;
    this.#input.addEventListener("input", () => this.#speak(this.#input.value));
    onEnter(this.#input, () => this.#accept());
    part("say").addEventListener("click", () => this.#accept());
    part("undo").addEventListener("click", () => this.#speak(this.#conversation.takeBack()));
    part("shuffle").addEventListener("click", () => this.#restart());
    part("save-goal").addEventListener("click", () => this.#saveGoal());
    onFileChosen("open-model", "model-file", (file) => this.#openModel(file));
    for (const id of ["condition", "pronoun-rule"]) part(id).addEventListener("change", () => this.#setCondition());
    // A browser may have restored the controls.
    this.#setCondition();
    this.translate();
  }

  translate() {
    const shown = [...part("expressions").children].findIndex((chip) => chip.textContent === this.#input.value);
    const chips = words().examples.map(({ text }) => button({ class: "chip" }, () => this.#speak(text), text));
    part("expressions").replaceChildren(...chips);
    this.#board.setLanguage(language());
    notify("notice", "");
    this.#setText(words().examples[shown]?.text ?? this.#input.value);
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
    this.#forgetShown();
    this.#display.showHistory(this.#conversation.mentions);
    this.#display.redraw({ atOnce: true });
  }

  #forgetShown() {
    this.#picked = null;
    this.#misplaced = [];
    this.#descriptions.clear();
  }

  /** @param {SceneEvent} event */
  #hear(event) {
    this.#conversation.push(event);
    if (event.type === "position") this.#forgetShown();
    if (event.type === "operation") this.#isHandling = event.action !== "release";
    this.#display.redraw();
  }

  /** With nothing typed, the panels show what a bare pronoun would mean. */
  #read() {
    const readings = this.#conversation.read(this.#text || words().pronoun);
    return { readings, reading: readings[this.#readingIndex] ?? readings[0] };
  }

  /**
   * @param {string | null} id
   * @param {boolean} additive
   */
  #pick(id, additive) {
    if (id === null) return this.#show([]);
    if (!this.#hasSpoken) this.#speak("");
    const earlier = additive ? (this.#picked?.ids ?? []) : [];
    const ids = earlier.includes(id) ? earlier.filter((other) => other !== id) : [...earlier, id];
    if (additive || !this.#text) return this.#show(ids);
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
  }

  /** @param {string[]} ids */
  #show(ids, title = ids.length > 1 ? words().describedSet : words().described) {
    const { objects } = this.#board;
    this.#picked = ids.length > 0 ? { ids, title, wordings: wordingsOf(ids, this.#conversation, objects) } : null;
    this.#display.redraw({ atOnce: true });
  }

  #restart() {
    const objects = withColors(scatter(undefined, this.#opening.area));
    this.#board.setObjects(objects);
    this.#conversation.restart(objects);
    notify("notice", "");
    this.#setText(this.#input.value);
  }

  #setCondition() {
    const domains = /** @type {DomainPrior | ""} */ (byId("condition", HTMLSelectElement).value) || undefined;
    const pronounRule = byId("pronoun-rule", HTMLInputElement).checked;
    this.#conversation.configure({ paper: domains !== undefined, domains, pronounRule });
    this.#setText(this.#input.value);
  }

  #saveGoal() {
    const { message, misplaced } = saveGoal(this.#board.objects);
    this.#misplaced = misplaced;
    notify("notice", message, misplaced.length > 0);
    this.#display.redraw();
  }

  /** @param {File} file */
  async #openModel(file) {
    try {
      this.#conversation.configure({ model: ReferenceModel.fromBytes(await file.arrayBuffer()) });
      notify("notice", words().modelLoaded(file.name));
      this.#setText(this.#input.value);
    } catch (error) {
      notify("notice", `${file.name}: ${messageOf(error)}`, true);
    }
  }

  /** @returns {import("./display.js").Picture} */
  #picture() {
    const { readings, reading } = this.#read();
    const domains = this.#conversation.domainsOf(reading);
    this.#isSentence = readings.length > 1;
    return { resolution: reading.resolution, domains, card: this.#card(readings, reading) };
  }

  /** @returns {import("../../board/surface.js").Highlight[] | import("../../../pkg/scene.js").Resolution} */
  #marks() {
    if (this.#misplaced.length > 0) return this.#misplaced.map((id) => ({ id, strength: 0.5, label: "!" }));
    if (this.#picked) return this.#picked.ids.map((id) => ({ id, strength: 1, tone: "good" }));
    if (!this.#text) return [];
    return this.#isSentence ? this.#read().reading.resolution : this.#conversation.resolve(this.#text);
  }

  /**
   * @param {Reading[]} readings
   * @param {Reading} reading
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
      this.#display.redraw({ atOnce: true });
    };
    const tabs = readings.length > 1 ? [readingTabs(readings, reading, objects, showReading)] : [];
    return [
      ...tabs,
      ...answerCard(
        reading,
        objects,
        (ids) => this.#name(ids),
        (ids) => this.#settle(ids),
      ),
    ];
  }

  /**
   * What a question calls these pieces. It leaves the history out, because offering “that one” would not help.
   * @param {string[]} ids
   */
  #name(ids) {
    // A description would be out of date by the next frame.
    if (this.#isHandling) return nameOf(ids);
    const { objects } = this.#board;
    const text =
      this.#descriptions.get(`${ids}`) ?? this.#conversation.describeWithoutHistory(ids, objects, language()).text;
    this.#descriptions.set(`${ids}`, text);
    return text;
  }
}
