// What surrounds every screen of a participant's page: the title, the steps, and the change from one screen to the next.

import { ignoreRepeatedPresses } from "../shared/clicks.js";
import { byId, html } from "../shared/elements.js";
import { texts } from "./texts.js";

/** @import { Language } from "../shared/language.js" */
/** @import { Views } from "./context.js" */

/** The index into `texts.steps`. Every other stage is the task. @type {Partial<Record<keyof Views, number>>} */
const STEPS = { consent: 0, device: 0, quiz: 1, practice: 1, survey: 3, done: 3 };
const TASK = 2;

let showing = new AbortController();

ignoreRepeatedPresses(".board-tools button");

/** @param {string} title @param {Language} language */
export function setTitle(title, language) {
  document.documentElement.lang = language;
  if (byId("title", HTMLElement).textContent !== title) document.title = title;
  byId("title", HTMLElement).textContent = title;
}

/**
 * @param {keyof Views | null} stage `null` for a screen that is no step of the study.
 * @param {Language} language
 * @param {(signal: AbortSignal) => HTMLElement} build The signal aborts when the screen goes.
 */
export function show(stage, language, build) {
  showing.abort();
  showing = new AbortController();
  const screen = build(showing.signal);
  const main = byId("screen", HTMLElement);
  main.replaceChildren(screen);
  main.dataset.stage = stage ?? "";
  const current = stage && (STEPS[stage] ?? TASK);
  const steps = texts[language].steps.map((name, step) =>
    html("li", { "aria-current": step === current && "step" }, name),
  );
  byId("steps", HTMLElement).replaceChildren(...(stage ? steps : []));
  scrollTo(0, 0);
  const first = screen.querySelector(".item textarea") ?? screen.querySelector("h1");
  if (first instanceof HTMLElement) first.focus({ preventScroll: true });
}
