// The researcher's view of a running study.

import init from "../../js/index.js";
import { Board } from "../board/board.js";
import { ignoreRepeatedPresses } from "../shared/clicks.js";
import { byId, html, setAttributes } from "../shared/elements.js";
import { preferredLanguage, translate } from "../shared/language.js";
import { ask, secret } from "./api.js";
import { monitorTexts } from "./monitor-texts.js";
import { button, minutesAndSeconds } from "./parts.js";

/** @import { LiveBoard, Overview, Role } from "../shared/server.js" */

const REFRESH_MS = 1000;
/** A server that hangs never refuses a request. */
const PATIENCE_MS = 5000;
/** @type {Role[]} */
const SEATS = ["solver", "operator"];
const language = preferredLanguage();
const texts = monitorTexts[language];
const element = (/** @type {string} */ id) => byId(id, HTMLElement);
const annotator = `../annotate/index.html#secret=${encodeURIComponent(secret)}`;

/** Cards last between refreshes, so that a button is still there when it is let go. @type {Map<number, ReturnType<typeof pairCard>>} */
const cards = new Map();
let [page, pages, intakeOpen] = [0, 1, true];
/** Counts the requests for an overview, so that a late answer does not replace a newer one. */
let [lastAsked, lastShown] = [0, 0];

/** @param {Role} role @param {string} text */
const line = (role, text, isBad = false) =>
  html("p", { class: isBad && "error" }, html("b", {}, texts.roles[role]), html("bdi", {}, text));

/** @param {number} pair */
function pairCard(pair) {
  const [state, details, words] = [html("span"), html("p", { class: "muted" }), html("div", { class: "last-words" })];
  const replay = html("a", { class: "button chip" }, texts.replay);
  const end = button(texts.end, () => confirm(texts.confirmEnd(pair)) && command(`stop?pair=${pair}`), "chip");
  const card = html("article", { class: "card pair" }, html("h3", {}, texts.pair(pair), state), details);
  const board = new Board(card, { language });
  card.append(words, html("div", { class: "actions" }, replay, end));
  return {
    card,
    board,
    /** @param {LiveBoard} live */
    update({ dialogue, round, goal, playedMs, messages, lastWords, microphones, stall, ending, objects, cursor }) {
      const news = stall ?? ending;
      setAttributes(state, { class: `tag ${stall ? "bad" : "good"}`, hidden: !news }).textContent =
        news && texts.states[news];
      const said = microphones ? [] : [texts.said(messages)];
      details.textContent = [texts.puzzle(round), ...said, goal, minutesAndSeconds(playedMs)].join(" · ");
      replay.href = `${annotator}&dialogue=${dialogue}`;
      board.setObjects(objects);
      if (cursor) board.apply({ type: "pointer", t: 0, x: cursor[0], y: cursor[1] });
      const lines = microphones
        ? microphones.map((state, seat) => line(SEATS[seat], texts.microphones[state], state === "dead"))
        : lastWords.map(({ speaker, text }) => line(speaker, text));
      words.replaceChildren(...lines);
    },
  };
}

/** @param {Record<string, string>} names @param {Record<string, number>} counts */
function tiles(names, counts) {
  return Object.entries(names).map(([key, name]) =>
    html(
      "div",
      { "data-count": key },
      html("dt", {}, name),
      html("dd", { class: !counts[key] && "muted" }, String(counts[key] ?? 0)),
    ),
  );
}

/** @param {Overview} overview */
function draw(overview) {
  ({ pages, intakeOpen } = overview);
  page = Math.min(page, pages - 1);
  element("title").textContent = overview.title;
  setAttributes(element("intake-state"), { class: intakeOpen ? "tag good" : "tag bad" }).textContent = intakeOpen
    ? texts.open
    : texts.closed;
  element("intake").textContent = intakeOpen ? texts.stopIntake : texts.resumeIntake;
  element("stages").replaceChildren(...tiles(texts.stages, overview.stages));
  element("outcomes").replaceChildren(...tiles(texts.outcomeNames, overview.outcomes));
  const queue = overview.queue.map(({ participant, waitedMs, asked }) =>
    html("li", {}, asked ? `${participant} (${texts.asked})` : participant, html("b", {}, minutesAndSeconds(waitedMs))),
  );
  element("queue").replaceChildren(...(queue.length ? queue : [html("li", { class: "muted" }, texts.nobody)]));
  element("pair-count").textContent = texts.pairCount(overview.pairs, overview.stalled);
  setAttributes(element("page"), { hidden: pages === 1 }).textContent = texts.page(page + 1, pages);
  for (const id of ["monitor", "intake", "intake-state"]) element(id).hidden = false;

  for (const [pair, { card, board }] of cards) {
    if (overview.boards.some((live) => live.pair === pair)) continue;
    board.destroy();
    card.remove();
    cards.delete(pair);
  }
  const list = element("boards");
  for (const [place, live] of overview.boards.entries()) {
    if (live.pair === null) continue;
    const made = cards.get(live.pair) ?? pairCard(live.pair);
    cards.set(live.pair, made);
    if (list.children[place] !== made.card) list.insertBefore(made.card, list.children[place] ?? null);
    made.update(live);
  }
}

/** @param {string} path @param {string} [method] */
const request = (path, method) => ask(`researcher/${path}`, { method, signal: AbortSignal.timeout(PATIENCE_MS) });

/** @param {{ status?: number }} error */
const explain = ({ status = 0 }) => texts.refusals[status] ?? texts.unreachable;

async function refresh() {
  const number = ++lastAsked;
  const { overview, trouble } = await request(`overview?page=${page}`).then(
    (overview) => ({ overview, trouble: "" }),
    // Only a command can be told that its pair has gone.
    (error) => ({ overview: null, trouble: error.status === 404 ? texts.unreachable : explain(error) }),
  );
  if (number < lastShown) return;
  lastShown = number;
  if (overview) draw(overview);
  element("banner").textContent = trouble;
  document.body.classList.toggle("stale", !overview);
}

/** @param {string} path */
const command = (path) => request(path, "POST").then(refresh, (error) => alert(explain(error)));

ignoreRepeatedPresses("#page");
// Pasting a link that differs only in its secret does not load the page again.
addEventListener("hashchange", () => location.reload());
translate(document, monitorTexts, language);
byId("annotate", HTMLAnchorElement).href = annotator;
element("intake").addEventListener("click", () => command(`intake?open=${!intakeOpen}`));
element("page").addEventListener("click", () => {
  page = (page + 1) % pages;
  refresh();
});
await init();
(async function poll() {
  await refresh();
  setTimeout(poll, REFRESH_MS);
})();
