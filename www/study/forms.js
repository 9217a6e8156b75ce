// The screens before and after the task: consent, device check, instructions with their quiz, survey, code and refusals.

import { html } from "../shared/elements.js";
import { wellFormed } from "./composer.js";
import { button, choices, paragraphs, sheet } from "./parts.js";
import { voiceCheck } from "./voice/check.js";

/** @import { QuizQuestion, Refusal } from "../shared/server.js" */
/** @import { Context, Views } from "./context.js" */
/** @import { Texts } from "./texts.js" */

// Some computers with a touch screen hide their mouse from the media query, until it moves.
let hasMouse = matchMedia("(any-pointer: fine)").matches;
addEventListener("pointermove", ({ pointerType }) => {
  hasMouse ||= pointerType === "mouse";
});

/** @param {Views["consent"]} view @param {Context} context */
export function consent({ text }, { texts, act, voice }) {
  const agree = button(texts.agree, () => act({ type: "consent", given: true }), "primary");
  const decline = button(texts.decline, () => act({ type: "consent", given: false }));
  // The researcher's own text may not say it.
  const recorded = voice ? html("p", { class: "request" }, html("b", {}, texts.voice.consent)) : "";
  return sheet(texts.consent, paragraphs(text), recorded, choices(agree, decline));
}

/**
 * Nobody is turned away by a window that they could have enlarged: the check follows it until they answer.
 * @param {Views["device"]} view
 * @param {Context} context
 * @param {boolean} hasBoard Whether the wasm started.
 */
export function device({ minWidth, minHeight }, context, hasBoard) {
  const { texts, act, signal } = context;
  const spoken = context.voice && voiceCheck(context.voice.microphone, context, () => check());
  const report = () => {
    const voice = spoken?.needs().every(([, met]) => met);
    act({ type: "device", width: innerWidth, height: innerHeight, capable: hasBoard && hasMouse, voice });
  };
  const [next, giveUp] = [button(texts.next, report, "primary"), button(texts.wrongDevice, report)];
  const [list, help] = [html("ul", { class: "checks" }), html("p", { class: "muted" }, texts.deviceHelp)];
  const check = () => {
    /** @type {[string, boolean][]} */
    const needs = [
      [texts.needsWindow(minWidth, minHeight), innerWidth >= minWidth && innerHeight >= minHeight],
      [texts.needsMouse, hasMouse],
      [texts.needsBrowser, hasBoard],
    ];
    const mark = (/** @type {boolean} */ met) =>
      html("b", { class: met ? "tag good" : "tag bad" }, met ? texts.met : texts.unmet);
    const all = [...needs, ...(spoken?.needs() ?? [])];
    list.replaceChildren(...all.map(([need, met]) => html("li", {}, need, mark(met))));
    const passes = all.every(([, met]) => met);
    [next.disabled, giveUp.hidden, help.hidden] = [!passes, passes, needs.every(([, met]) => met)];
  };
  addEventListener("pointermove", () => next.disabled && check(), { signal });
  addEventListener("resize", check, { signal });
  check();
  return sheet(texts.device, list, help, spoken?.element ?? "", choices(next, giveUp));
}

/** @param {Views["quiz"]} view @param {Context} context */
export function quiz({ instructions, questions, failures, attempts }, context) {
  const { texts, act } = context;
  const form = questionnaire(questions, texts.next, context, (answers) => {
    act({ type: "quiz", answers: answers.map((answer) => Number(answer) + 1) });
  });
  const warning = html("p", { class: "error", role: "alert" }, failures ? texts.quizWrong(attempts - failures) : "");
  return sheet(
    texts.instructions,
    warning,
    paragraphs(instructions),
    questions.length ? html("h2", {}, texts.quiz) : "",
    form,
  );
}

/** @param {Views["survey"]} view @param {Context} context */
export function survey({ questions }, context) {
  const form = questionnaire(questions, context.texts.submit, context, (given) => {
    const answers = questions.map(({ id, choices }, index) => [id, choices[Number(given[index])] ?? given[index]]);
    context.act({ type: "survey", answers: Object.fromEntries(answers) });
  });
  return sheet(context.texts.survey, form);
}

