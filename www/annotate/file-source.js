// Dialogues from a scene file. Their labels stay in the browser until the file is saved.
import { Dialogue } from "../../js/index.js";
import { saveFile } from "../shared/files.js";
import { at } from "../shared/places.js";
import { keep, recall } from "../shared/storage.js";
import { Recording } from "./recording.js";

/** @import { Store } from "./autosave.js" */
/** @import { Score } from "./comparison.js" */
/** @import { Entry, Opened } from "./sources.js" */
/** @import { Label } from "./labels.js" */

export const MAX_FILE_BYTES = 500_000_000;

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
    const lines = text.split(/\r\n?|\n/).map((json, index) => ({ json: json.trim(), line: index + 1 }));
    const filled = lines.filter(({ json }) => json);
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
      return keep(this.#storageKey(key), labels) ? "saved" : "unkept";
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
    return JSON.stringify(["labels", 1, name, size, lastModified, key]);
  }

  /**
   * The labels of this visit, or those that an earlier visit left in the browser for the same file.
   * @param {string} key
   * @returns {Label[] | undefined}
   */
  #editsOf(key) {
    return this.#edits.get(key) ?? recall(this.#storageKey(key)) ?? undefined;
  }
}
