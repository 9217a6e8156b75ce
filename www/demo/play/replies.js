// What the computer says, and what it heard, as elements.

import { describe } from "../../../js/index.js";
import { sentenceOf } from "../../../js/tangram.js";
import { button, html } from "../../shared/elements.js";
import { glyphs, nameOf, questionAbout } from "../pieces.js";
import { language, words } from "../texts.js";
import { headline, hint, percent } from "../widgets.js";
import { instructionFor } from "./instructor.js";
import { phrases } from "./texts.js";

/** @import { Area, Step } from "../../../pkg/board.js" */
/** @import { SceneObject } from "../../../pkg/scene.js" */
/** @import { Deed } from "./deeds.js" */
/** @import { Reply } from "./response.js" */

/**
 * @typedef {object} Card One exchange.
 * @property {Node} [heard] What the visitor said.
 * @property {Node} [picture]
 * @property {string} sentence
 * @property {Node[]} [buttons]
 * @property {string} [note]
 */

/**
 * @typedef {object} Exchange What a card is made from, in either language.
 * @property {string} [text] What was said, unless it was a click.
 * @property {Exclude<Reply, { kind: "next" }>} reply
 * @property {SceneObject[]} objects The pieces after the reply.
 * @property {boolean} isFresh Whether the reply's deeds come from this text, and not from an earlier one.
 * @property {Reply} [question] One that was asked before, and is still open.
 * @property {Step | null} [step] For a hint.
 */

/** @typedef {{ choose: (ids: string[]) => void, say: (text: string) => void }} Listeners */

/** @param {string[]} ids */
const listed = (ids) =>
  ids.length > 2
    ? nameOf(ids)
    : new Intl.ListFormat(language()).format(ids.map((id) => nameOf([id]))).replace("、", "と");

/** @param {string[]} sentences */
const joined = (sentences) => sentences.filter(Boolean).join(language() === "ja" ? "" : " ");

/**
 * @param {Deed[]} deeds
 * @param {"request" | "report"} mood
 * @param {Area} area
 */
function sentencesOf(deeds, mood, area) {
  const moves = deeds.flatMap(({ motion, ids }) => (motion ? { motion, ids } : []));
  return moves.map(({ ids, motion }, index) => {
    const object = `${ids}` === `${moves[index - 1]?.ids}` ? "" : listed(ids);
    const landmark = "landmark" in motion ? listed(motion.landmark) : "";
    return sentenceOf(motion, { language: language(), mood, object, landmark, area });
  });
}

/**
 * What was typed, with each unsaid object written in.
 * @param {string} text
 * @param {Deed[]} deeds
 */
function heardLine(text, deeds) {
  const line = html("p", { class: "heard" });
  let done = 0;
  for (const { filledAt, ids } of deeds) {
    if (filledAt === undefined || filledAt < done || filledAt > text.length) continue;
    line.append(text.slice(done, filledAt), html("ins", {}, phrases().filling(listed(ids))));
    done = filledAt;
  }
  line.append(text.slice(done));
  return line;
}

/**
 * @param {Exchange} exchange
 * @param {Area} area
 * @param {Listeners} on
 * @returns {Card}
 */
export function cardOf(exchange, area, on) {
  const { text, reply, isFresh, question } = exchange;
  const heard = text === undefined ? undefined : heardLine(text, isFresh && reply.kind === "done" ? reply.deeds : []);
  const card = { ...replyCard(exchange, area, on), heard };
  if (!question || question.kind === "next") return card;
  const again = replyCard({ ...exchange, reply: question }, area, on);
  return { ...card, note: "deeds" in question ? again.note : again.sentence, buttons: again.buttons };
}

/**
 * @param {Exchange} exchange
 * @param {Area} area
 * @param {Listeners} on
 * @returns {Card}
 */
function replyCard({ reply, objects, step, isFresh }, area, on) {
  const texts = phrases();
  const chip = (/** @type {string} */ text) => button({ class: "chip" }, () => on.say(text), text);
  const offerOf = (/** @type {Deed[]} */ deeds) => ({
    buttons: [chip(texts.yes), chip(texts.no)],
    note: texts.offer(joined(sentencesOf(deeds, "request", area))),
  });
  switch (reply.kind) {
    case "done": {
      const { deeds } = reply;
      const last = deeds[deeds.length - 1];
      const report = joined([...sentencesOf(deeds, "report", area), last.note ? texts.notes[last.note] : ""]);
      const filled = deeds.find(({ filledAt }) => isFresh && filledAt !== undefined);
      return {
        picture: glyphs(last.ids, objects),
        sentence: (reply.isCorrection ? texts.sorry : "") + (report || texts.named(listed(last.ids))),
        note: filled && texts.filledIn(percent(filled.probability)),
      };
    }
    case "which": {
      const options = reply.options.map(({ ids }) => ids);
      const buttons = options.map((ids) => button({ class: "choice" }, () => on.choose(ids), glyphs(ids, objects)));
      return {
        sentence: questionAbout(options, (ids) => describe(ids, { objects }, { language: language() }).text),
        buttons,
      };
    }
    case "unknown": {
      const sentence = reply.words.length > 0 ? words().unknownWords(...reply.words) : texts.maybeNoRequest;
      if (reply.deeds.length === 0) return { sentence, note: joined([texts.remarks.puzzled, texts.tryThis]) };
      return { sentence, ...offerOf(reply.deeds) };
    }
    case "unsure":
      return {
        sentence: texts.unsure,
        ...(reply.deeds.length > 0 ? offerOf(reply.deeds) : { note: texts.pointAgain }),
      };
    case "hint":
      if (!step) return { sentence: texts.solvedHint };
      return { sentence: texts.suggestion, buttons: [chip(instructionFor(step, objects, language(), false))] };
    case "nothing":
      return { sentence: texts.noSuchPiece(reply.text), note: words().nothingHint };
    case "lack":
      return { sentence: texts.lacks[reply.lack] };
    default:
      return { sentence: texts.remarks[reply.kind], note: /puzzled|help/.test(reply.kind) ? texts.tryThis : undefined };
  }
}

/** @param {Card} card */
export const cardElements = ({ heard, picture, sentence, buttons, note }) => [
  ...(heard ? [heard] : []),
  headline(picture ?? "", sentence),
  ...(note ? [hint(note)] : []),
  ...(buttons ? [html("div", { class: "choices" }, ...buttons)] : []),
];
