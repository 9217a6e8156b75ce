// Does what a `Conversation` asks for, and decides what to reply.

import { carriedOut, isMove, objectOf, withMentions } from "./deeds.js";
import { withEvents } from "./stage.js";
import { redone, restored, undone, withTurn } from "./talk.js";

/** @import { Conversation } from "../../../js/index.js" */
/** @import { Refusal } from "../../../pkg/board.js" */
/** @import { Candidate } from "../../../pkg/scene.js" */
/** @import { Clause, ConversationReply } from "../../../pkg/understand.js" */
/** @import { Deed } from "./deeds.js" */
/** @import { Talk } from "./talk.js" */

/** @typedef {"undone" | "redone" | "retracted" | "noHistory" | "kept" | "puzzled" | "tooLong" | "reset" | "thanks" | "help"} Remark */

/**
 * @typedef {{ kind: "done", deeds: Deed[], isCorrection?: boolean }
 *   | { kind: "which", options: Candidate[] }
 *   | { kind: "unknown", words: string[], deeds: Deed[] }
 *   | { kind: "unsure", deeds: Deed[] }
 *   | { kind: "nothing", text: string }
 *   | { kind: "lack", lack: Refusal | "itself" }
 *   | { kind: "hint" }
 *   | { kind: "next" }
 *   | { kind: Remark }} Reply The deeds of "unknown" and "unsure" are not done: they are offered.
 */

/** @typedef {{ talk: Talk, reply: Reply }} Response */

/** The actions that are only answered. */
const ANSWERED = /** @type {const} */ (["next", "hint", "help", "thanks"]);
/**
 * The actions that go through the turns so far.
 * @type {Record<string, { change: (talk: Talk, ids?: string[]) => Talk | undefined, kind: Remark }>}
 */
const REWINDS = {
  undo: { change: (talk, ids) => (ids ? restored(talk, ids) : undone(talk)), kind: "undone" },
  redo: { change: redone, kind: "redone" },
  reset: { change: (talk) => restored(talk), kind: "reset" },
};

/**
 * Undoes or redoes a turn, or starts again. Nothing is then left to repeat or to correct.
 * @param {Talk} talk
 * @param {string} action A key of `REWINDS`.
 * @param {string[]} [ids] The pieces to put back.
 * @returns {Response}
 */
export function rewind(talk, action, ids) {
  const changed = REWINDS[action].change(talk, ids);
  const reply = { kind: changed ? REWINDS[action].kind : /** @type {const} */ ("noHistory") };
  return { talk: { ...(changed ?? talk), conversation: undefined, question: undefined }, reply };
}

/**
 * @param {Talk} talk
 * @param {ConversationReply} heard
 * @param {Conversation} conversation
 * @returns {Response}
 */
export function respond(talk, heard, conversation) {
  const start = (heard.takesBack && undone(talk)) || talk;
  const said = { ...start, conversation: conversation.toJSON(), question: undefined };
  if (heard.kind === "act") return act(talk, said, heard, conversation);
  if (heard.kind === "which" && heard.options.length === 0) {
    return inAnotherPlace(talk) ?? { talk: { ...said, question: { kind: "retracted" } }, reply: { kind: "retracted" } };
  }
  const reply = replyTo(heard, said);
  if (heard.kind === "unknown" || heard.kind === "unclear")
    return { talk: { ...said, question: talk.question }, reply };
  // An offer that cannot be kept is not made.
  if (reply.kind === "unknown" && reply.deeds.length === 0) return { talk, reply };
  const isQuestion = ["which", "missing", "confirm"].includes(heard.kind);
  const stage = heard.kind === "which" ? said.stage : heard.clauses.reduce(withMentions, said.stage);
  return { talk: { ...said, stage, question: isQuestion ? reply : undefined }, reply };
}

/**
 * What to say to anything but an `act`.
 * @param {ConversationReply} heard
 * @param {Talk} talk
 * @returns {Reply}
 */
