// The end of the solo task on a static host: post the answers until that works, or save them as a file.

import { html } from "../shared/elements.js";
import { saveFile } from "../shared/files.js";
import { done } from "./forms.js";
import { button, sheet } from "./parts.js";

/** @import { Context } from "./context.js" */

/** A static page does not know the pay, and amounts of 0 are not shown. */
const UNKNOWN_PAY = { reward: 0, bonus: 0, currency: "", mustReturn: false };
/** @import { Progress, Settings } from "./solo.js" */

const PATIENCE_MS = 20_000;
const LONGEST_RETRY_MS = 30_000;

/**
 * The code is shown only once the answers have left this browser.
 * @param {Settings} settings
 * @param {string} worker
 * @param {Progress} progress
 * @param {() => void} keepProgress
 * @param {Context} context
 */
export function handIn({ uploadUrl, completionUrl }, worker, progress, keepProgress, context) {
  const { texts, signal } = context;
  const { code, answers } = progress;
  const body = answers.map((answer) => `${JSON.stringify(answer)}\n`).join("");
  const element = html("div");
  const finish = (/** @type {Node[]} */ ...more) => {
    const card = done({ outcome: "finished", code, url: completionUrl || null, ...UNKNOWN_PAY }, context);
    card.append(...more);
    element.replaceChildren(card);
  };
  const finishSaved = () => finish(html("p", {}, texts.saveHelp), button(texts.save, saveAnswers));
  const saveAnswers = () => {
    saveFile(`solo-${code}.jsonl`, body, "application/jsonl");
    progress.saved = true;
    keepProgress();
    finishSaved();
  };
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  let timer;
  let [failures, isPosting] = [0, false];

  async function post() {
    if (isPosting || progress.sent || signal.aborted) return;
    clearTimeout(timer);
    // The worker's id travels beside the answers and not in them, so that they can be published as they are.
    const address = new URL(uploadUrl, location.href);
    for (const [name, value] of Object.entries({ code, worker })) address.searchParams.set(name, value);
    isPosting = true;
    const posted = fetch(address, { method: "POST", body, signal: AbortSignal.timeout(PATIENCE_MS) });
    const isSent = await posted.then(
      ({ ok }) => ok,
      () => false,
    );
    isPosting = false;
    progress.sent ||= isSent;
    keepProgress();
    if (progress.sent) return finish();
    timer = setTimeout(post, Math.min(LONGEST_RETRY_MS, 1000 * 2 ** failures));
    if (failures++ > 0 || progress.saved) return;
    const ways = html(
      "div",
      { class: "actions" },
      button(texts.retry, post, "primary"),
      button(texts.save, saveAnswers),
    );
    element.replaceChildren(
      sheet(texts.uploading, html("p", { class: "error", role: "alert" }, texts.uploadFailed), ways),
    );
  }

  if (progress.sent) {
    finish();
  } else if (progress.saved) {
    finishSaved();
  } else if (uploadUrl) {
    element.append(sheet(texts.uploading));
  } else {
    element.append(
      sheet(texts.outcomes.finished[0], html("p", {}, texts.saveHelp), button(texts.save, saveAnswers, "primary")),
    );
  }
  if (uploadUrl) {
    addEventListener("online", post, { signal });
    post();
  }
  return element;
}
