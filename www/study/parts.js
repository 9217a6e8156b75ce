// Small pieces that several screens use.

import { Board } from "../board/board.js";
import { button as anyButton, html } from "../shared/elements.js";

/** @import { BoardOptions } from "../board/board.js" */
/** @import { Context } from "./context.js" */

/**
 * A card in the middle of the page.
 * @param {string} title
 * @param {(Node | string)[]} children
 */
export function sheet(title, ...children) {
  return html("section", { class: "card sheet" }, html("h1", { tabindex: -1 }, title), ...children);
}

/**
 * A researcher's text: blank lines divide paragraphs, and "- " starts a list item.
 * @param {string} text
 */
export function paragraphs(text) {
  /** @type {HTMLElement[]} */
  const blocks = [];
  let open = "";
  for (const line of text.split("\n").map((line) => line.trim())) {
    const tag = line.startsWith("- ") ? "ul" : "p";
    if (line && tag !== open) blocks.push(html(tag));
    if (line) blocks.at(-1)?.append(tag === "ul" ? html("li", {}, line.slice(2)) : `${line}\n`);
    open = line && tag;
  }
  return html("div", { class: "prose" }, ...blocks);
}

/**
 * @param {string} label
 * @param {() => void} onClick
 * @param {string} [kind] Its classes.
 */
export const button = (label, onClick, kind) => anyButton({ class: kind }, onClick, label);

/**
 * A row of buttons, of which one can be pressed once.
 * @param {HTMLButtonElement[]} buttons
 */
export function choices(...buttons) {
  const row = html("fieldset", { class: "actions" }, ...buttons);
  for (const one of buttons) one.addEventListener("click", () => row.setAttribute("disabled", ""));
  return row;
}

/** @param {number} ms */
export function minutesAndSeconds(ms) {
  const seconds = Math.max(0, Math.ceil(ms / 1000));
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}

/**
 * Shows a time running out. The server alone decides when it has.
 * @param {number} ms
 * @param {boolean} [isRunning]
 */
export function countdown(ms, isRunning = true) {
  const element = html("span", { class: "countdown", role: "timer" }, minutesAndSeconds(ms));
  const end = performance.now() + ms;
  const timer = setInterval(() => {
    if (!element.isConnected || !isRunning || element.closest("[inert]")) clearInterval(timer);
    else element.textContent = minutesAndSeconds(end - performance.now());
  }, 250);
  return element;
}

/**
 * A board that lasts as long as its screen.
 * @param {Context} context
 * @param {BoardOptions} options
 */
export function boardOf({ language, samplesPerSecond, signal }, options) {
  const board = new Board(html("div"), { language, samplesPerSecond, ...options });
  signal.addEventListener("abort", () => board.destroy());
  return board;
}

/**
 * The layout of every screen that has a board.
 * @param {(Node | string)[]} heading
 * @param {Node[]} middle The board, and anything over it.
 * @param {Node[]} side
 */
export function table(heading, middle, side) {
  return html(
    "section",
    { class: "table" },
    html("div", { class: "table-heading" }, ...heading),
    html("div", { class: "table-board" }, ...middle),
    html("div", { class: "table-side" }, ...side),
  );
}
