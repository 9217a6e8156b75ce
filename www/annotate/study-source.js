// Dialogues from a study's server, which also stores their labels.
import { ask } from "../study/api.js";
import { Failure, Refusal } from "./failure.js";
import { Recording } from "./recording.js";

/** @import { Catalogue, CorpusRefusal, Save, Saved, Sheet } from "../shared/server.js" */
/** @import { Store } from "./autosave.js" */
/** @import { Opened } from "./sources.js" */

/**
 * Like `ask`, but what it throws can be shown in either language.
 * @param {string} path
 * @param {RequestInit} [options]
 */
function request(path, options) {
  return ask(path, options).catch(({ status, message }) => {
    if (status === undefined) throw new Failure((texts) => texts.unreachable);
    if (status >= 500) throw new Failure((texts) => texts.unavailable);
    if (status === 401) throw new Refusal((texts) => texts.badLink);
    // What is refused before it reaches a route, such as too long a body, has no code.
    /** @type {CorpusRefusal} */
    const refusal = message.startsWith("{") ? JSON.parse(message) : { code: "refused", message };
    throw new Refusal(
      (texts) => new Map(Object.entries(texts.refusals)).get(refusal.code) ?? texts.failed(refusal.message),
    );
  });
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
    const opened = {
      name: scene.id,
      identity: [key],
      recording: new Recording(scene),
      labels: [],
      compare: () => request(`${path}/agreement`),
    };
    if (!annotator || scene.outcome === null) return opened;

    const sheetPath = `${path}/sheets/${encodeURIComponent(annotator)}`;
    /** @type {Sheet} */
    const sheet = await request(sheetPath);
    /** @type {Store} */
    const store = async (labels) => {
      /** @type {Save} */
      const save = { revision: sheet.revision, utterances: opened.recording.utterances.length, labels };
      const body = JSON.stringify(save);
      /** @type {Saved} */
      const saved = await request(sheetPath, { method: "PUT", headers: { "content-type": "application/json" }, body });
      sheet.revision = saved.revision;
      return "saved";
    };
    return { ...opened, identity: [key, sheet.annotator], labels: sheet.labels, annotator: sheet.annotator, store };
  }
}
