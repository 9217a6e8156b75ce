// The first view: its controls, and which game is being played on which puzzle.

import { messageOf } from "../../../js/errors.js";
import { Actions, load } from "../../../js/index.js";
import { button, byId, html } from "../../shared/elements.js";
import { onEnter } from "../../shared/enter.js";
import { fetchText, saveFile } from "../../shared/files.js";
import { notify, onFileChosen, part } from "../widgets.js";
import { FollowingGame } from "./following.js";
import { InstructingGame } from "./instructing.js";
import { keepGame, recallGame } from "./kept-game.js";
import { LEXICON, MOST_CHARACTERS, Operator } from "./operator.js";
import { puzzleAfter } from "./puzzles.js";
import { decodeScene, encodeScene, MOST_MEGABYTES, readScene, sceneOf } from "./scene-file.js";
import { Table } from "./table.js";
import { phrases, playTexts } from "./texts.js";
import { Microphone } from "./voice/microphone.js";

/** @import { Past } from "./instructing.js" */
/** @import { NamedPuzzle, StoredPuzzle } from "./scene-file.js" */

export class PlayView {
  #input = byId("instruction", HTMLInputElement);
  #link = byId("link", HTMLInputElement);
  #microphone = new Microphone((recognised) => this.#saySpoken(recognised));
  #operator;
  #table;
  /** @type {InstructingGame | undefined} */
  #instructing;
  /** @type {FollowingGame | undefined} */
  #following;

  /** @param {Promise<void>} started The wasm. What reads instructions downloads meanwhile. */
  static async open(started) {
    const opening = started.then(() => puzzleAfter());
    const [lexicon, puzzle] = await Promise.all([fetchText(LEXICON), opening, load("understand")]);
    return new PlayView(new Operator(Actions.fromLexicon(lexicon)), puzzle);
  }

  /**
   * @param {Operator} operator
   * @param {NamedPuzzle} puzzle
   */
  constructor(operator, puzzle) {
    this.#operator = operator;
    this.#table = this.#begin(puzzle, false);
    this.#input.maxLength = MOST_CHARACTERS;
    this.#input.value ||= phrases().examples[0];
    this.#resume();
    this.#input.addEventListener("input", () => this.#instructing?.preview(this.#input.value));
    // The example that the page opens with gives way to the first key.
    this.#input.addEventListener("focus", () => this.#isExample && this.#input.select());
    onEnter(this.#input, () => this.#send());
    const clicks = {
      send: () => this.#send(),
      "you-instruct": () => this.#takeRole(false),
      "computer-instructs": () => this.#takeRole(true),
      "undo-move": () => this.#instructing?.undo(),
      hint: () => (this.#instructing ?? this.#following)?.hint(),
      "next-puzzle": () => this.#next(),
      share: () => this.#share(),
      "save-scene": () => saveFile("kosoado.scene.json", `${JSON.stringify(sceneOf(this.#stored))}\n`),
    };
    for (const [id, onClick] of Object.entries(clicks)) part(id).addEventListener("click", onClick);
    onFileChosen("open-scene", "scene-file", (file) => this.#openFile(file));
    addEventListener("hashchange", () => this.#openLink());
    // A phone may discard a hidden tab without `pagehide`.
    document.addEventListener("visibilitychange", () => this.#keep());
    addEventListener("pagehide", () => this.#keep());
    this.translate();
    this.#openLink();
  }

  translate() {
    this.#microphone.turnOff();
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

  /** @returns {StoredPuzzle} */
  get #stored() {
    return this.#following ? { ...this.#table.puzzle, secret: true } : this.#table.puzzle;
  }

  #keep() {
    keepGame({ scene: sceneOf(this.#stored), past: this.#instructing?.past, draft: this.#input.value });
  }

  #resume() {
    const kept = recallGame();
    if (!kept) return;
    try {
      const { secret = false, ...puzzle } = readScene(JSON.stringify(kept.scene), this.#table.puzzle, phrases());
      this.#replace(puzzle, secret, kept.past);
      this.#input.value = kept.draft;
    } catch {
      // What another version of the page kept cannot be mended here, and the first puzzle is ready.
    }
  }

  /** Words that were not understood stay in the box, to be mended or typed over. */
  #send() {
    const text = this.#input.value;
    if (!text.trim()) return this.#input.focus();
    if (this.#say(text)) return;
    this.#input.value = text;
    this.#input.select();
  }

  /** @param {string} text */
  #say(text) {
    this.#input.value = "";
    this.#notify("");
    return this.#instructing?.say(text);
  }

  /** @param {import("./voice/timings.js").Recognised} recognised */
  #saySpoken(recognised) {
    if (this.#isExample) this.#input.value = "";
    this.#notify("");
    this.#instructing?.preview(this.#input.value);
    this.#instructing?.saySpoken(recognised);
  }

  /**
   * @param {NamedPuzzle} puzzle
   * @param {boolean} computerInstructs
   * @param {Past} [past]
   */
  #begin(puzzle, computerInstructs, past) {
    const table = new Table(puzzle, {
      onPick: (id, { point }) => this.#instructing?.pick(id ? [id] : [], point),
      onPoint: (id, point) => this.#instructing?.follow(id, point),
      onEvent: (event) =>
        event.type === "operation" && event.action === "release" && this.#following?.released(event.ids[0]),
    });
    this.#instructing = computerInstructs
      ? undefined
      : new InstructingGame(table, this.#operator, () => this.#next(), past);
    this.#following = computerInstructs ? new FollowingGame(table) : undefined;
    if (computerInstructs) this.#microphone.turnOff();
    part("you-instruct").ariaPressed = `${!computerInstructs}`;
    part("computer-instructs").ariaPressed = `${computerInstructs}`;
    return table;
  }

  /**
   * @param {NamedPuzzle} puzzle
   * @param {boolean} [computerInstructs]
   * @param {Past} [past]
   */
  #replace(puzzle, computerInstructs = Boolean(this.#following), past = undefined) {
    this.#table.board.destroy();
    this.#table = this.#begin(puzzle, computerInstructs, past);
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
    address.hash = `scene=${encodeScene(this.#stored)}`;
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
    if (field === null) return;
    // Or a reload or Back would open the link again, over the moves made since.
    history.replaceState(history.state, "", "#play");
    this.#open(phrases().theLink, field.length, async () => decodeScene(field));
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
      const { secret = false, ...puzzle } = readScene(await read(), this.#table.puzzle, phrases());
      this.#replace(puzzle, secret);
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
