// Dialogues from a scene file. Their labels stay in the browser until the file is saved.
import { Dialogue } from "../../js/index.js";
import { saveFile } from "../shared/files.js";
import { at } from "../shared/places.js";
import { Failure } from "./failure.js";
import { KeptLabels } from "./kept-labels.js";
import { Recording } from "./recording.js";

/** @import { Catalogue, CatalogueEntry } from "../shared/server.js" */
/** @import { Opened } from "./sources.js" */

export const MAX_FILE_BYTES = 500_000_000;

/** @param {{ type?: string, confirmed?: boolean } | null} event */
const isConfirmedMention = (event) => event?.type === "mention" && event.confirmed !== false;

/** One scene in JSON, or one on each line. */
/** @param {unknown} sound A scene's field, which another program may use in a way of its own. */
const namesFiles = (sound) =>
  Array.isArray(sound) && sound.length > 0 && sound.every((voice) => typeof voice?.file === "string");

export class FileSource {
  #file;
  /** Each is parsed only while it is needed: a corpus can be far larger as objects than as text. */
  #scenes;
  /**
   * By name.
   * @type {Map<string, File>}
   */
  #sounds = new Map();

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
      const { id, group, goal, outcome, synthetic, sound, objects, events } = at(place, () => JSON.parse(json)) ?? {};
      if (!Array.isArray(objects)) throw new Error(`${place}: a scene needs "objects"`);
      const count = Array.isArray(events) ? events.filter(isConfirmedMention).length : 0;
      const name = String(id ?? (filled.length > 1 ? place : file.name));
      const entry = {
        key: String(index),
        name,
        group,
        goal: goal?.name,
        outcome,
        synthetic,
        spoken: namesFiles(sound),
      };
      const identity = [file.name, file.size, file.lastModified, entry.key];
      const kept = new KeptLabels(identity, () => new Recording(JSON.parse(json)));
      return { json, place, count, entry, identity, kept };
    });
  }

  /** @param {File[]} files A scene names those that are its sound. */
  addSounds(files) {
    for (const file of files) this.#sounds.set(file.name, file);
  }

  /** Whether closing the page would lose labels. */
  get hasUnkept() {
    return this.#scenes.some(({ kept }) => kept.unkept);
  }

  /** @returns {Promise<Catalogue>} */
  async list() {
    const dialogues = this.#scenes.map(({ entry, count, kept }) => {
      const edited = kept.labels?.filter((label) => label.confirmed).length;
      return { ...entry, labels: /** @type {CatalogueEntry["labels"]} */ ([["", edited ?? count]]) };
    });
    return { dialogues, scores: [] };
  }

  /**
   * @param {string} key
   * @returns {Promise<Opened>}
   */
  async open(key) {
    const { json, place, entry, identity, kept } = this.#scenes[Number(key)];
    const scene = JSON.parse(json);
    at(place, () => new Dialogue(scene).free());
    const recording = new Recording(scene);
    const { labels = recording.labels, store, follow } = kept.open();
    return { name: entry.name, identity, recording, labels, store, follow, sound: this.#soundOf(recording, identity) };
  }

  /**
   * @param {Recording} recording
   * @param {unknown[]} identity
   * @returns {Opened["sound"]}
   */
  #soundOf({ scene: { sound, duration = 0 } }, identity) {
    if (!sound || !namesFiles(sound)) return undefined;
    const files = sound.flatMap(({ file }) => this.#sounds.get(file) ?? []);
    const missing = sound.map(({ file }) => file).filter((name) => !this.#sounds.has(name));
    return {
      id: JSON.stringify([identity, files.map(({ size, lastModified }) => [size, lastModified])]),
      duration,
      speakers: sound.map(({ speaker }) => speaker),
      async files() {
        if (missing.length > 0) throw new Failure((said) => said.dropSound(missing));
        return files;
      },
    };
  }

  /** Offers the file with its labels as mentions. A scene that was not touched is written as it was read. */
  download() {
    const scenes = this.#scenes.map(({ json, kept: { labels } }) => {
      return labels ? JSON.stringify(new Recording(JSON.parse(json)).withLabels(labels)) : json.trim();
    });
    saveFile(this.#file.name.replace(/(\.annotated)?(\.\w+)?$/, ".annotated$2"), `${scenes.join("\n")}\n`);
  }
}
