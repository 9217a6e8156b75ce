// The second view: text goes to the Worker, and what comes back is drawn.

import { button, byId } from "../../shared/elements.js";
import { saveFile } from "../../shared/files.js";
import { language, words } from "../texts.js";
import { onFileChosen, part } from "../widgets.js";
import { Analyst } from "./analyst.js";
import { answerDetails } from "./details.js";
import { filledText } from "./filled.js";
import { NO_PASSAGE, passageOf } from "./passage.js";
import { treeDrawing } from "./tree.js";

/** @import { Failure, Job } from "./worker.js" */

/** @typedef {{ text: string, name?: string }} Source Plain text or a tree; `name` is its file's. */

/** In the order of their names in the texts. */
const PASSAGES = [
  "田中：資料は作りましたか？\n佐藤：はい、昨日作りました。\n田中：部長に送りましたか？\n佐藤：いいえ、これから送ります。",
  "山田太郎は駅前の店でケーキを買った。彼はそれを冷蔵庫に入れた。夜になると、一人で食べた。",
  "1\n00:00:01,000 --> 00:00:03,000\n新しい自転車を買ったよ。\n\n2\n00:00:03,500 --> 00:00:05,000\nどこで買ったの？\n",
  "昨日、新しいカメラを買いました。とても軽いので、毎日持ち歩いています。ぜひ使ってみてください。",
  "夏目漱石は、明治時代の小説家である。イギリスに留学し、帰国後は大学で英文学を教えた。",
  "首相は訪米して、両国の外交を推進する方針を明らかにした。来月は欧州を訪問する。",
];
/** In characters: what each model reads in a few seconds. */
const LONGEST_TEXT = { anaphora: 50_000, "anaphora-large": 20_000, "anaphora-paper": 50_000 };
const ENCODINGS = ["UTF-8", "Shift_JIS", "EUC-JP", "UTF-16LE", "UTF-16BE"];
const MEGABYTE = 1_000_000;
const LARGEST_FILE = 20 * MEGABYTE;

