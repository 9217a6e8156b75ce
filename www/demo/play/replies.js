// What the computer says, and what it heard, as elements.

import { describe } from "../../../js/index.js";
import { button, html } from "../../shared/elements.js";
import { glyphs, nameOf, questionAbout } from "../pieces.js";
import { language, words } from "../texts.js";
import { headline, hint, percent } from "../widgets.js";
import { termsOf } from "./terms.js";
import { phrases } from "./texts.js";

/** @import { SceneObject } from "../../../pkg/scene.js" */
/** @import { Deed } from "./operator/attempt.js" */
/** @import { Reply } from "./operator/talk.js" */

/**
 * @typedef {object} Card One exchange.
 * @property {Node} [heard] What the visitor said.
 * @property {Node} [picture]
 * @property {string} sentence
 * @property {Node[]} [buttons]
 * @property {string} [note]
 */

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
 */
function sentencesOf(deeds, mood) {
  const moves = deeds.flatMap(({ motion, ...deed }) => (motion ? { motion, ...deed } : []));
  return moves.map(({ ids, motion, clause }, index) => {
    const terms = termsOf(motion, `${ids}` === `${moves[index - 1]?.ids}` ? "" : listed(ids), listed);
    return phrases()[mood](motion, motion.type === "to" ? { ...terms, amount: `${clause.place}` } : terms);
  });
}

/**
 * What was typed, with each unsaid object written in.
 * @param {string} text
 * @param {Deed[]} deeds
 */
export function heardLine(text, deeds = []) {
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
 * @param {Exclude<Reply, { kind: "hint" | "next" }>} reply
 * @param {SceneObject[]} objects
 * @param {{ choose: (ids: string[]) => void, say: (text: string) => void }} on
 * @returns {Card}
 */
export function replyCard(reply, objects, on) {
  const texts = phrases();
  switch (reply.kind) {
    case "done": {
      const { deeds } = reply;
      const last = deeds[deeds.length - 1];
      const report = joined([...sentencesOf(deeds, "report"), last.note ? texts.notes[last.note] : ""]);
      const filled = deeds.find(({ filledAt }) => filledAt !== undefined);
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
      const sentence = words().unknownWords(...reply.words);
      if (reply.deeds.length === 0) return { sentence, note: joined([texts.remarks.puzzled, texts.tryThis]) };
      const buttons = [button({ class: "chip" }, () => on.say(texts.yes), texts.yes)];
      return { sentence, buttons, note: texts.offer(joined(sentencesOf(reply.deeds, "request"))) };
    }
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
