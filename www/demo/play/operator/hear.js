// What an utterance is to the computer that moves the pieces: an instruction, an answer, a correction or a remark.

import { resolve } from "../../../../js/index.js";
import { amended, hasWay, onlyNames, readClauses } from "../language/clauses.js";
import { resolveOn, withEvents } from "../stage.js";
import { continued } from "./continuation.js";
import { act, point, redo, remark, restore, undo } from "./talk.js";

/** @import { Resolution } from "../../../../pkg/scene.js" */
/** @import { Clause } from "../language/clauses.js" */
/** @import { Vocabulary } from "../language/word-file.js" */
/** @import { Stage } from "../stage.js" */
/** @import { Pending, Response, Talk, Turn } from "./talk.js" */

export const MOST_CHARACTERS = 300;
const MOST_CLAUSES = 20;
const REMARKS = /** @type {const} */ ({
  HINT: "hint",
  NEXT: "next",
  HELP: "help",
  THANKS: "thanks",
  YES: "thanks",
  NO: "kept",
});

/** The text as it is read, and as a deed's `filledAt` counts it. @param {string} text */
export const tidied = (text) => text.normalize("NFKC").replace(/\s+/g, " ").trim();

/** @param {Resolution} resolution */
const sureIds = ({ ids, probability }) => (ids.length > 0 && probability > 0.6 ? ids : undefined);

/** Whether it gives no way and no amount. @param {Clause} clause */
const isBare = (clause) => !hasWay(clause) && !clause.size && clause.number === undefined && clause.verb !== "TURN";

/**
 * @param {Talk} talk
 * @param {string} text Tidied.
 * @param {Vocabulary[]} vocabularies
 * @returns {Response}
 */
export function hear(talk, text, vocabularies) {
  try {
    return text.length > MOST_CHARACTERS ? remark(talk, { kind: "tooLong" }) : respond(talk, text, vocabularies);
  } catch (error) {
    if (Object(error).code === "limit_exceeded") return remark(talk, { kind: "tooLong" });
    throw error;
  }
}

/**
 * @param {Talk} talk
 * @param {string} text
 * @param {Vocabulary[]} vocabularies
 * @returns {Response}
 */
function respond(talk, text, vocabularies) {
  // A name in parentheses would be taken for a REX-graph.
  const plain = text.replace(/[()]/g, " ");
  const { clauses: all, unknown } = readClauses(plain, vocabularies);
  if (all.length > MOST_CLAUSES) return remark(talk, { kind: "tooLong" });
  const said = new Set(all.map((clause) => clause.talk));
  // In 「さっきの取り消して」 the name is that of a move.
  const clauses = all.filter((clause) => !clause.talk && !clause.denied && !(said.has("UNDO") && onlyNames(clause)));
  const [first] = clauses;
  const isBack = first?.against === "BACK" && isBare(first);
  if (unknown.length > 0) {
    const isPlain = first && !isBack && clauses.length === all.length;
    return isPlain ? act(talk, clauses, unknown) : remark(talk, { kind: "unknown", words: unknown, deeds: [] });
  }

  const answered = talk.pending && answer(talk, talk.pending, { text: plain, clauses, said });
  if (answered) return answered;
  if (isBack || said.has("UNDO")) {
    const ids = isBack && first.object ? sureIds(resolveOn(talk.stage, first.object.text)) : undefined;
    const isLastMoved = !ids || talk.turns.at(-1)?.deeds.every((deed) => `${deed.ids}` === `${ids}`);
    if (isBack && first.object && !ids) return remark(talk, { kind: "puzzled" });
    return andThen(talk, isLastMoved ? undo(talk) : restore(talk, ids), clauses.slice(isBack ? 1 : 0));
  }
  const last = talk.turns.at(-1);
  const isWrongWay = first?.against === "REVERSE" && isBare(first) && !first.verb;
  const isRejection = said.has("NO") || isWrongWay || all.some((clause) => last && denies(clause, last));
  // "No, a bit more" and "no, too far" go on from where the piece is.
  const goesOn = first?.more || /BACK|TOO_MUCH/.test(`${first?.against}`);
  if (last && isRejection && !goesOn) return correct(talk, last, clauses);
  if (first) return act(talk, clauses);
  if (said.has("REDO")) return redo(talk);
  if (said.has("RESET")) return restore(talk);
  const kind = Object.entries(REMARKS).find(([word]) => said.has(word))?.[1];
  return remark(talk, { kind: kind ?? (all.length > 0 ? "kept" : "puzzled") });
}

