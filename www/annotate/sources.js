// Where dialogues come from, and where their labels go: a study's server, or a scene file.

import { Dialogue } from "../../js/index.js";
import { saveFile } from "../shared/files.js";
import { ask } from "../study/researcher.js";
import { Refusal } from "./autosave.js";
import { remember, remembered } from "./memory.js";
import { Recording } from "./recording.js";

/** @import { Store } from "./autosave.js" */
/** @import { Comparison, Score } from "./comparison.js" */
/** @import { Label } from "./labels.js" */

/**
 * @typedef {object} Entry A line of the catalogue.
 * @property {string} key
 * @property {string} name
 * @property {string} [group]
 * @property {string} [goal]
 * @property {string | null} [outcome] Null while it is being played.
 * @property {boolean} [synthetic]
 * @property {[annotator: string, count: number][]} labels
 */

/**
 * @typedef {object} Opened
 * @property {string} name
 * @property {Recording} recording
 * @property {Label[]} labels
 * @property {Store} [store] Missing if the dialogue can only be watched.
 * @property {string} [annotator]
 * @property {() => Promise<Comparison>} [compare]
 */

export const MAX_FILE_BYTES = 500_000_000;

export class StudySource {
  /** @returns {Promise<{ dialogues: Entry[], scores: Score[] }>} */
  list() {
    return ask("corpus");
  }

  /**
   * @param {string} key
   * @param {string} annotator
   * @returns {Promise<Opened>}
   */
  async open(key, annotator) {
    const path = `corpus/${encodeURIComponent(key)}`;
    const scene = await ask(path);
    const opened = {
      name: scene.id,
      recording: new Recording(scene),
      labels: [],
      compare: () => ask(`${path}/agreement`),
    };
    if (!annotator || scene.outcome === null) return opened;

    const sheetPath = `${path}/sheets/${encodeURIComponent(annotator)}`;
    const sheet = await ask(sheetPath);
    /** @type {Store} */
    const store = async (labels) => {
      const body = JSON.stringify({ revision: sheet.revision, utterances: opened.recording.utterances.length, labels });
      const request = ask(sheetPath, { method: "PUT", headers: { "content-type": "application/json" }, body });
      const saved = await request.catch((error) => {
        throw error.status < 500 ? new Refusal(error.message) : error;
      });
      sheet.revision = saved.revision;
      return "saved";
    };
    return { ...opened, labels: sheet.labels, annotator: sheet.annotator, store };
  }
}

/** One scene in JSON, or one on each line. */
export class FileSource {
  #file;
  /** Each is parsed only while it is needed: a corpus can be far larger as objects than as text. */
  #scenes;
  /** @type {Map<string, Label[]>} */
  #edits = new Map();

  /**
   * @param {File} file
   * @param {string} text
   */
  constructor(file, text) {
    this.#file = file;
    const lines = text.split(/\r\n?|\n/).map((json, index) => ({ json, line: index + 1 }));
    const filled = lines.filter(({ json }) => json.trim());
    const isOneALine = /^\s*\{.*\}\s*$/s.test(filled[0]?.json ?? "");
    this.#scenes = (isOneALine ? filled : [{ json: text, line: 0 }]).map(({ json, line }, index) => {
      const place = line ? `${file.name}:${line}` : file.name;
      const { id, group, goal, outcome, synthetic, objects, events } = at(place, () => JSON.parse(json)) ?? {};
      if (!Array.isArray(objects)) throw new Error(`${place}: a scene needs "objects"`);
      const count = Array.isArray(events) ? events.filter((event) => event?.type === "mention").length : 0;
      const name = String(id ?? (filled.length > 1 ? place : file.name));
      return { json, place, count, entry: { key: String(index), name, group, goal: goal?.name, outcome, synthetic } };
    });
  }

  /** @returns {Promise<{ dialogues: Entry[], scores: Score[] }>} */
  async list() {
    const dialogues = this.#scenes.map(({ entry, count }) => {
      const edited = this.#editsOf(entry.key)?.filter((label) => label.confirmed).length;
      return { ...entry, labels: /** @type {Entry["labels"]} */ ([["", edited ?? count]]) };
    });
    return { dialogues, scores: [] };
  }

  /**
   * @param {string} key
   * @returns {Promise<Opened>}
   */
  async open(key) {
    const { json, place, entry } = this.#scenes[Number(key)];
    const scene = JSON.parse(json);
    at(place, () => new Dialogue(scene).free());
    const recording = new Recording(scene);
    /** @type {Store} */
    const store = async (labels) => {
      this.#edits.set(key, labels);
      return remember(this.#storageKey(key), JSON.stringify(labels)) ? "saved" : "unkept";
    };
    return { name: entry.name, recording, labels: this.#editsOf(key) ?? recording.labels, store };
  }

  /** Offers the file with its labels as mentions. A scene that was not touched is written as it was read. */
  download() {
    const scenes = this.#scenes.map(({ json, entry }) => {
      const labels = this.#editsOf(entry.key);
      return labels ? JSON.stringify(new Recording(JSON.parse(json)).withLabels(labels)) : json.trim();
    });
    saveFile(this.#file.name.replace(/(\.annotated)?(\.\w+)?$/, ".annotated$2"), `${scenes.join("\n")}\n`);
  }

  /** @param {string} key */
  #storageKey(key) {
    const { name, size, lastModified } = this.#file;
    return JSON.stringify(["kosoado labels", 1, name, size, lastModified, key]);
  }

  /**
   * The labels of this visit, or those that an earlier visit left in the browser for the same file.
   * @param {string} key
   * @returns {Label[] | undefined}
   */
  #editsOf(key) {
    return this.#edits.get(key) ?? JSON.parse(remembered(this.#storageKey(key)) ?? "null") ?? undefined;
  }
}

/**
 * Puts the place before the message of a failure.
 * @template T
 * @param {string} place
 * @param {() => T} work
 */
function at(place, work) {
  try {
    return work();
  } catch (error) {
    throw new Error(`${place}: ${/** @type {Error} */ (error).message}`);
  }
}
