// Carries out instructions in the shop. The package's `Conversation` says what to do, to ask or to take back.

import { Conversation } from "../../../js/index.js";

/** @import { PageDialogue } from "../../../js/dom.js" */
/** @import { Actions } from "../../../js/index.js" */
/** @import { Clause, ConversationReply } from "../../../pkg/understand.js" */
/** @import { Product } from "./products.js" */
/** @import { Shop } from "./shop.js" */

/** @typedef {"noProduct" | "notInCart" | "noControl" | "badCount" | "nothingToUndo"} Obstacle */

/**
 * @typedef {object} Deed What one clause comes to.
 * @property {"add" | "remove" | "press" | "undo"} action
 * @property {Element[]} elements For `add` and `remove`, the products' cards.
 * @property {Product[]} products
 * @property {number} count
 * @property {number} probability
 * @property {Obstacle} [obstacle]
 */

/** @typedef {{ ids: string[], elements: Element[], probability: number }} Choice */
/** @typedef {{ reply: ConversationReply, deeds: Deed[], choices: Choice[] }} Outcome */

const CONTROL = "button, input";
const MOST_OF_A_PRODUCT = 99;

/** @param {Element} element */
const isToggle = (element) => element.matches("[type=checkbox], [aria-expanded]");

export class Clerk {
  #shop;
  #page;
  #actions;
  #conversation;
  /**
   * What undoes each turn so far.
   * @type {(() => void)[]}
   */
  #undoings = [];
  /** @type {Deed[]} */
  #lastDeeds = [];

  /**
   * @param {Shop} shop
   * @param {PageDialogue} page
   * @param {Actions} actions
   */
  constructor(shop, page, actions) {
    this.#shop = shop;
    this.#page = page;
    this.#actions = actions;
    this.#conversation = new Conversation(page, { actions });
  }

  /**
   * What the text would lead to, unless it only names something. Nothing changes.
   * @param {string} text
   */
  preview(text) {
    const copy = new Conversation(this.#page, { actions: this.#actions }, this.#conversation.toJSON());
    const reply = copy.hear(text);
    return this.#isInstruction(reply, text) ? this.#outcomeOf(reply, copy, text) : undefined;
  }

  /** @param {string} text */
  hear(text) {
    return this.#carryOut(this.#conversation.hear(text), text);
  }

  /**
   * Answers the open question.
   * @param {Choice} choice
   */
  choose({ ids }) {
    const reply = this.#conversation.choose(ids);
    return reply ? this.#carryOut(reply, "") : undefined;
  }

  /** Call it when the shop is built anew, or has changed by other means. */
  forget() {
    this.#conversation.forget();
    this.#undoings = [];
  }

  /**
   * @param {ConversationReply} reply
   * @param {string} text
   */
  #isInstruction({ kind, takesBack, clauses }, text) {
    if (kind !== "unknown") {
      const isRemark = kind === "declined" || kind === "acknowledged";
      return takesBack || isRemark || clauses.some(({ action, forbidden }) => action ?? forbidden);
    }
    return this.#page.understand(text, { actions: this.#actions }).some(({ predicate }) => predicate.text);
  }

  /**
   * @param {ConversationReply} reply
   * @param {Conversation} conversation
   * @param {string} text What was just said.
   * @returns {Outcome}
   */
  #outcomeOf(reply, conversation, text) {
    const choices = this.#choicesOf(reply);
    const name = reply.clauses[reply.clause ?? 0]?.arguments.find(({ role }) => role === "object")?.span?.text;
    const isNamed = name && text.includes(name);
    // A product's card and its row in the cart are not worth a question.
    const isSettled = (isNamed || !reply.takesBack) && reply.options.length > 0 && choices.length <= 1;
    const settled = isSettled && conversation.choose((choices[0] ?? reply.options[0]).ids);
    if (settled) return this.#outcomeOf({ ...settled, takesBack: reply.takesBack }, conversation, text);

    const hasDeeds = reply.kind === "act" || reply.kind === "confirm";
    const deeds = hasDeeds ? reply.clauses.filter(({ action }) => action).map((clause) => this.#deedOf(clause)) : [];
    // Nor is the row the next guess after a bare 「違う」 to the card.
    const isSame = (/** @type {Deed} */ { action, elements }) =>
      this.#lastDeeds.some((last) => last.action === action && elements.every((one) => last.elements.includes(one)));
    const isBareNo =
      reply.takesBack && !isNamed && !reply.clauses.some((one) => one.arguments.some(({ amount }) => amount));
    if (isBareNo && deeds.length > 0 && deeds.every(isSame)) {
      return this.#outcomeOf({ ...conversation.hear("no"), takesBack: true }, conversation, text);
    }
    return { reply, deeds, choices };
  }

