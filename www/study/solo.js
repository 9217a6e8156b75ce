// The solo task on a static host. solo.json has its settings; the answers are scenes, one a line.

import init from "../../js/index.js";
import { html } from "../shared/elements.js";
import { fetchText } from "../shared/files.js";
import { preferredLanguage } from "../shared/language.js";
import { at } from "../shared/places.js";
import { keep, onKeptElsewhere, recall } from "../shared/storage.js";
import { openDraft } from "./draft.js";
import { consent, quiz } from "./forms.js";
import { setTitle, show } from "./frame.js";
import { handIn } from "./hand-in.js";
import { randomLetters, sessionId, storageKey, workerId } from "./identity.js";
import { describe, pick } from "./items.js";
import { sheet } from "./parts.js";
import { answerTo, drawItem } from "./solo-items.js";
import { texts } from "./texts.js";

/** @import { Language } from "../shared/language.js" */
/** @import { Act } from "../shared/server.js" */
/** @import { Context } from "./context.js" */
/** @import { Answer, Item } from "./solo-items.js" */

/**
 * @typedef {object} Settings
 * @property {Language | ""} language Empty follows the browser.
 * @property {number} items
 * @property {string} uploadUrl
 * @property {string} completionUrl
 * @property {string} descriptions The address of earlier answers, to pick from.
 * @property {Record<Language, { title: string, consent: string, instructions: string }>} texts
 */

/**
 * @typedef {object} Progress
 * @property {"consent" | "quiz" | "items" | "done"} stage
 * @property {string} group
 * @property {string} code
 * @property {Answer[]} answers
 * @property {Item | null} [item] The one that is being answered.
 * @property {boolean} sent Whether the answers were uploaded.
 * @property {boolean} [saved] Whether they were saved as a file.
 */

const LONGEST_TEXT = 1000;
const PLACE = location.pathname;
const KEY = storageKey("solo", PLACE);

let language = preferredLanguage();

/**
 * Trimming also drops the byte order mark of a file that was joined to another.
 * @param {string} json
 * @param {string} place
 */
const parse = (json, place) => at(place, () => JSON.parse(json.trim()));

/** @param {string} address @returns {Promise<Answer[]>} */
async function fetchAnswers(address) {
  const lines = (await fetchText(address)).split("\n");
  return lines.flatMap((line, index) => (line.trim() ? parse(line, `${address}:${index + 1}`) : []));
}

/** @returns {Progress} */
function recallProgress() {
  // Progress used to be kept without the session. Answers that still wait there belong to this one.
  const sessionlessKey = storageKey("solo", PLACE, "");
  /** @type {Progress | null} */
  const sessionless = recall(sessionlessKey);
  if (!recall(KEY) && sessionless && !sessionless.sent && keep(KEY, sessionless)) keep(sessionlessKey, null);
  return recall(KEY) ?? { stage: "consent", group: randomLetters(8), code: randomLetters(8), answers: [], sent: false };
}

async function start() {
  /** @type {[Settings, void]} */
  const [settings] = await Promise.all([fetchText("solo.json").then((text) => parse(text, "solo.json")), init()]);
  const wanted = settings.language || language;
  const own = texts[wanted] && settings.texts?.[wanted];
  if (!own) throw new Error(`solo.json has no texts for the language "${wanted}".`);
  language = wanted;
  if (!(Number(settings.items) >= 1)) throw new Error("In solo.json, items must be a number from 1.");
  const progress = recallProgress();
  const keepProgress = () => keep(KEY, progress);
  // Whoever has finished needs their code, whatever has become of the descriptions or the number of items.
  const isFinished = () => progress.stage === "done" || progress.sent || progress.answers.length >= settings.items;
  const fetched = settings.descriptions && !isFinished() ? await fetchAnswers(settings.descriptions) : [];
  const earlier = fetched.filter((scene) => (scene.language ?? language) === language);

  /**
   * @param {Parameters<typeof show>[0]} stage
   * @param {(context: Context) => HTMLElement} build
   * @param {(act: Act) => void} [onAct]
   */
  function ask(stage, build, onAct) {
    const act = (/** @type {Act} */ given) => {
      if (given.type === "consent" && !given.given) {
        const [title, explanation] = texts[language].outcomes.no_consent;
        show(null, language, () => sheet(title, html("p", {}, explanation)));
      } else {
        onAct?.(given);
        advance();
      }
      return 0;
    };
    const draft = openDraft(PLACE, `${stage} ${progress.answers.length}`);
    const fixed = { language, texts: texts[language], unseen: [], listen() {}, onStranded() {} };
    show(stage, language, (signal) => build({ ...fixed, longestText: LONGEST_TEXT, act, draft, signal }));
  }

  /** @param {Item} item */
  function askItem(item) {
    const { answers, group } = progress;
    const place = { round: answers.length + 1, rounds: settings.items };
    ask(
      item.kind,
      (context) =>
        item.kind === "pick" ? pick({ ...place, ...item }, context) : describe({ ...place, ...item }, context),
      (act) => {
        const answer = answerTo(item, act, [workerId(), sessionId(), progress.code]);
        answers.push({ version: 1, id: `${group}-${place.round}`, group, language, ...answer });
        progress.item = null;
      },
    );
  }

  /** Settles what comes next, and keeps it before it is shown. */
  function advance() {
    if (isFinished()) progress.stage = "done";
    if (progress.stage === "items") progress.item ??= drawItem(progress.answers, earlier);
    if (progress.stage !== "consent") keepProgress();
    showProgress();
  }

  function showProgress() {
    const { stage, item } = progress;
    if (stage === "consent") {
      const text = own.consent.replaceAll("{items}", String(settings.items));
      ask(
        stage,
        (context) => consent({ text }, context),
        () => Object.assign(progress, { stage: "quiz" }),
      );
    } else if (stage === "quiz") {
      const page = { instructions: own.instructions, questions: [], failures: 0, attempts: 1 };
      ask(
        stage,
        (context) => quiz(page, context),
        () => Object.assign(progress, { stage: "items" }),
      );
    } else if (stage === "items" && item) {
      askItem(item);
    } else if (isFinished()) {
      ask("done", (context) => handIn(settings, workerId(), progress, keepProgress, context));
    }
  }

  // A second tab follows the first, so that neither overwrites the other's answers.
  onKeptElsewhere(KEY, () => {
    Object.assign(progress, recall(KEY));
    showProgress();
  });
  setTitle(own.title, language);
  // It may have moved on while the descriptions were loading.
  Object.assign(progress, recall(KEY));
  advance();
}

start().catch((error) => {
  const [title, advice] = texts[language].cannotStart;
  const cause = html("p", { lang: "en" }, error.message);
  const details = html("details", {}, html("summary", {}, texts[language].details), cause);
  document.documentElement.lang = language;
  show(null, language, () => sheet(title, html("p", {}, advice), details));
});
