// One open dialogue: ties the replay, the chat and the editor to each other and to the keyboard.

import { findExpressions } from "../../js/index.js";
import { Board } from "../board/board.js";
import { watchClickCount } from "../shared/clicks.js";
import { byId } from "../shared/elements.js";
import { Autosave } from "./autosave.js";
import { comparisonView } from "./comparison.js";
import { Editor } from "./editor.js";
import { Refusal, wordsOf } from "./failure.js";
import { drawGoal } from "./goal.js";
import { drawIdleInspector, drawInspector } from "./inspector.js";
import { KeptDraft } from "./kept-draft.js";
import { listenToKeys } from "./keys.js";
import { Player } from "./player.js";
import { Proposer } from "./proposals.js";
import { Replay } from "./replay.js";
import { lineOf } from "./speech/lines.js";
import { texts } from "./texts.js";
import { sidesOf, Transcript } from "./transcript.js";

/** @import { Language } from "../shared/language.js" */
/** @import { Label, Span } from "./labels.js" */
/** @import { Opened } from "./sources.js" */
/** @import { Utterance } from "./recording.js" */
/** @import { Speech } from "./speech/speech.js" */
/** @import { Texts } from "./texts.js" */

/** @typedef {{ time: number, speed: number, scrollTop: number }} Place Where the annotator is in the dialogue. */

/**
 * @typedef {object} Spoken What a dialogue with sound needs.
 * @property {Speech} speech
 * @property {() => Promise<void>} reopen Reads the dialogue again, into a new workspace.
 * @property {Place} [place] That of the workspace before.
 */

export class Workspace {
  #closing = new AbortController();
  #proposing = new AbortController();
  #isProposing = false;
  #isLocked = false;
  #isReopening = false;
  #switch = byId("proposing", HTMLInputElement);
  #comparison = byId("comparison", HTMLElement);
  #opened;
  #language;
  #fail;
  #spoken;
  #board;
  #player;
  #transcript;
  #editor;
  #proposer;
  #draft;
  autosave;

