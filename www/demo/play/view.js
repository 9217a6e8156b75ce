// The first view: its controls, and which game is being played on which puzzle.

import { messageOf } from "../../../js/errors.js";
import { button, byId, html } from "../../shared/elements.js";
import { onEnter } from "../../shared/enter.js";
import { fetchText, saveFile } from "../../shared/files.js";
import { notify, onFileChosen, part } from "../widgets.js";
import { FollowingGame } from "./following.js";
import { InstructingGame } from "./instructing.js";
import { loadVocabularies } from "./language/word-file.js";
import { MOST_CHARACTERS } from "./operator/hear.js";
import { puzzleAfter } from "./puzzles.js";
import { decodeScene, encodeScene, MOST_MEGABYTES, readScene, sceneOf } from "./scene-file.js";
import { Table } from "./table.js";
import { phrases, playTexts } from "./texts.js";

/** @import { Vocabulary } from "./language/word-file.js" */
/** @import { NamedPuzzle } from "./scene-file.js" */

export class PlayView {
  #input = byId("instruction", HTMLInputElement);
  #link = byId("link", HTMLInputElement);
  #vocabularies;
  #table;
  /** @type {InstructingGame | undefined} */
  #instructing;
  /** @type {FollowingGame | undefined} */
  #following;

  /** @param {Promise<void>} started The wasm. The words download meanwhile. */
  static async open(started) {
    const [vocabularies, puzzle] = await Promise.all([loadVocabularies(fetchText), started.then(() => puzzleAfter())]);
    return new PlayView(vocabularies, puzzle);
  }

  /**
   * @param {Vocabulary[]} vocabularies
   * @param {NamedPuzzle} puzzle
   */
  constructor(vocabularies, puzzle) {
    this.#vocabularies = vocabularies;
    this.#table = this.#begin(puzzle, false);
    this.#input.maxLength = MOST_CHARACTERS;
    this.#input.value ||= phrases().examples[0];
    this.#input.addEventListener("input", () => this.#instructing?.preview(this.#input.value));
    // The example that the page opens with gives way to the first key.
    this.#input.addEventListener("focus", () => this.#isExample && this.#input.select());
    onEnter(this.#input, () => this.#say(this.#input.value));
    const clicks = {
      send: () => this.#say(this.#input.value),
      "you-instruct": () => this.#takeRole(false),
      "computer-instructs": () => this.#takeRole(true),
      "undo-move": () => this.#instructing?.undo(),
      hint: () => (this.#instructing ?? this.#following)?.hint(),
      "next-puzzle": () => this.#next(),
      share: () => this.#share(),
      "save-scene": () => saveFile("kosoado.scene.json", `${JSON.stringify(sceneOf(this.#table.puzzle))}\n`),
    };
    for (const [id, onClick] of Object.entries(clicks)) part(id).addEventListener("click", onClick);
    onFileChosen("open-scene", "scene-file", (file) => this.#openFile(file));
    addEventListener("hashchange", () => this.#openLink());
    this.translate();
    this.#openLink();
  }

  translate() {
    const chips = phrases().examples.map((text) => button({ class: "chip" }, () => this.#say(text), text));
    part("instructions").replaceChildren(...chips);
    const entries = phrases().phrasebook.flatMap(([kind, text]) => [html("dt", {}, kind), html("dd", {}, text)]);
    part("phrasebook").replaceChildren(...entries);
    if (this.#isExample) this.#input.value = phrases().examples[0];
    this.#table.translate();
    this.#instructing?.preview(this.#input.value);
    this.#notify("");
  }

  get #isExample() {
    return Object.values(playTexts).some(({ examples }) => examples[0] === this.#input.value);
  }

  /** @param {string} text */
  #say(text) {
    if (!text.trim()) return this.#input.focus();
    this.#input.value = "";
    this.#notify("");
    this.#instructing?.say(text);
  }

  /**
   * @param {NamedPuzzle} puzzle
   * @param {boolean} computerInstructs
   */
  #begin(puzzle, computerInstructs) {
    const table = new Table(puzzle, {
      onPick: (id, { point }) => this.#instructing?.pick(id ? [id] : [], point),
      onPoint: (id, point) => this.#instructing?.follow(id, point),
      onEvent: (event) =>
        event.type === "operation" && event.action === "release" && this.#following?.released(event.ids[0]),
    });
    this.#instructing = computerInstructs
      ? undefined
      : new InstructingGame(table, this.#vocabularies, () => this.#next());
    this.#following = computerInstructs ? new FollowingGame(table) : undefined;
    part("you-instruct").ariaPressed = `${!computerInstructs}`;
    part("computer-instructs").ariaPressed = `${computerInstructs}`;
    return table;
  }

  /** @param {NamedPuzzle} puzzle */
  #replace(puzzle, computerInstructs = Boolean(this.#following)) {
    this.#table.board.destroy();
    this.#table = this.#begin(puzzle, computerInstructs);
    this.#input.value = "";
    this.#notify("");
  }

  /** A goal that has been seen is no secret, so the computer begins with the next. @param {boolean} computerInstructs */
  #takeRole(computerInstructs) {
    if (computerInstructs === Boolean(this.#following)) return;
    if (computerInstructs) return this.#next(true);
    this.#replace(this.#table.puzzle, false);
    this.#scrollToTop();
  }

  /** On a phone the buttons are a screen below where a game begins. */
  #scrollToTop() {
    (this.#following ? part("reply") : this.#input).scrollIntoView({ block: "nearest" });
  }

  /** @param {boolean} [computerInstructs] */
  async #next(computerInstructs) {
    try {
      this.#replace(await puzzleAfter(this.#table.stage.name ?? "own"), computerInstructs);
      this.#scrollToTop();
    } catch (error) {
      this.#notify(messageOf(error), true);
    }
  }

  async #share() {
    const address = new URL(location.href);
    address.hash = `scene=${encodeScene(this.#table.puzzle)}`;
    // Only a secure page has a clipboard, and the browser may refuse it.
    const isCopied = await navigator.clipboard?.writeText(address.href).then(
      () => true,
      () => false,
    );
    this.#notify(isCopied ? phrases().copied : phrases().copyIt);
    Object.assign(this.#link, { value: address.href, hidden: false }).select();
  }

  #openLink() {
    const field = new URLSearchParams(location.hash.slice(1)).get("scene");
    if (field !== null) this.#open(phrases().theLink, field.length, async () => decodeScene(field));
  }

  /** @param {File} file */
  #openFile(file) {
    this.#open(file.name, file.size, () => file.text());
  }

  /**
   * A scene that is refused leaves the game as it was.
   * @param {string} name
   * @param {number} bytes
   * @param {() => Promise<string>} read
   */
  async #open(name, bytes, read) {
    try {
      if (bytes > MOST_MEGABYTES * 1e6) throw new Error(phrases().tooLarge(`${MOST_MEGABYTES}`));
      this.#replace(readScene(await read(), this.#table.puzzle, phrases()), false);
      this.#notify(phrases().opened(name));
    } catch (error) {
      this.#notify(phrases().cannotOpen(name, messageOf(error)), true);
    }
  }

  /** @param {string} message */
  #notify(message, isError = false) {
    this.#link.hidden = true;
    notify("play-notice", message, isError);
    if (message) part("play-notice").scrollIntoView({ block: "nearest" });
  }
}
