// "On a page": a visitor names the elements of a shop and tells it what to do, through `kosoado/dom`.

import { PageDialogue } from "../../../js/dom.js";
import { Actions, load } from "../../../js/index.js";
import { button, byId, update } from "../../shared/elements.js";
import { onEnter } from "../../shared/enter.js";
import { fetchText } from "../../shared/files.js";
import { contenders } from "../contenders.js";
import { words } from "../texts.js";
import { headline, hint, part } from "../widgets.js";
import { answerCard, attributeRows, marksOf } from "./answer.js";
import { Clerk } from "./clerk.js";
import { outcomePicture } from "./outcome.js";
import { Shop } from "./shop.js";
import { shopWords } from "./texts.js";

/** @import { Choice, Outcome } from "./clerk.js" */

async function loadActions() {
  const [lexicon] = await Promise.all([fetchText(new URL("actions.txt", import.meta.url)), load("understand")]);
  return Actions.fromLexicon(lexicon);
}

export class ShopView {
  #input = byId("request", HTMLInputElement);
  #shop = new Shop(part("shop"));
  #page = new PageDialogue("#shop :is(article, li, button, input)");
  /** @type {keyof ReturnType<typeof shopWords>["meanings"]} */
  #meanings = "loading";
  /**
   * What was last confirmed. It is shown until the visitor types again.
   * @type {{ text: string, elements: Element[] } | undefined}
   */
  #confirmed;
  /** @type {Clerk | undefined} */
  #clerk;
  #hasClerkFailed = false;
  #clerkLoading = this.#loadClerk();
  /**
   * What came of the last instruction. It too is shown until the visitor types again.
   * @type {Outcome | undefined}
   */
  #outcome;
  #isRedrawDue = false;

  constructor() {
    this.#input.value ||= shopWords().examples[0].text;
    this.#input.addEventListener("input", () => this.#setText(this.#input.value));
    onEnter(this.#input, () => this.#accept());
    part("confirm-request").addEventListener("click", () => this.#accept());
    for (const type of ["pointermove", "click", "focusin", "input"]) {
      part("shop").addEventListener(type, () => this.#redrawSoon());
    }
    part("shop").addEventListener("click", (event) => this.#noteClick(event));
    addEventListener("scroll", () => this.#redrawSoon(), { passive: true });
    new ResizeObserver(() => this.#redrawSoon()).observe(part("shop"));
    this.translate();
    this.#loadMeanings();
  }

  translate() {
    const { examples } = shopWords();
    const shown = [...part("requests").children].findIndex((chip) => chip.textContent === this.#input.value);
    const chips = examples.map(({ text }) => button({ class: "chip" }, () => this.#tryExample(text), text));
    part("requests").replaceChildren(...chips);
    this.#shop.draw();
    this.#clerk?.forget();
    this.#setText(examples[shown]?.text ?? this.#input.value);
  }

  get #text() {
    return this.#input.value.trim();
  }

  /** The view works without it, so it does not wait. */
  async #loadMeanings() {
    this.#meanings = await load("meanings").then(
      () => "loaded",
      () => "failed",
    );
    this.#redraw();
  }

  /** Things can be named without it. */
  async #loadClerk() {
    const actions = await loadActions().catch(() => undefined);
    if (actions) this.#clerk = new Clerk(this.#shop, this.#page, actions);
    else this.#hasClerkFailed = true;
    this.#redraw();
  }

  /**
   * 「違う」 must not take back what the visitor has since done by hand.
   * @param {MouseEvent} event
   */
  #noteClick({ isTrusted, target }) {
    if (!isTrusted || !(target instanceof Element) || !target.closest("button, label")) return;
    this.#clerk?.forget();
    this.#outcome = undefined;
  }

  /** @param {string} text */
  #setText(text) {
    // Assigning the same value would end an IME composition.
    if (this.#input.value !== text) this.#input.value = text;
    for (const chip of part("requests").children) chip.ariaPressed = `${chip.textContent === text}`;
    this.#confirmed = this.#outcome = undefined;
    this.#redraw();
    this.#announce();
  }

  /** @param {string} text */
  #tryExample(text) {
    this.#setText(text);
    this.#picture().answers[0]?.elements[0]?.scrollIntoView({ block: "nearest" });
  }

  /** What the typed text would lead to, if it is an instruction or an answer. */
  #preview() {
    return this.#text ? this.#clerk?.preview(this.#text) : undefined;
  }

  /** @param {Choice} [choice] Answers the question that the typed text raises, or else the open one. */
  #instruct(choice) {
    // The button that was pressed is about to go.
    if (part("meant").querySelector(":focus-visible")) this.#input.focus();
    let outcome = this.#text ? this.#clerk?.hear(this.#text) : undefined;
    if (choice) outcome = this.#clerk?.choose(choice) ?? outcome;
    // Words that were not understood stay, to be corrected.
    this.#setText(outcome?.reply.kind === "unknown" ? this.#text : "");
    this.#outcome = outcome;
    this.#redraw();
    this.#announce();
  }

  async #accept() {
    await this.#clerkLoading;
    if (this.#preview()) return this.#instruct();
    const rivals = this.#text ? contenders(this.#page.resolve(this.#text)) : [];
    if (rivals.length === 1) this.#confirm(0);
    else (part("meant").querySelector("button") ?? this.#input).focus();
  }

  /**
   * Makes it history that the text meant one of the contenders.
   * @param {number} index
   */
  #confirm(index) {
    const text = this.#text;
    const elements = contenders(this.#page.resolve(text))[index]?.elements;
    if (!elements) return;
    // The button that was pressed is about to go.
    if (part("meant").querySelector(":focus-visible")) this.#input.focus();
    this.#page.mention(elements, text);
    elements[0].scrollIntoView({ block: "nearest" });
    this.#setText("");
    this.#confirmed = { text, elements };
    this.#redraw();
    this.#announce();
  }

  /** Only after the visitor's words, or every move of the cursor would be read out. */
  #announce() {
    part("meant-announcement").textContent = part("meant").querySelector(".sentence")?.textContent ?? "";
  }

  #redrawSoon() {
    if (this.#isRedrawDue || part("page-view").hidden) return;
    this.#isRedrawDue = true;
    requestAnimationFrame(() => {
      this.#isRedrawDue = false;
      this.#redraw();
    });
  }

  #redraw() {
    const { card, answers } = this.#picture();
    update(part("meant"), card);
    part("shop-marks").replaceChildren(...marksOf(answers, part("shop-marks")));
    update(part("element-attributes"), attributeRows(answers[0]?.elements[0]));
    const status = [shopWords().meanings[this.#meanings], ...(this.#hasClerkFailed ? [shopWords().noActions] : [])];
    update(part("meanings-status"), [new Text(status.join(" "))]);
  }

  #picture() {
    const outcome = this.#outcome ?? this.#preview();
    if (outcome) return outcomePicture(outcome, outcome === this.#outcome, (choice) => this.#instruct(choice));
    if (this.#confirmed) {
      const { elements } = this.#confirmed;
      const card = [headline("", words().confirmed(this.#confirmed.text)), hint(shopWords().confirmedHint)];
      return { card, answers: [{ elements, probability: 1 }] };
    }
    if (!this.#text) return { card: [headline("", shopWords().idleTitle), hint(shopWords().idleHint)], answers: [] };
    const resolution = this.#page.resolve(this.#text);
    const card = answerCard(this.#text, resolution, (index) => this.#confirm(index));
    return { card, answers: contenders(resolution) };
  }
}
