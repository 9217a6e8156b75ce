// Correcting a transcript: sends what the form's commands ask for, and keeps the edits for undo.

import { Refusal, wordsOf } from "../failure.js";
import { LineForm } from "./line-form.js";
import { inverseOf, joined, lineOf, linesOverlap, sameLine, split, tidied } from "./lines.js";

/** @import { Texts } from "../texts.js" */
/** @import { Command } from "./line-form.js" */
/** @import { Edit, Line } from "./lines.js" */
/** @import { Host, SoundSource } from "./speech.js" */

export class Corrector {
  form;
  #source;
  #host;
  /** @type {Record<"undo" | "redo", Edit[]>} */
  #history = { undo: [], redo: [] };
  #isBusy = false;
  /**
   * Why the last command was not carried out. `costly` is its edit, if that would lose labels.
   * @type {{ words: (texts: Texts) => string, costly?: Edit } | undefined}
   */
  #complaint;

  /**
   * @param {SoundSource} source
   * @param {() => Host} host Another after each edit.
   * @param {() => void} onFormChange
   * @param {AbortSignal} signal
   */
  constructor(source, host, onFormChange, signal) {
    this.#source = source;
    this.#host = host;
    const change = () => {
      this.#complaint = undefined;
      this.drawComplaint();
      onFormChange();
    };
    this.form = new LineForm(source.id, source.speakers, { command: (name) => this.#do(name), change }, signal);
  }

  get #lines() {
    return this.#host().recording.utterances.map(lineOf);
  }

  /**
   * Puts a stored line or a new one into the form, unless that would lose what was typed.
   * @param {Line} line
   */
  open(line) {
    if (this.#isBusy) return;
    if (this.form.isChanged) return this.#complain((said) => said.line.saveFirst);
    this.form.open(line, line.text ? line : undefined);
  }

  /** @param {"undo" | "redo"} direction */
  canTravel(direction) {
    return this.#history[direction].length > 0 && !this.#isBusy && !this.form.line;
  }

  /** @param {"undo" | "redo"} direction */
  async travel(direction) {
    if (!this.canTravel(direction)) return;
    const [edit] = this.#history[direction].slice(-1);
    /** @param {Edit} inverse */
    const record = (inverse) => {
      this.#history[direction].pop();
      this.#history[direction === "undo" ? "redo" : "undo"].push(inverse);
    };
    await this.#send(edit, record).catch((error) => this.#host().fail(error));
  }

  drawComplaint() {
    const { words, costly } = this.#complaint ?? {};
    this.form.showComplaint(words?.(this.#host().texts()) ?? "", costly !== undefined);
  }

  /**
   * @param {(texts: Texts) => string} words
   * @param {Edit} [costly]
   */
  #complain(words, costly) {
    this.#complaint = { words, costly };
    this.drawComplaint();
    this.form.focus();
  }

  /** @param {Command} command */
  async #do(command) {
    const { line: typed, original, caret } = this.form;
    if (!typed || this.#isBusy) return;
    if (command === "cancel") return this.form.close();
    const { player, recording } = this.#host();
    const costly = this.#complaint?.costly;
    const line = tidied(typed);
    const remove = original ? [original] : [];
    if (command === "remove") return this.#apply({ remove, add: [] });
    if (command === "drop") return costly && this.#apply({ ...costly, dropLabels: true });
    // A recogniser may have ended the last line after the sound.
    const last = Math.max(this.#source.duration, original?.end ?? 0);
    const isInSound = line.start >= 0 && line.start < line.end && line.end <= last;
    if (!isInSound) return this.#complain((said) => said.line.badTimes(last / 1000));
    if (command === "hear") return player.playBetween(line.start, line.end);
    if (!line.text) return this.#complain((said) => said.line.noText);
    if (command === "split") {
      const stored = recording.utterances.find((utterance) => original && sameLine(lineOf(utterance), original));
      const add = split(typed, caret, stored);
      return add.every(({ text }) => text)
        ? this.#apply({ remove, add })
        : this.#complain((said) => said.line.splitWhere);
    }
    if (command === "join") {
      const next = this.#lines.find(({ speaker, start }) => speaker === original?.speaker && start > original.start);
      if (!next) return this.#complain((said) => said.line.nothingToJoin);
      return this.#apply({ remove: [...remove, next], add: [joined(line, next)] });
    }
    if (!this.form.isChanged) this.form.close();
    else if (!(await this.#apply({ remove, add: [line] }))) return;
    if (command !== "save") this.#openBeside(line, command === "next" ? 1 : -1);
  }

  /**
   * @param {Line} line
   * @param {1 | -1} direction
   */
  #openBeside(line, direction) {
    const lines = this.#lines;
    const next = lines[lines.findIndex((other) => linesOverlap(other, line)) + direction];
    if (!next) return;
    this.open(next);
    this.#host().player.playBetween(next.start, next.end);
  }

  /**
   * Returns whether the form's edit was made. If not, the form stays and says why.
   * @param {Edit} edit
   */
  async #apply(edit) {
    /** @param {Edit} inverse */
    const record = (inverse) => {
      this.#history = { undo: [...this.#history.undo, inverse], redo: [] };
      this.form.close();
    };
    try {
      await this.#send(edit, record);
      return true;
    } catch (error) {
      const code = error instanceof Refusal ? error.code : undefined;
      if (code === "chat_changed") await this.#rebase();
      else this.#complain((said) => wordsOf(error, said), code === "labels_lost" ? edit : undefined);
      return false;
    }
  }

  /** Someone else has corrected the line. What was typed stays, now as a correction of theirs. */
  async #rebase() {
    await this.#host().reopen();
    const { line, original } = this.form;
    if (!line) return;
    const theirs = this.#lines.find((other) => linesOverlap(other, original ?? line));
    this.form.open(line, theirs);
    this.#complain((said) => said.line.changedElsewhere(theirs?.text ?? ""));
  }

  /**
   * @param {Edit} edit
   * @param {(inverse: Edit) => void} onDone
   */
  async #send(edit, onDone) {
    const setBusy = (/** @type {boolean} */ isBusy) => {
      this.#isBusy = isBusy;
      this.form.setBusy(isBusy);
    };
    setBusy(true);
    try {
      const before = this.#lines;
      await this.#host().reopen(() => this.#source.correct?.(edit));
      onDone(inverseOf(edit, before, this.#lines));
    } finally {
      setBusy(false);
      this.#host().redraw();
    }
  }
}
