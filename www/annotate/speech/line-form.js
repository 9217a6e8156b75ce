// The form in which one line is typed. What it holds is kept in the browser until it is saved or given up.

import { byId, html } from "../../shared/elements.js";
import { onEnter } from "../../shared/enter.js";
import { keep, recall } from "../../shared/storage.js";
import { sameLine } from "./lines.js";

/** @import { Line } from "./lines.js" */

/** @typedef {"save" | "cancel" | "hear" | "split" | "join" | "remove" | "drop" | "previous" | "next"} Command */

/** @type {Command[]} */
const BUTTONS = ["save", "cancel", "hear", "split", "join", "remove", "drop"];

/**
 * @param {KeyboardEvent} event
 * @returns {Command | undefined}
 */
function commandOf({ key, altKey, shiftKey, ctrlKey, metaKey }) {
  if (key === "Escape") return "cancel";
  if (key === "Enter") return ctrlKey || metaKey ? "hear" : shiftKey ? "split" : undefined;
  if (altKey && key === "ArrowUp") return "previous";
  return altKey && key === "ArrowDown" ? "next" : undefined;
}

export class LineForm {
  #element = byId("line", HTMLElement);
  #speaker = byId("line-speaker", HTMLSelectElement);
  #start = byId("line-start", HTMLInputElement);
  #end = byId("line-end", HTMLInputElement);
  #text = byId("line-text", HTMLTextAreaElement);
  #key;
  #onChange;
  /**
   * The stored line that is being corrected. A new one has none.
   * @type {Line | undefined}
   */
  original;

  /**
   * @param {string} id Of the dialogue.
   * @param {string[]} speakers
   * @param {{ command(command: Command): void, change(): void }} on
   * @param {AbortSignal} signal
   */
  constructor(id, speakers, on, signal) {
    this.#key = JSON.stringify(["line", id]);
    this.#onChange = on.change;
    this.#speaker.replaceChildren(...speakers.map((value) => html("option", { value, "data-text": value }, value)));
    for (const name of BUTTONS) {
      byId(`line-${name}`, HTMLElement).addEventListener("click", () => on.command(name), { signal });
    }
    /** @param {KeyboardEvent} event */
    const onKey = (event) => {
      const command = event.isComposing ? undefined : commandOf(event);
      if (!command) return;
      event.preventDefault();
      event.stopPropagation();
      if (!event.repeat) on.command(command);
    };
    this.#element.addEventListener("keydown", onKey, { signal, capture: true });
    for (const field of [this.#start, this.#end, this.#text]) onEnter(field, () => on.command("save"), signal);
    this.#element.addEventListener("input", () => this.#changed(), { signal });
    signal.addEventListener("abort", () => Object.assign(this.#element, { hidden: true }));
    /** @type {{ line: Line, original?: Line } | null} */
    const kept = recall(this.#key);
    if (kept) this.#fill(kept.line, kept.original);
  }

  /** @returns {Line | undefined} Nothing while the form is closed. A time that is no number is `NaN`. */
  get line() {
    if (this.#element.hidden) return undefined;
    const [start, end] = [this.#start, this.#end].map(({ value }) =>
      Math.round(1000 * Number(value.normalize("NFKC").trim() || NaN)),
    );
    return { speaker: this.#speaker.value, start, end, text: this.#text.value };
  }

  get caret() {
    return this.#text.selectionStart;
  }

  /** Whether closing it would lose anything. */
  get isChanged() {
    const { line, original } = this;
    return line !== undefined && (original ? !sameLine(line, original) : line.text.trim() !== "");
  }

  /**
   * @param {Line} line
   * @param {Line} [original]
   */
  open(line, original) {
    this.#fill(line, original);
    this.#changed();
    this.focus();
  }

  close() {
    this.#element.hidden = true;
    this.#changed();
    byId("transcript", HTMLElement).focus({ preventScroll: true });
  }

  /** @param {boolean} isBusy */
  setBusy(isBusy) {
    this.#element.ariaBusy = String(isBusy);
    for (const field of [this.#start, this.#end, this.#text]) field.readOnly = isBusy;
  }

  /**
   * @param {string} message
   * @param {boolean} [canDrop] Whether to offer the edit again, without the labels that it would lose.
   */
  showComplaint(message, canDrop = false) {
    byId("line-error", HTMLElement).textContent = message;
    byId("line-drop", HTMLElement).hidden = !canDrop;
  }

  focus() {
    this.#text.focus();
  }

  /**
   * @param {Line} line
   * @param {Line} [original]
   */
  #fill({ speaker, start, end, text }, original) {
    this.original = original;
    this.#element.hidden = false;
    this.#speaker.value = speaker;
    this.#start.value = String(start / 1000);
    this.#end.value = String(end / 1000);
    this.#text.value = text;
    for (const id of ["line-join", "line-remove"]) byId(id, HTMLElement).hidden = !original;
    this.showComplaint("");
  }

  #changed() {
    keep(this.#key, this.isChanged ? { line: this.line, original: this.original } : null);
    this.#onChange();
  }
}
