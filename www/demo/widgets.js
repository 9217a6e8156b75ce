// Small parts that the views share.

import { byId, html } from "../shared/elements.js";

/** @param {string} id */
export const part = (id) => byId(id, HTMLElement);

/** @param {number} share */
export const percent = (share) => `${Math.round(share * 100)}%`;

/**
 * The main line of an answer.
 * @param {Node | string} lead
 * @param {string} text
 */
export const headline = (lead, text, figure = "") =>
  html("p", { class: "headline" }, lead, html("span", { class: "sentence" }, text), html("b", {}, figure));

/** @param {string} text */
export const hint = (text) => html("p", { class: "hint" }, text);

/**
 * @param {string} id Of a `.notice`.
 * @param {string} message
 */
export function notify(id, message, isError = false) {
  part(id).textContent = message;
  part(id).classList.toggle("error", isError);
}

/**
 * A bar with its figure.
 * @param {number} share From 0 to 1.
 */
export function meter(share, label = percent(share)) {
  const bar = html("span", { class: "meter-bar" });
  bar.style.setProperty("--share", share.toFixed(2));
  return html("span", { class: "meter" }, bar, html("span", {}, label));
}

/**
 * @param {string[]} headings
 * @param {(Node | string)[][]} rows
 */
export function table(headings, rows) {
  const head = html("tr", {}, ...headings.map((text) => html("th", { scope: "col" }, text)));
  const body = rows.map((cells) => html("tr", {}, ...cells.map((cell) => html("td", {}, cell))));
  return html("table", {}, html("thead", {}, head), html("tbody", {}, ...body));
}

/**
 * Makes a button open a hidden file input.
 * @param {string} buttonId
 * @param {string} inputId
 * @param {(file: File) => void} onFile
 */
export function onFileChosen(buttonId, inputId, onFile) {
  const input = byId(inputId, HTMLInputElement);
  byId(buttonId, HTMLButtonElement).addEventListener("click", () => input.click());
  input.addEventListener("change", () => {
    const file = input.files?.[0];
    // Or choosing the same file again would be no change.
    input.value = "";
    if (file) onFile(file);
  });
}