  /**
   * The answers to "which?" that can be carried out and that differ in their effect.
   * @param {ConversationReply} reply
   * @returns {Choice[]}
   */
  #choicesOf({ clauses, clause, options }) {
    const action = clauses[clause ?? 0]?.action;
    /** @type {Choice[]} */
    const choices = [];
    for (const { ids, probability } of options) {
      const { elements, obstacle } = this.#targetsOf(action, ids);
      const same = choices.find(
        (one) => one.elements.length === elements.length && one.elements.every((element) => elements.includes(element)),
      );
      if (same) same.probability += probability;
      else if (!obstacle) choices.push({ ids, elements, probability });
    }
    return choices;
  }

  /**
   * @param {string | null} action
   * @param {string[]} ids
   * @returns {Pick<Deed, "elements" | "products" | "obstacle">}
   */
  #targetsOf(action, ids) {
    const elements = this.#page.elementsOf(ids);
    if (action === "undo")
      return { elements, products: [], obstacle: this.#undoings.length ? undefined : "nothingToUndo" };
    if (action === "press") {
      // A card or a row stands for its button.
      const controls = elements.flatMap((one) => (one.matches(CONTROL) ? one : (one.querySelector(CONTROL) ?? [])));
      const obstacle = controls.length > 0 ? undefined : "noControl";
      return { elements: obstacle ? elements : [...new Set(controls)], products: [], obstacle };
    }
    const products = [...new Set(elements.flatMap((element) => this.#shop.productOf(element) ?? []))];
    if (products.length === 0) return { elements, products, obstacle: "noProduct" };
    const inReach = products.filter((product) => action === "add" || this.#shop.cart.has(product));
    const cardsOf = (/** @type {Product[]} */ some) => some.map((product) => this.#shop.cardOf(product));
    if (inReach.length === 0) return { elements: cardsOf(products), products, obstacle: "notInCart" };
    return { elements: cardsOf(inReach), products: inReach };
  }

  /**
   * @param {Clause} clause
   * @returns {Deed}
   */
  #deedOf({ action, arguments: given }) {
    const object = given.find(({ role }) => role === "object");
    const count = given.find(({ role }) => role === "amount")?.amount?.number ?? 1;
    const targets = this.#targetsOf(action, object?.ids ?? []);
    if (!Number.isInteger(count) || count < 1 || count > MOST_OF_A_PRODUCT) targets.obstacle ??= "badCount";
    return { action: /** @type {Deed["action"]} */ (action), count, probability: object?.probability ?? 1, ...targets };
  }

  /**
   * @param {ConversationReply} heard
   * @param {string} text
   */
  #carryOut(heard, text) {
    if (heard.takesBack) this.#undoings.pop()?.();
    const outcome = this.#outcomeOf(heard, this.#conversation, text);
    const { reply, deeds } = outcome;
    if (reply.kind !== "act" || deeds.length === 0) return outcome;
    const refused = deeds.findIndex(({ obstacle }) => obstacle);
    if (refused >= 0) {
      // `refuse` would say that nothing was taken back either.
      if (reply.takesBack) this.#conversation.forget();
      else this.#conversation.refuse(reply.clauses.indexOf(reply.clauses.filter(({ action }) => action)[refused]));
      return outcome;
    }
    if (deeds.some(({ action }) => action === "undo")) {
      this.#undoings.pop()?.();
      this.#conversation.forget();
    }
    this.#do(deeds.filter(({ action }) => action !== "undo"));
    return outcome;
  }

  /** @param {Deed[]} deeds */
  #do(deeds) {
    if (deeds.length === 0) return;
    this.#lastDeeds = deeds;
    const { cart } = this.#shop;
    const pressed = /** @type {HTMLElement[]} */ (deeds.flatMap((one) => (one.action === "press" ? one.elements : [])));
    for (const { action, elements, products, count } of deeds) {
      // A search can hide a product's card.
      const shown = elements.filter((element) => element.checkVisibility());
      if (shown.length > 0) this.#page.mention(shown);
      for (const product of products) {
        if (action === "add") this.#shop.add(product, count);
        else this.#shop.remove(product);
      }
      if (action === "press") for (const element of elements) /** @type {HTMLElement} */ (element).click();
    }
    this.#undoings.push(() => {
      for (const toggle of pressed.filter(isToggle)) toggle.click();
      this.#shop.cart = cart;
    });
  }
}