/**
 * @param {QuizQuestion[]} questions
 * @param {string} label
 * @param {Context} context
 * @param {(answers: string[]) => void} onSubmit Gets the index of each choice, or the free text.
 */
function questionnaire(questions, label, { texts, longestText, draft }, onSubmit) {
  const fields = questions.map(({ question, choices }, name) => {
    if (choices.length === 0) {
      const field = html("textarea", { name, rows: 3, maxlength: longestText });
      return html("label", { class: "question" }, html("span", {}, `${question} ${texts.optional}`), field);
    }
    const radio = (/** @type {number} */ value) => html("input", { type: "radio", name, value, required: true });
    const options = choices.map((choice, value) => html("label", { class: "choice" }, radio(value), choice));
    return html("fieldset", { class: "question" }, html("legend", {}, question), ...options);
  });
  const submit = html("button", { class: "primary" }, label);
  const form = html("form", {}, ...fields, html("div", { class: "actions" }, submit));
  /** @type {Record<string, string>} */
  const entered = draft.recall() ?? {};
  for (const field of form.querySelectorAll("textarea")) field.value = entered[field.name] ?? "";
  for (const radio of form.querySelectorAll("input")) radio.checked = entered[radio.name] === radio.value;
  form.addEventListener("input", () => draft.keep(Object.fromEntries(new FormData(form))));
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    submit.disabled = true;
    const given = new FormData(form);
    onSubmit(questions.map((_, name) => wellFormed(String(given.get(String(name))))));
  });
  return form;
}

/** @param {Views["done"]} view @param {Context} context */
export function done({ outcome, code, url, reward, bonus, currency, mustReturn }, { texts, language, voice }) {
  const [title, usual] = texts.outcomes[outcome];
  const explanation = voice && outcome === "wrong_device" ? texts.voice.wrongDevice : usual;
  const shown = html("output", { class: "code", translate: "no", "aria-label": texts.code }, code);
  const copy = button(texts.copy, async () => {
    getSelection()?.selectAllChildren(shown);
    // Without HTTPS there is no clipboard, and the selection has to do.
    await navigator.clipboard?.writeText(code).then(
      () => copy.replaceChildren(texts.copied),
      () => {},
    );
  });
  const amounts = Object.entries({ [texts.reward]: reward, [texts.bonus]: bonus }).flatMap(([name, amount]) => {
    const digits = { minimumFractionDigits: Number.isInteger(amount) ? 0 : 2 };
    return amount ? html("li", {}, name, html("b", {}, `${amount.toLocaleString(language, digits)} ${currency}`)) : [];
  });
  return sheet(
    title,
    html("p", {}, explanation),
    mustReturn
      ? html("p", { class: "request" }, html("b", {}, texts.mustReturn), bonus ? texts.bonusAllTheSame : "")
      : "",
    html("h2", {}, texts.code),
    html("div", { class: "code-row" }, shown, copy),
    url
      ? html(
          "p",
          {},
          html("a", { class: "button primary", href: url }, mustReturn ? texts.toProlific : texts.toPlatform),
        )
      : html("p", { class: "muted" }, texts.codeHelp),
    amounts.length ? html("ul", { class: "checks" }, ...amounts) : "",
  );
}

/**
 * @param {Exclude<Refusal, "halted">} reason
 * @param {string[]} unsent What was written in this tab and may not have arrived.
 * @param {Texts} texts
 */
export function refusal(reason, unsent, texts) {
  const [title, explanation] = texts.refused[reason];
  const card = sheet(title, html("p", {}, explanation));
  if (unsent.length > 0) {
    const quotes = unsent.map((text) => html("blockquote", { class: "unsent" }, html("bdi", {}, text)));
    card.append(html("h2", {}, texts.unsent), ...quotes, html("p", { class: "muted" }, texts.unsentHelp));
  }
  if (reason === "replaced") card.append(choices(button(texts.continueHere, () => location.reload())));
  return card;
}
