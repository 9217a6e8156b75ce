// Dialogues from a study's server, which also stores their labels.
import { ask } from "../study/api.js";
import { Refusal } from "./autosave.js";
import { Recording } from "./recording.js";

/** @import { Store } from "./autosave.js" */
/** @import { Score } from "./comparison.js" */
/** @import { Entry, Opened } from "./sources.js" */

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
