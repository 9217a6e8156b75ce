// A small shop, built as any page would be. It knows nothing of kosoado.

import { button, html, icon } from "../../shared/elements.js";
import { PRODUCTS } from "./products.js";
import { shopWords } from "./texts.js";

/** @import { Product } from "./products.js" */

const GEAR =
  "M10 2h4l.6 3.2 2 1.2 3-1.1 2 3.4-2.4 2.1v2.4l2.4 2.1-2 3.4-3-1.1-2 1.2L14 22h-4l-.6-3.2-2-1.2-3 1.1-2-3.4 2.4-2.1v-2.4L2.4 8.7l2-3.4 3 1.1 2-1.2zM9 12a3 3 0 1 0 6 0 3 3 0 1 0-6 0";

/**
 * @param {string} text
 * @param {HTMLInputElement} box
 */
const labelled = (text, box) => html("label", {}, box, ` ${text}`);

export class Shop {
  #root;
  /**
   * How many there are of each product in the cart.
   * @type {Map<Product, number>}
   */
  #counts = new Map([PRODUCTS[3], PRODUCTS[5]].map((product) => [product, 1]));
  #rows = html("ul", { class: "rows" });
  #checkout = button({ class: "checkout" }, () => this.#changeCart(() => this.#counts.clear()));

  /**
   * The product of each card and each row of the cart.
   * @type {WeakMap<Element, Product>}
   */
  #products = new WeakMap();

  /** @param {HTMLElement} root */
  constructor(root) {
    this.#root = root;
  }

  /** A copy of the cart, which can be assigned back. */
  get cart() {
    return new Map(this.#counts);
  }

  set cart(counts) {
    this.#changeCart(() => (this.#counts = new Map(counts)));
  }

  /** @param {Product} product */
  add(product, count = 1) {
    this.#changeCart(() => this.#counts.set(product, (this.#counts.get(product) ?? 0) + count));
  }

  /** @param {Product} product */
  remove(product) {
    this.#changeCart(() => this.#counts.delete(product));
  }

  /**
   * The product whose card or row holds the element.
   * @param {Element} element
   */
  productOf(element) {
    return this.#products.get(element.closest("article, li") ?? element);
  }

  /** @param {Product} product */
  cardOf(product) {
    return this.#root.querySelectorAll("article")[PRODUCTS.indexOf(product)];
  }

  /** Builds it in the page's language. */
  draw() {
    const words = shopWords();
    const cards = PRODUCTS.map((product) => this.#card(product));
    const search = html("input", { type: "search", "aria-label": words.search, placeholder: words.search });
    search.addEventListener("input", () => {
      const sought = search.value.trim().toLowerCase();
      for (const [index, { key }] of PRODUCTS.entries()) {
        cards[index].hidden = !words.products[key].toLowerCase().includes(sought);
      }
    });
    const showRatings = html("input", { type: "checkbox", class: "show-ratings", checked: true });
    const settings = html("p", { hidden: true }, labelled(words.showRatings, showRatings));
    const toggle = () => {
      settings.hidden = !settings.hidden;
      gear.ariaExpanded = `${!settings.hidden}`;
    };
    const gear = button({ "aria-label": words.settings, "aria-expanded": "false" }, toggle, icon(GEAR));
    this.#checkout.textContent = words.checkout;
    const giftWrap = labelled(words.giftWrap, html("input", { type: "checkbox" }));
    this.#root.replaceChildren(
      html("div", { class: "shop-bar" }, html("strong", {}, words.shopName), search, gear),
      settings,
      html("div", { class: "products" }, ...cards),
      html("section", { class: "cart" }, html("h2", {}, words.cart), this.#rows, giftWrap, this.#checkout),
    );
    this.#drawCart();
  }

  /** @param {Product} product */
  #card(product) {
    const words = shopWords();
    const card = html(
      "article",
      {},
      icon(product.drawing),
      html("h2", {}, words.products[product.key]),
      html("p", {}, html("b", {}, words.price(product.dollars)), html("small", {}, `★ ${product.rating}`)),
      button({}, () => this.add(product), words.add),
    );
    card.style.background = product.color;
    this.#products.set(card, product);
    return card;
  }

  /** @param {() => void} change */
  #changeCart(change) {
    const hadFocus = this.#rows.contains(document.activeElement);
    change();
    this.#drawCart();
    if (hadFocus) (this.#rows.querySelector("button") ?? this.#checkout).focus();
  }

  #drawCart() {
    const words = shopWords();
    const rows = [...this.#counts].map(([product, count]) => {
      const remove = button({}, () => this.remove(product), words.remove);
      const row = html(
        "li",
        {},
        html("span", {}, words.products[product.key]),
        html("small", {}, `× ${count}`),
        remove,
      );
      this.#products.set(row, product);
      return row;
    });
    this.#rows.replaceChildren(...(rows.length > 0 ? rows : [html("li", {}, words.emptyCart)]));
  }
}
