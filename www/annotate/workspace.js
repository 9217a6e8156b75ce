// One open dialogue: ties the replay, the chat and the editor to each other and to the keyboard.

import { findExpressions } from "../../js/index.js";
import { Board } from "../board/board.js";
import { watchClickCount } from "../shared/clicks.js";
import { byId, html, pointsOf, svg } from "../shared/elements.js";
import { Autosave } from "./autosave.js";
import { comparisonView } from "./comparison.js";
import { Editor } from "./editor.js";
import { Refusal } from "./failure.js";
import { drawIdleInspector, drawInspector } from "./inspector.js";
import { KeptDraft } from "./kept-draft.js";
import { listenToKeys } from "./keys.js";
import { Player } from "./player.js";
import { Proposer } from "./proposals.js";
import { boundsOf, Replay } from "./replay.js";
import { texts } from "./texts.js";
import { sidesOf, Transcript } from "./transcript.js";

/** @import { Language } from "../shared/language.js" */
/** @import { Label, Span } from "./labels.js" */
/** @import { Opened } from "./sources.js" */
/** @import { Texts } from "./texts.js" */

export class Workspace {
  #closing = new AbortController();
  #proposing = new AbortController();
  #isProposing = false;
  #isLocked = false;
  #switch = byId("proposing", HTMLInputElement);
  #comparison = byId("comparison", HTMLElement);
  #opened;
  #language;
  #fail;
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
   */
  constructor(opened, language, fail) {
    const { recording, labels, store = () => Promise.reject(new Refusal((said) => said.nameFirst)) } = opened;
    const { signal } = this.#closing;
    this.#opened = opened;
    this.#language = language;
    this.#fail = fail;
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
    };
    this.#transcript = new Transcript(recording.utterances, replay.start, actions, signal);
    const sides = sidesOf(recording.utterances);
    const typing = (/** @type {string} */ side) =>
      recording.utterances.filter((_, index) => sides[index] === side).map(({ t, sent }) => ({ from: t, to: sent }));
    const lanes = { first: typing("first"), second: typing("second"), moves: replay.moves };
    this.#player = new Player(replay, lanes, (t, follow) => this.#transcript.showTime(t, follow), signal);

    this.#listen(signal);
    this.#drawGoal();
    this.#showComparison(false);
    const draft = this.#canEdit && this.#draft.read();
    if (draft) this.#editor.resume(draft);
    this.#propose().then(() => this.#editor.current ?? (signal.aborted || this.#editor.openNext()));
    this.#draw();
  }

  /** @param {Language} language */
  setLanguage(language) {
    this.#language = language;
    this.#board.setLanguage(language);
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
    return this.#opened.store !== undefined && !this.#isLocked && this.autosave.state !== "refused";
  }

  /** @param {AbortSignal} signal */
  #listen(signal) {
    const clicks = {
      undo: () => this.#editor.travel("undo"),
      redo: () => this.#editor.travel("redo"),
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
    listenToKeys({ player: this.#player, editor: () => (this.#canEdit ? this.#editor : undefined), ids }, signal);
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
    else drawIdleInspector(this.#whyNotEditable(said) ?? (open > 0 ? said.idle : said.idleSelect));
    const unplaced = { hidden: recording.unplaced === 0, textContent: said.unplaced(recording.unplaced) };
    Object.assign(byId("unplaced", HTMLElement), unplaced);
    byId("undo", HTMLButtonElement).disabled = !this.#canEdit || !editor.sheet.canUndo;
    byId("redo", HTMLButtonElement).disabled = !this.#canEdit || !editor.sheet.canRedo;
    const progress = byId("progress", HTMLElement);
    progress.textContent = said.progress(visible.length - open, open);
    progress.ariaBusy = String(this.#isProposing);
    this.#drawSaving();
  }

  /** @param {Texts} said */
  #whyNotEditable(said) {
    if (this.#canEdit) return undefined;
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
    if (this.autosave.state === "saved" && !this.#comparison.hidden) this.#showComparison(true);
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

  /** What the solver was looking at, which explains words like "the head". */
  #drawGoal() {
    const outlines = this.#opened.recording.scene.goal?.objects?.map(({ outline }) => outline ?? []) ?? [];
    const { left, top, width, height } = boundsOf(outlines.flat());
    const polygons = outlines.map((outline) => svg("polygon", { points: pointsOf(outline) }));
    const drawing = svg("svg", { viewBox: [left, top, width, height].join(" "), "aria-hidden": "true" }, ...polygons);
    const figure = byId("goal", HTMLElement);
    figure.replaceChildren(drawing, html("figcaption", { "data-text": "goal" }));
    figure.hidden = outlines.length === 0;
  }
}