function replyTo({ kind, clauses, clause, role, options, unknownWords: words, takesBack }, talk) {
  const argument = clauses[clause ?? 0]?.arguments.find((one) => one.role === role);
  switch (kind) {
    case "which":
      return { kind, options };
    case "missing": {
      const needsPiece = role === "target" || argument?.place?.relation === "between";
      return { kind: "lack", lack: needsPiece ? "partner" : argument?.place?.name === "here" ? "spot" : "direction" };
    }
    case "confirm": {
      const offer = clauses.every(isAboutPieces) ? carriedOut(talk.stage, clauses) : undefined;
      return { kind: "unknown", words, deeds: offer && "deeds" in offer ? offer.deeds.filter(isMove) : [] };
    }
    case "unknown":
      return { kind, words, deeds: [] };
    case "notFound":
      return { kind: "nothing", text: argument?.span?.text ?? "" };
    case "itself":
      return { kind: "lack", lack: kind };
    case "declined":
      return { kind: takesBack ? "undone" : "kept" };
    default:
      return { kind: kind === "acknowledged" ? "thanks" : "puzzled" };
  }
}

/** @param {Clause} clause */
const isRewind = ({ action }) => Object.hasOwn(REWINDS, action ?? "");

/** @param {Clause} clause */
const isAboutPieces = (clause) => !isRewind(clause) && !ANSWERED.some((action) => action === clause.action);

/** @param {Clause} clause */
const asksToMove = (clause) => clause.action !== null && isAboutPieces(clause);

/**
 * Does all that the clauses ask, or else none of it.
 * @param {Talk} talk As it was before they were heard.
 * @param {Talk} said
 * @param {ConversationReply} heard
 * @param {Conversation} conversation
 * @returns {Response}
 */
function act(talk, said, { clauses: all, takesBack }, conversation) {
  const answered = ANSWERED.find((action) => all.some((clause) => clause.action === action));
  // An aside leaves the talk where it was.
  if (answered && !all.some((clause) => isRewind(clause) || asksToMove(clause)))
    return { talk, reply: { kind: answered } };
  const back = all.find(isRewind);
  const object = back && objectOf(back);
  const backIds = object?.omitted ? undefined : object?.ids;
  // In "turn it and undo" it is unclear which turn is to go.
  if (back && !backIds && all.slice(0, all.indexOf(back)).some(asksToMove)) return { talk, reply: { kind: "puzzled" } };
  // "No, undo" takes back one turn.
  const rewound = back && rewind(takesBack ? talk : said, `${back.action}`, backIds);
  const start = rewound ? { ...rewound.talk, conversation: said.conversation } : said;

  const clauses = all.filter(isAboutPieces);
  const outcome = carriedOut(withEvents(start.stage, { type: "utterance", text: "" }), clauses);
  if ("refusal" in outcome) {
    const refused = clauses[outcome.index];
    conversation.refuse(all.indexOf(refused));
    /** @type {Reply} */
    const reply = { kind: "lack", lack: outcome.refusal };
    const stage = withMentions(talk.stage, refused);
    return { talk: { ...talk, stage, conversation: conversation.toJSON(), question: reply }, reply };
  }

  const { stage, deeds } = outcome;
  const moved = deeds.findLast(isMove);
  if (moved) {
    const next = { ...withTurn(start, stage, { clauses, ids: moved.ids, way: 0 }), spot: undefined };
    return { talk: next, reply: { kind: "done", deeds, isCorrection: takesBack } };
  }
  if (rewound) return rewound;
  return { talk: { ...said, stage }, reply: deeds.length > 0 ? { kind: "done", deeds } : { kind: "puzzled" } };
}

/**
 * After "no", when no other piece can have been meant: the last turn again, with the next place for its piece.
 * @param {Talk} talk
 * @returns {Response | undefined}
 */
function inAnotherPlace(talk) {
  const [turn, start] = [talk.turns.at(-1), undone(talk)];
  if (!turn || !start || turn.clauses.length === 0) return undefined;
  const outcome = carriedOut(start.stage, turn.clauses, turn.way + 1);
  if ("refusal" in outcome) return undefined;
  const next = withTurn(start, outcome.stage, { ...turn, way: turn.way + 1 });
  return { talk: next, reply: { kind: "done", deeds: outcome.deeds, isCorrection: true } };
}