  /**
   * @param {Opened} opened
   * @param {Language} language
   * @param {(error: unknown) => void} fail Shows an error.
   * @param {Spoken} [spoken]
   */
  constructor(opened, language, fail, spoken) {
    const { recording, labels, store = () => Promise.reject(new Refusal((said) => said.nameFirst)) } = opened;
    const { signal } = this.#closing;
    this.#opened = opened;
    this.#language = language;
    this.#fail = fail;
    this.#spoken = spoken;
    const speech = spoken?.speech;
    this.#proposer = new Proposer(recording);
    this.#draft = new KeptDraft(opened);
    this.autosave = new Autosave(store, (refusal) => this.#showSaving(refusal));
    this.#editor = new Editor(labels, {
      changed: () => {
        this.#draft.write(this.#editor.draft);
        this.#draw();
      },
      moved: (label) => this.#look(label),
      canMean: (label, id) => recording.objectsFor(label).some((object) => object.id === id),
      stored: (labels, isNews) => {
        this.autosave.save(labels);
        if (isNews) this.#propose();
      },
    });
    const isRepeatedClick = watchClickCount(signal);
    this.#board = new Board(byId("board", HTMLElement), {
      language,
      onPick: (id, { additive }) => {
        if (id !== null && this.#canEdit && !isRepeatedClick()) this.#editor.pick(id, additive);
        // So that Enter accepts, rather than picking the piece again.
        if (!document.activeElement?.matches(":focus-visible")) this.#transcript.element.focus({ preventScroll: true });
      },
    });

    const replay = new Replay(recording, this.#board, () => this.#highlight(this.#editor.current));
    const actions = {
      select: (/** @type {Span} */ span) => this.#select(span),
      open: (/** @type {Span} */ span) => this.#canEdit && this.#editor.open(span),
      seek: (/** @type {number} */ t) => this.#player.seek(t),
      correct: speech?.corrector && ((/** @type {Utterance} */ utterance) => speech.correctLine(lineOf(utterance))),
    };
    this.#transcript = new Transcript(recording.utterances, replay.start, actions, signal);
    const sides = sidesOf(recording.utterances);
    const typing = (/** @type {string} */ side) =>
      recording.utterances.filter((_, index) => sides[index] === side).map(({ t, sent }) => ({ from: t, to: sent }));
    const lanes = { first: typing("first"), second: typing("second"), moves: replay.moves };
    /** @type {(t: number, follow: boolean) => void} */
    const showTime = (t, follow) => {
      this.#transcript.showTime(t, follow);
      speech?.showTime(t);
    };
    this.#player = new Player(replay, lanes, showTime, signal, speech?.sound);
    if (speech) this.#attach(speech);

    this.#listen(signal);
    drawGoal(recording.scene);
    this.#showComparison(false);
    const draft = this.#canEdit && this.#draft.read();
    if (draft) this.#editor.resume(draft);
    const place = spoken?.place;
    this.#propose().then(() => this.#editor.current ?? place ?? (signal.aborted || this.#editor.openNext()));
    this.#draw();
    if (!place) return;
    this.#player.seek(place.time);
    this.#player.speed = place.speed;
    this.#transcript.element.scrollTop = place.scrollTop;
  }

  /** @returns {Place} */
  get place() {
    return { time: this.#player.time, speed: this.#player.speed, scrollTop: this.#transcript.element.scrollTop };
  }

  /** @param {Language} language */
  setLanguage(language) {
    this.#language = language;
    this.#board.setLanguage(language);
    this.#spoken?.speech.corrector?.drawComplaint();
    this.#draw();
    this.#showComparison(!this.#comparison.hidden);
  }

  /**
   * While it is locked, the dialogue can only be watched.
   * @param {boolean} isLocked
   */
  setLocked(isLocked) {
    if (isLocked === this.#isLocked) return;
    this.#isLocked = isLocked;
    this.#draw();
    this.#showComparison(!this.#comparison.hidden);
  }

  close() {
    this.#closing.abort();
    this.#proposing.abort();
    this.#board.destroy();
  }

  get #canEdit() {
    const isHeld = this.#isLocked || this.#isReopening;
    return this.#opened.store !== undefined && !isHeld && this.autosave.state !== "refused";
  }

  /** @param {Speech} speech */
  #attach(speech) {
    const { recording } = this.#opened;
    speech.attach({
      recording,
      player: this.#player,
      utteranceInHand: () => {
        const { current } = this.#editor;
        return current && recording.timeOf(current) === this.#player.time ? current.utterance : undefined;
      },
      texts: () => texts[this.#language],
      reopen: (change) => this.#reopen(change),
      redraw: () => this.#draw(),
      fail: this.#fail,
    });
  }

  /**
   * No label changes meanwhile: it would be saved after the new workspace had read the others.
   * @param {() => unknown} [change] To the transcript.
   */
  async #reopen(change) {
    this.#isReopening = true;
    this.#draw();
    try {
      await this.autosave.idle;
      await change?.();
      if (!this.#closing.signal.aborted) await this.#spoken?.reopen().catch(this.#fail);
    } finally {
      this.#isReopening = false;
      this.#draw();
    }
  }

  /**
   * A correction of the transcript begins the labels' history anew, so it is next when that is used up.
   * @param {"undo" | "redo"} direction
   * @returns {{ travel(direction: "undo" | "redo"): unknown } | undefined}
   */
  #historyFor(direction) {
    const { canUndo, canRedo } = this.#editor.sheet;
    if (direction === "undo" ? canUndo : canRedo) return this.#canEdit ? this.#editor : undefined;
    const corrector = this.#spoken?.speech.corrector;
    return corrector?.canTravel(direction) ? corrector : undefined;
  }

  /** @param {AbortSignal} signal */
  #listen(signal) {
    const travel = (/** @type {"undo" | "redo"} */ direction) => this.#historyFor(direction)?.travel(direction);
    const clicks = {
      undo: () => travel("undo"),
      redo: () => travel("redo"),
      proposing: () => this.#propose(),
      "show-chat": () => this.#showComparison(false),
      "show-comparison": () => this.#showComparison(true),
    };
    for (const [id, act] of Object.entries(clicks)) byId(id, HTMLElement).addEventListener("click", act, { signal });
    /** @param {Label[]} labels */
    const takeFromOtherTab = (labels) => {
      this.#editor.replace(labels);
      this.#propose();
    };
    this.#opened.follow?.(takeFromOtherTab, signal);
    const { ids } = this.#opened.recording;
    const editor = () => (this.#canEdit ? this.#editor : undefined);
    listenToKeys({ player: this.#player, editor, travel, speech: this.#spoken?.speech, ids }, signal);
  }

  async #propose() {
    this.#proposing.abort();
    this.#proposing = new AbortController();
    const { signal } = this.#proposing;
    this.#isProposing = this.#switch.checked && this.#opened.store !== undefined;
    try {
      const proposals = this.#isProposing ? await this.#proposer.propose(this.#editor.sheet.labels, signal) : [];
      signal.throwIfAborted();
      this.#isProposing = false;
      this.#editor.setProposals(proposals);
    } catch (error) {
      if (signal.aborted) return;
      this.#isProposing = false;
      this.#fail(error);
    }
  }

  /** @param {Span} span */
  #select(span) {
    if (!this.#canEdit) return;
    const { recording } = this.#opened;
    const found = this.#switch.checked
      ? findExpressions(recording.textOf(span), { objects: recording.objectsFor(span) })
      : [];
    this.#editor.select(span, [...new Set(found.flatMap(({ tags }) => tags))]);
  }

  /** @param {Label} label */
  #look(label) {
    this.#player.seek(this.#opened.recording.timeOf(label));
    this.#transcript.reveal(label.utterance);
    this.#highlight(label);
  }

  /** @param {Label | undefined} label */
  #highlight(label) {
    const tone = label?.confirmed ? "good" : "accent";
    this.#board.highlight(
      this.#opened.recording.ids.map((id) => ({ id, label: id, tone, strength: label?.ids.includes(id) ? 1 : 0 })),
    );
  }

  #draw() {
    if (this.#closing.signal.aborted) return;
    const [editor, said, { recording }] = [this.#editor, texts[this.#language], this.#opened];
    const { visible } = editor;
    const open = visible.filter((label) => !label.confirmed).length;
    const current = this.#canEdit ? editor.current : undefined;
    this.#transcript.mark(visible, current);
    this.#highlight(current);
    if (current) drawInspector(editor, current, recording, said);
    else drawIdleInspector(this.#whyNotEditable(said) ?? this.#advice(said, open));
    const unplaced = { hidden: recording.unplaced === 0, textContent: said.unplaced(recording.unplaced) };
    Object.assign(byId("unplaced", HTMLElement), unplaced);
    byId("undo", HTMLButtonElement).disabled = !this.#historyFor("undo");
    byId("redo", HTMLButtonElement).disabled = !this.#historyFor("redo");
    const progress = byId("progress", HTMLElement);
    progress.textContent = said.progress(visible.length - open, open);
    progress.ariaBusy = String(this.#isProposing);
    this.#drawSaving();
    const { isLoading, failure } = this.#spoken?.speech.status ?? {};
    byId("sound-status", HTMLElement).textContent = failure
      ? wordsOf(failure, said)
      : isLoading
        ? said.loadingSound
        : "";
  }

  /**
   * @param {Texts} said
   * @param {number} open How many proposals are left.
   */
  #advice(said, open) {
    if (this.#spoken?.speech.corrector && this.#opened.recording.utterances.length === 0) return said.noTranscript;
    return open > 0 ? said.idle : said.idleSelect;
  }

  /** @param {Texts} said */
  #whyNotEditable(said) {
    if (this.#canEdit) return undefined;
    if (this.#isReopening) return said.saveStates.saving;
    if (this.autosave.state === "refused") return said.reload;
    return this.#opened.recording.scene.outcome === null && !this.#opened.store ? said.stillPlaying : said.nameFirst;
  }

  #drawSaving() {
    const [status, said, { state }] = [byId("saving", HTMLElement), texts[this.#language], this.autosave];
    const isInBrowser = state === "saved" && !this.#opened.compare;
    status.textContent = isInBrowser ? said.keptInBrowser : state ? said.saveStates[state] : "";
    status.dataset.state = state ?? "";
  }

  /** @param {Error} [refusal] */
  #showSaving(refusal) {
    this.#drawSaving();
    if (refusal) {
      this.#fail(refusal);
      this.#editor.open(undefined);
    }
    if (this.autosave.state !== "saved" || this.#isReopening) return;
    if (this.#opened.isOutdated?.()) this.#reopen();
    else if (!this.#comparison.hidden) this.#showComparison(true);
  }

  /** @param {boolean} isShown */
  async #showComparison(isShown) {
    const { compare, recording, annotator } = this.#opened;
    this.#comparison.hidden = !isShown;
    this.#transcript.element.hidden = isShown;
    byId("show-chat", HTMLElement).ariaPressed = String(!isShown);
    Object.assign(byId("show-comparison", HTMLElement), { ariaPressed: String(isShown), hidden: !compare });
    if (!isShown) this.#comparison.replaceChildren();
    const comparison = isShown && (await compare?.().catch(this.#fail));
    if (!comparison || this.#closing.signal.aborted) return;
    if (this.#opened.isOutdated?.()) return this.#reopen();
    const adopt = this.#canEdit
      ? (/** @type {Label} */ label) => this.#canEdit && this.#editor.adopt(label)
      : undefined;
    /** @param {Label} label */
    const look = (label) => {
      this.#editor.open(label);
      this.#look(label);
    };
    const view = comparisonView(comparison, recording, texts[this.#language], { annotator, look, adopt });
    this.#comparison.replaceChildren(...view);
  }
}
