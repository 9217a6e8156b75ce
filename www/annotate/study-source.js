// Dialogues from a study's server, which also stores their labels.
import { ask, send } from "../study/api.js";
import { Failure, Refusal } from "./failure.js";
import { Recording } from "./recording.js";

/** @import { Catalogue, CorpusRefusal, Save, Saved, Sheet } from "../shared/server.js" */
/** @import { Store } from "./autosave.js" */
/** @import { Source } from "./recording.js" */
/** @import { Opened } from "./sources.js" */
/** @import { Texts } from "./texts.js" */

/**
 * Throws a request's failure again, so that it can be shown in either language.
 * @param {{ status?: number, message: string }} error
 * @returns {never}
 */
function explain({ status, message }) {
  if (status === undefined) throw new Failure((texts) => texts.unreachable);
  if (status >= 500) throw new Failure((texts) => texts.unavailable);
  if (status === 401) throw new Refusal((texts) => texts.badLink);
  // What is refused before it reaches a route, such as too long a body, has no code.
  /** @type {CorpusRefusal} */
  const refusal = message.startsWith("{") ? JSON.parse(message) : { code: "refused", message };
  /** @param {Texts} texts */
  const words = (texts) => {
    const known = new Map(Object.entries(texts.refusals)).get(refusal.code) ?? texts.failed;
    return typeof known === "string" ? known : known(refusal.message);
  };
  throw new Refusal(words, refusal.code);
}

/** @param {string} path */
const request = (path) => ask(path).catch(explain);

/** @type {(method: string, path: string, value: unknown) => Promise<any>} */
const submit = (method, path, value) =>
  ask(path, { method, headers: { "content-type": "application/json" }, body: JSON.stringify(value) }).catch(explain);

/**
 * @param {string} path Of the dialogue.
 * @param {Source} scene
 * @returns {Opened["sound"]}
 */
function soundOf(path, { sound, duration = 0, outcome, transcript }) {
  if (!sound) return undefined;
  const speakers = sound.map(({ speaker }) => speaker);
  // A rehearsal's bots make sound, but their words are typed.
  const canCorrect = outcome !== null && transcript !== undefined;
  /** @type {(speaker: string, signal: AbortSignal) => Promise<Blob>} */
  const fileOf = async (speaker, signal) => (await send(`${path}/sound/${speaker}`, { signal })).blob();
  return {
    id: JSON.stringify([path, duration, outcome]),
    duration,
    speakers,
    files: (signal) => Promise.all(speakers.map((speaker) => fileOf(speaker, signal))).catch(explain),
    correct: canCorrect ? (edit) => submit("POST", `${path}/transcript`, edit) : undefined,
  };
}

export class StudySource {
  /** @returns {Promise<Catalogue>} */
  list() {
    return request("corpus");
  }

  /**
   * @param {string} key
   * @param {string} annotator
   * @returns {Promise<Opened>}
   */
  async open(key, annotator) {
    if (!/^\d+$/.test(key)) throw new Refusal((texts) => texts.refusals.no_dialogue);
    // An address drops the segments "." and "..", so the server would never see them to refuse them.
    if (/^\.+$/.test(annotator)) throw new Refusal((texts) => texts.refusals.bad_name);
    const path = `corpus/${key}`;
    const scene = await request(path);
    /** The revision of the transcript that the scene has. Typed chat has none, which the server counts as 0. */
    const shown = scene.transcript ?? 0;
    let latest = shown;
    const opened = {
      name: scene.id,
      identity: [key],
      recording: new Recording(scene),
      labels: [],
      sound: soundOf(path, scene),
      isOutdated: () => latest > shown,
      async compare() {
        const comparison = await request(`${path}/agreement`);
        latest = comparison.transcript;
        return comparison;
      },
    };
    if (!annotator || scene.outcome === null) return opened;

    const sheetPath = `${path}/sheets/${encodeURIComponent(annotator)}`;
    /** @type {Sheet} */
    const sheet = await request(sheetPath);
    // Someone has corrected the transcript between the two requests.
    if (sheet.transcript > shown) return this.open(key, annotator);
    /** @type {Store} */
    const store = async (labels) => {
      /** @type {Save} */
      const save = {
        revision: sheet.revision,
        utterances: opened.recording.utterances.length,
        transcript: shown,
        labels,
      };
      /** @type {Saved} */
      const saved = await submit("PUT", sheetPath, save);
      latest = saved.transcript;
      sheet.revision = saved.revision;
      return "saved";
    };
    return { ...opened, identity: [key, sheet.annotator], labels: sheet.labels, annotator: sheet.annotator, store };
  }
}
