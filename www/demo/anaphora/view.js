// The second view: text goes to the Worker, and what comes back is drawn.

import { button, byId } from "../../shared/elements.js";
import { language, words } from "../texts.js";
import { onFileChosen, part } from "../widgets.js";
import { Analyst } from "./analyst.js";
import { gapDetails } from "./details.js";
import { filledText } from "./filled.js";
import { NO_PASSAGE, passageOf } from "./gaps.js";
import { treeDrawing } from "./tree.js";

/** @import { Job, Reply } from "./worker.js" */

/** @typedef {{ text: string, name?: string }} Source Plain text or a tree; `name` is its file's. */

/** In the order of their names in the texts. */
const PASSAGES = [
  "昨日、新しいカメラを買いました。とても軽いので、毎日持ち歩いています。ぜひ使ってみてください。",
  "太郎は駅前の店でケーキを買った。家に帰ると、すぐに冷蔵庫に入れた。",
  "夏目漱石は、明治時代の小説家である。イギリスに留学し、帰国後は大学で英文学を教えた。",
  "首相は訪米して、両国の外交を推進する方針を明らかにした。",
];
/** In characters: what each model reads in a few seconds. */
const LONGEST_TEXT = { anaphora: 50_000, "anaphora-large": 5_000, "anaphora-paper": 50_000 };
const MEGABYTE = 1_000_000;
const LARGEST_FILE = 20 * MEGABYTE;
const ENCODINGS = ["UTF-8", "Shift_JIS", "EUC-JP", "UTF-16"];

export class AnaphoraView {
  #textArea = byId("text", HTMLTextAreaElement);
  #model = byId("anaphora-model", HTMLSelectElement);

  #analyst = new Analyst((reply) => this.#receive(reply));
  /**
   * What is analysed: the box's text, or an opened file until the box is edited.
   * @type {Source}
   */
  #source = { text: "" };
  #passage = NO_PASSAGE;
  #selected = 0;

  constructor() {
    const view = /** @type {HTMLElement} */ (this.#textArea.closest(".omissions"));
    this.#textArea.addEventListener("input", () => this.#analyse({ text: this.#textArea.value }));
    this.#model.addEventListener("change", () => this.#analyse(this.#source));

    view.addEventListener("click", ({ target }) => target instanceof HTMLElement && this.#select(target));
    onFileChosen("open-text", "text-file", (file) => this.#open(file));
    this.#acceptDrops(view);
    this.translate();
    this.#type(this.#textArea.value || PASSAGES[0]);
  }

  translate() {
    const chip = (/** @type {string} */ text, /** @type {number} */ index) =>
      button({ class: "chip" }, () => this.#type(text), words().passages[index]);
    part("passages").replaceChildren(...PASSAGES.map(chip));
    this.#draw();
  }

  /** @param {string} text */
  #type(text) {
    this.#textArea.value = text;
    this.#analyse({ text });
  }

  /** @param {Source} source */
  #analyse(source) {
    if (source !== this.#source) this.#selected = 0;
    this.#source = source;
    part("filled").ariaBusy = "true";
    this.#analyst.ask({ text: source.text, ...this.#choice() });
  }

  #choice() {
    const model = /** @type {Job["model"]} */ (this.#model.value);
    return { model, longest: LONGEST_TEXT[model] };
  }

  /**
   * Anywhere on the page, while this view shows: a file that missed would replace the page.
   * @param {HTMLElement} view
   */
  #acceptDrops(view) {
    for (const type of /** @type {const} */ (["dragover", "dragleave", "drop"])) {
      addEventListener(type, (event) => {
        if (!view.offsetParent || !event.dataTransfer?.types.includes("Files")) return;
        event.preventDefault();
        view.classList.toggle("dropping", type === "dragover");
        const [file] = event.dataTransfer.files;
        if (type === "drop" && file) this.#open(file);
      });
    }
  }

  /** @param {File} file */
  async #open(file, encoding = ENCODINGS[0]) {
    if (file.size > LARGEST_FILE) return this.#complain(words().tooLarge(`${LARGEST_FILE / MEGABYTE}`));
    let text;
    try {
      text = new TextDecoder(encoding, { fatal: true }).decode(await file.arrayBuffer());
    } catch {
      const others = ENCODINGS.filter((other) => other !== encoding);
      const retries = others.map((other) => button({}, () => this.#open(file, other), words().readAs(other)));
      return this.#complain(words().wrongEncoding(file.name, encoding), ...retries);
    }
    this.#analyse({ text, name: file.name });
  }

  /** @param {Reply} reply */
  #receive(reply) {
    part("download").hidden = !("progress" in reply);
    if ("progress" in reply) return this.#showProgress(reply.progress);
    part("filled").ariaBusy = "false";
    if ("error" in reply) this.#showError(reply.error);
    else this.#complain();
    this.#passage = "analysis" in reply ? passageOf(reply.analysis) : NO_PASSAGE;
    if (this.#source.name && "analysis" in reply) this.#textArea.value = this.#passage.text;
    this.#draw();
  }

  /** @param {import("../../../js/index.js").Progress} progress */
  #showProgress({ loaded, total }) {
    const sizes = (total ? [loaded, total] : [loaded]).map((bytes) => (bytes / MEGABYTE).toFixed(1));
    part("download-text").textContent = words().downloading(sizes.join(" / "));
    if (total) byId("download-bar", HTMLProgressElement).value = loaded / total;
    else part("download-bar").removeAttribute("value");
  }

  /** @param {{ code?: string, message: string }} error */
  #showError({ code, message }) {
    const retry = button({}, () => this.#analyse(this.#source), words().retry);
    if (code === "too_long") this.#complain(words().tooLong(this.#choice().longest.toLocaleString(language())));
    else if (code === "worker_failed") this.#complain(words().workerFailed, retry);
    else if (code === "fetch_failed") this.#complain(message, retry);
    else this.#complain(this.#source.name ? `${this.#source.name}: ${message}` : message);
  }

  /** @param {(Node | string)[]} parts */
  #complain(...parts) {
    part("text-error").replaceChildren(...parts);
  }

  /** @param {HTMLElement} target */
  #select(target) {
    const { gap } = target.dataset;
    if (gap === undefined) return;
    const holder = target.closest("[id]");
    this.#selected = Number(gap);
    this.#draw();
    /** @type {HTMLElement | null | undefined} */ (holder?.querySelector(`[data-gap="${gap}"]`))?.focus();
  }

  #draw() {
    const passage = this.#passage;
    const selected = passage.gaps[this.#selected] ?? passage.gaps[0];
    part("summary").textContent = passage.text.trim() ? words().gapCount(`${passage.gaps.length}`) : "";
    part("filled").replaceChildren(filledText(passage, selected));
    part("tree").replaceChildren(...treeDrawing(passage, selected));
    part("details").replaceChildren(...(selected ? gapDetails(selected) : []));
    part("details").hidden = !selected;
    this.#revealSelected(part("tree"));
  }

  /**
   * Scrolls the tree alone, never the page.
   * @param {HTMLElement} tree
   */
  #revealSelected(tree) {
    const top = /** @type {HTMLElement | null} */ (tree.querySelector('[aria-pressed="true"]'))?.offsetTop ?? 0;
    const isInSight = top >= tree.scrollTop && top < tree.scrollTop + tree.clientHeight * 0.9;
    if (!isInSight) tree.scrollTop = top - tree.clientHeight / 2;
  }
}