export class AnaphoraView {
  #textArea = byId("text", HTMLTextAreaElement);
  #model = byId("anaphora-model", HTMLSelectElement);
  #options = {
    all: byId("fill-all", HTMLInputElement),
    pronouns: byId("fill-pronouns", HTMLInputElement),
    brackets: byId("fill-brackets", HTMLInputElement),
  };

  #analyst = new Analyst((news) => this.#receive(news));
  /**
   * What is analysed: the box's text, or an opened file until the box is edited.
   * @type {Source}
   */
  #source = { text: "" };
  /** The source of the passage. A file that cannot be analysed leaves it as it is. */
  #shown = this.#source;
  #passage = NO_PASSAGE;
  #selected = 0;

  constructor() {
    const view = /** @type {HTMLElement} */ (this.#textArea.closest(".omissions"));
    this.#textArea.addEventListener("input", () => this.#analyse({ text: this.#textArea.value }));
    for (const control of [this.#model, ...Object.values(this.#options)]) {
      control.addEventListener("change", () => this.#analyse(this.#source));
    }
    part("copy-filled").addEventListener("click", () => this.#copy());
    part("save-filled").addEventListener("click", () => this.#save());

    view.addEventListener("click", ({ target }) => target instanceof Element && this.#select(target));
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
    const { all, pronouns, brackets } = this.#options;
    const options = { all: all.checked, pronouns: pronouns.checked, brackets: brackets.checked };
    return { model, longest: LONGEST_TEXT[model], options };
  }

  async #copy() {
    try {
      await navigator.clipboard.writeText(this.#passage.filled);
      part("summary").textContent = words().filledCopied;
    } catch {
      this.#complain(words().notCopied);
    }
  }

  /** Subtitles keep their extension. The text of a file of trees is plain. */
  #save() {
    const { name = "text.txt", text } = this.#shown;
    const [, stem, extension = ".txt"] = /^(.+?)(\.\w+)?$/s.exec(name) ?? [];
    saveFile(`${stem}.filled${text === this.#passage.text ? extension : ".txt"}`, this.#passage.filled, "text/plain");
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
  async #open(file, encoding = "UTF-8") {
    if (file.size > LARGEST_FILE) return this.#complain(words().tooLarge(`${LARGEST_FILE / MEGABYTE}`));
    const bytes = await file.arrayBuffer().catch(() => undefined);
    if (!bytes) return this.#complain(words().unreadable(file.name));
    let text;
    try {
      text = new TextDecoder(encoding, { fatal: true }).decode(bytes);
    } catch {
      const others = ENCODINGS.filter((other) => other !== encoding);
      const retries = others.map((other) => button({}, () => this.#open(file, other), words().readAs(other)));
      return this.#complain(words().wrongEncoding(file.name, encoding), ...retries);
    }
    this.#analyse({ text, name: file.name });
  }

  /** @param {import("./analyst.js").News} news */
  #receive(news) {
    if ("stalled" in news) return this.#complain(words().stalled, ...this.#waysOut());
    this.#complain();
    part("download").hidden = !("progress" in news && news.progress);
    if ("progress" in news) return news.progress && this.#showProgress(news.progress);
    part("filled").ariaBusy = "false";
    const passage = "analysis" in news ? passageOf(news.analysis) : NO_PASSAGE;
    const { name } = this.#source;
    if ("error" in news) this.#showError(news.error);
    else if (name && passage.phrases.length === 0) {
      this.#complain(words().emptyFile(name));
      this.#source = this.#shown;
    }
    if (name && passage.phrases.length === 0) return;
    if (name) this.#textArea.value = passage.text;
    [this.#shown, this.#passage] = [this.#source, passage];
    this.#draw();
  }

  /** @param {import("../../../js/index.js").Progress} progress */
  #showProgress({ loaded, total }) {
    const sizes = (total ? [loaded, total] : [loaded]).map((bytes) => (bytes / MEGABYTE).toFixed(1));
    part("download-text").textContent = words().downloading(sizes.join(" / "));
    if (total) byId("download-bar", HTMLProgressElement).value = loaded / total;
    else part("download-bar").removeAttribute("value");
  }

  /** @param {Failure} error */
  #showError({ code, message }) {
    if (code === "too_long") this.#complain(words().tooLong(this.#choice().longest.toLocaleString(language())));
    else if (code === "worker_failed") this.#complain(words().workerFailed, ...this.#waysOut());
    else if (code === "download_failed") this.#complain(words().downloadFailed, ...this.#waysOut());
    else this.#complain(words().notAnalysed(this.#source.name ?? words().textLabel, message));
  }

  /** Buttons that begin anew after a download has gone wrong. */
  #waysOut() {
    const restart = (/** @type {string} */ model) => () => {
      this.#model.value = model;
      this.#analyst.stop();
      this.#analyse(this.#source);
    };
    const retry = button({}, restart(this.#model.value), words().retry);
    return this.#model.value === "anaphora" ? [retry] : [retry, button({}, restart("anaphora"), words().useDefault)];
  }

  /** @param {(Node | string)[]} parts */
  #complain(...parts) {
    part("text-error").replaceChildren(...parts);
  }

  /** @param {Element} target */
  #select(target) {
    const answer = target.closest("[data-answer]")?.getAttribute("data-answer");
    if (!answer) return;
    const holder = target.closest("[id]");
    this.#selected = Number(answer);
    this.#draw();
    /** @type {HTMLElement | null | undefined} */ (holder?.querySelector(`[data-answer="${answer}"]`))?.focus();
  }

  #draw() {
    const passage = this.#passage;
    const selected = passage.answers[this.#selected] ?? passage.answers[0];
    const gaps = passage.answers.filter((answer) => "argument" in answer).length;
    const hasText = passage.phrases.length > 0;
    part("summary").textContent = hasText ? words().answerCount(gaps, passage.answers.length - gaps) : "";
    for (const id of ["copy-filled", "save-filled"]) byId(id, HTMLButtonElement).disabled = !hasText;
    part("filled").replaceChildren(filledText(passage, selected, this.#options.pronouns.checked));
    part("filled").classList.toggle("bare", !this.#options.brackets.checked);
    part("tree").replaceChildren(...treeDrawing(passage, selected));
    part("details").replaceChildren(...(selected ? answerDetails(selected) : []));
    part("details").hidden = !selected;
    this.#revealSelected(part("tree"));
  }

  /**
   * Scrolls the tree alone, never the page.
   * @param {HTMLElement} tree
   */
  #revealSelected(tree) {
    const top =
      /** @type {HTMLElement | null} */ (tree.querySelector('[aria-pressed="true"], .chosen'))?.offsetTop ?? 0;
    const isInSight = top >= tree.scrollTop && top < tree.scrollTop + tree.clientHeight * 0.9;
    if (!isInSight) tree.scrollTop = top - tree.clientHeight / 2;
  }
}