/**
 * Goes on with `clauses` after an undo. If they cannot be done, nothing is.
 * @param {Talk} talk
 * @param {Response} undone
 * @param {Clause[]} clauses
 */
function andThen(talk, undone, clauses) {
  if (clauses.length === 0 || undone.reply.kind !== "undone") return undone;
  const response = act(undone.talk, clauses);
  return response.reply.kind === "done" || response.talk.pending ? response : remark(talk, response.reply);
}

/**
 * Takes the utterance as the answer to the open question, if it is one.
 * @param {Talk} talk
 * @param {Pending} pending
 * @param {{ text: string, clauses: Clause[], said: Set<string | undefined> }} utterance
 * @returns {Response | undefined}
 */
function answer(talk, { clauses: asked, reply }, { text, clauses, said }) {
  const [first] = clauses;
  if (!first && (said.has("NO") || said.has("UNDO"))) return remark(talk, { kind: "kept" });
  if (reply.kind === "unknown") return !first && said.has("YES") ? act(talk, asked, "accepted") : undefined;
  if (clauses.length !== 1) return undefined;
  if (reply.kind === "lack" && hasWay(first) && !first.object) {
    return act(talk, asked.with(reply.index, amended({ ...asked[reply.index], place: undefined }, first)));
  }
  // To "which one?", a bare 「右」 names a piece.
  const { side, extreme, gapAt, ...rest } = first;
  if (reply.kind !== "which" || !(onlyNames(first) || Object.keys(rest).length === 0)) return undefined;
  const name = first.object?.text ?? text;
  const offered = reply.options.flatMap(({ ids }) => ids);
  const among = { objects: talk.stage.objects.filter(({ id }) => offered.includes(id)) };
  const ids = sureIds(resolve(name, among)) ?? sureIds(resolveOn(talk.stage, name));
  return { reply, ...(ids ? point(talk, ids) : { talk }) };
}

/**
 * Whether it is "not that one" or 「右じゃなくて」, said of what was just done.
 * @param {Clause} clause
 * @param {Turn} turn
 */
function denies({ denied, verb, object, side, spin, number }, { before, deeds }) {
  const deed = deeds.at(-1);
  if (!deed || !denied || denied === "DONT" || verb) return false;
  if (side) return `${side}` === `${deed.clause.side}`;
  if (spin || number) return deed.motion?.type === "turn" || number === deed.clause.number;
  const stage = withEvents(before, { type: "mention", ids: deed.ids });
  return object !== undefined && `${resolveOn(stage, object.text).ids}` === `${deed.ids}`;
}

/**
 * Takes back the last turn, and does it again: as the clauses correct it, or else on its next candidate.
 * @param {Talk} talk
 * @param {Turn} turn
 * @param {Clause[]} clauses
 * @returns {Response}
 */
function correct(talk, turn, [first, ...rest]) {
  const deed = turn.deeds.at(-1);
  if (!deed) return andThen(talk, undo(talk), first ? [first, ...rest] : []);
  const index = turn.deeds.length - 1;
  const earlier = { stage: turn.before, turns: talk.turns.slice(0, -1), undone: [], spot: talk.spot ?? turn.spot };
  const [best] = turn.alternatives.toSorted((a, b) => b.weight - a.weight);
  if (!first && !best) {
    // No candidate is left, so any piece that is named or clicked next is the one.
    const options = talk.stage.objects.map(({ id }) => ({ ids: [id], probability: 0 }));
    /** @type {Pending} */
    const pending = { clauses: turn.clauses, reply: { kind: "which", index, role: "object", options, unknown: [] } };
    return { talk: { ...undo(talk).talk, pending }, reply: { kind: "retracted" } };
  }
  const clauses = first
    ? [...turn.clauses.slice(0, index), corrected(deed, first, talk.stage), ...rest]
    : turn.clauses.with(best.index, { ...turn.clauses[best.index], ...best.change });
  const { talk: next, reply } = act(earlier, clauses);
  return { talk: next, reply: reply.kind === "done" ? { ...reply, isCorrection: true } : reply };
}

/**
 * @param {import("./attempt.js").Deed} deed
 * @param {Clause} correction
 * @param {Stage} stage As the mistake left it: "no, the other one" is said of the piece that was taken.
 * @returns {Clause}
 */
function corrected(deed, correction, stage) {
  const text = correction.object?.text;
  const object = text ? { text, ids: sureIds(resolveOn(stage, text)) } : { text: "", ids: deed.ids };
  const change = { ...correction, object };
  return correction.against
    ? { ...continued(change, deed.clause), against: undefined }
    : amended({ ...deed.clause, against: undefined }, change);
}
