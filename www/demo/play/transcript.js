// The latest exchange, and under it those before.

import { html } from "../../shared/elements.js";
import { part } from "../widgets.js";
import { cardElements } from "./replies.js";

/** @import { Card } from "./replies.js" */

export const MOST_EARLIER = 40;

/** Each card is a function, so that it can be said again in the other language. */
export class Transcript {
  /** @type {(() => Card)[]} */
  #cards = [];

  /** @param {(() => Card)[]} cards The latest first. */
  restart(cards) {
    this.#cards = cards.slice(0, MOST_EARLIER + 1);
    this.redraw();
  }

  /** @param {() => Card} card */
  add(card) {
    const [before] = this.#cards;
    this.#cards = [card, ...this.#cards].slice(0, MOST_EARLIER + 1);
    part("earlier").prepend(earlierItem(before()));
    part("earlier").children[MOST_EARLIER]?.remove();
    this.#showLatest();
    // A long reply does not fit under a phone's board.
    part("reply").scrollIntoView({ block: "nearest" });
  }

  redraw() {
    part("earlier").replaceChildren(...this.#cards.slice(1).map((card) => earlierItem(card())));
    this.#showLatest();
  }

  #showLatest() {
    part("reply").replaceChildren(...cardElements(this.#cards[0]()));
  }
}

/** @param {Card} card */
const earlierItem = ({ heard, sentence }) => html("li", {}, heard ?? "", html("p", {}, sentence));
