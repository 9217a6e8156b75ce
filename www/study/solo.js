// The solo task on a static host. solo.json has its settings; the answers are scenes, one a line.

import init from "../../js/index.js";
import { scatter } from "../../js/tangram.js";
import { byId, html } from "../shared/elements.js";
import { fetchText } from "../shared/files.js";
import { preferredLanguage } from "../shared/language.js";
import { at } from "../shared/places.js";
import { keep, recall } from "../shared/storage.js";
import { consent, quiz } from "./forms.js";
import { setTitle, show } from "./frame.js";
import { handIn } from "./hand-in.js";
import { randomLetters, workerId } from "./identity.js";
import { describe, pick } from "./items.js";
import { sheet } from "./parts.js";
import { texts } from "./texts.js";

/** @import { Scene } from "../../pkg/scene.js" */
/** @import { Language } from "../shared/language.js" */
/** @import { Act, Context } from "./protocol.js" */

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
 * @typedef {Scene & { language?: Language, pick?: { of?: string, ids: string[], ms: number } }} Answer
 * @typedef {{ stage: "consent" | "quiz" | "items", group: string, code: string, answers: Answer[], sent: boolean }} Progress
 */

const SHARE_OF_SETS = 0.2;
const LONGEST_TEXT = 1000;

/** @template T @param {T[]} list */
const takeAny = (list) => list.splice(Math.floor(Math.random() * list.length), 1)[0];
/** @param {Answer} scene */
const descriptionOf = ({ events }) => events?.find((event) => event.type === "utterance")?.text ?? "";

/**
 * Trimming also drops the byte order mark of a file that was joined to another.
 * @param {string} json
 * @param {string} place
 */
const parse = (json, place) => at(place, () => JSON.parse(json.trim()));

async function start() {
  /** @type {[Settings, void]} */
  const [settings] = await Promise.all([fetchText("solo.json").then((text) => parse(text, "solo.json")), init()]);
  const language = settings.language || preferredLanguage();
  const own = settings.texts?.[language];
  if (!own) throw new Error(`solo.json has no texts for the language "${language}".`);
  if (!(Number(settings.items) >= 1)) throw new Error("In solo.json, items must be a number from 1.");
  const worker = workerId();
  const key = `solo ${location.pathname} ${worker}`;
  /** @type {Progress} */
  const progress = recall(key) ?? {
    stage: "consent",
    group: randomLetters(8),
    code: randomLetters(8),
    answers: [],
    sent: false,
  };
  const lines = settings.descriptions ? (await fetchText(settings.descriptions)).split("\n") : [];
  /** @type {Answer[]} */
  const earlier = lines.flatMap((line, index) =>
    line.trim() ? parse(line, `${settings.descriptions}:${index + 1}`) : [],
  );
  const isPicked = (/** @type {Answer} */ scene) => progress.answers.some(({ pick }) => pick?.of === scene.id);
  const pool = earlier.filter(
    (scene) => descriptionOf(scene) && (scene.language ?? language) === language && !isPicked(scene),
  );

  /** @param {Parameters<typeof show>[0]} stage @param {(context: Context) => HTMLElement} build @param {(act: Act) => void} [onAct] */
  function ask(stage, build, onAct) {
    const act = (/** @type {Act} */ given) => {
      if (given.type === "consent" && !given.given) {
        const [title, explanation] = texts[language].outcomes.no_consent;
        show(null, language, () => sheet(title, html("p", {}, explanation)));
      } else {
        onAct?.(given);
        keep(key, progress);
        next();
      }
      return 0;
    };
    const fixed = { language, texts: texts[language], unseen: [], listen() {}, longestText: LONGEST_TEXT };
    show(stage, language, (signal) => build({ ...fixed, act, signal }));
  }

  function next() {
    const { stage, answers, group } = progress;
    const view = { round: answers.length + 1, rounds: settings.items };
    const scene = { version: 1, id: `${group}-${view.round}`, group, language };
    const began = performance.now();
    const elapsed = () => Math.round(performance.now() - began);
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
    } else if (view.round > settings.items) {
      ask("done", (context) => handIn(settings, worker, progress, () => keep(key, progress), context));
    } else if (view.round % 2 === 0 && pool.length > 0) {
      const described = takeAny(pool);
      const { objects } = described;
      ask(
        "pick",
        (context) => pick({ ...view, objects, text: descriptionOf(described) }, context),
        (act) => {
          if (act.type === "pick")
            answers.push({ ...scene, objects, pick: { of: described.id, ids: act.ids, ms: elapsed() } });
        },
      );
    } else {
      const objects = scatter();
      const unmarked = objects.map(({ id }) => id);
      const ids = Array.from({ length: Math.random() < SHARE_OF_SETS ? 2 : 1 }, () => takeAny(unmarked)).sort();
      ask(
        "describe",
        (context) => describe({ ...view, objects, ids }, context),
        (act) => {
          if (act.type !== "describe") return;
          const said = { t: elapsed(), text: act.words.text, speaker: "solver" };
          const utterance = { ...said, typed: act.words.ago.map((ago) => said.t - ago) };
          answers.push({
            ...scene,
            objects,
            events: [
              { type: "utterance", ...utterance },
              { type: "mention", ...said, ids, start: 0, tags: ["solo"] },
            ],
          });
        },
      );
    }
  }

  setTitle(own.title, language);
  next();
}

start().catch((error) => byId("banner", HTMLElement).replaceChildren(`The task cannot start. ${error.message}`));
