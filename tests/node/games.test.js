// Whole games, in wordings that were written without sight of the lexicon.
import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";
import { judgeGames } from "./game-judge.js";

const folder = new URL("../fixtures/games/", import.meta.url);
/** The turns that go otherwise than they are labelled, each with what happens. */
const KNOWN_MISSES = [
  "紫をその右にくっつけて", // Nothing moves: その is not taken for a landmark.
  "下に50", // The board's edge stops the piece short.
  "三角を裏返して", // It takes the triangle that has just moved, and does not ask.
  "やっぱいいや", // This then undoes that flip.
];

for (const name of readdirSync(folder).filter((name) => name.endsWith(".txt"))) {
  test(`every turn of ${name} is understood, but for the known misses`, async () => {
    const turns = await judgeGames(readFileSync(new URL(name, folder), "utf8"));
    assert.ok(turns.length > 20);
    const misses = turns.filter(({ verdict, text }) => verdict !== "understood" && !KNOWN_MISSES.includes(text));
    assert.deepEqual(
      misses.map(({ verdict, report }) => `${verdict}, ${report}`),
      [],
    );
  });
}

test("the judge tells a wrong move from a question", async () => {
  const turns = await judgeGames(`game duck 32
turn red => red turned -1
turn red => blue turned 1
move red up => red moved left
move red up => red turned
put red on the tail => red in 5
put red above blue => red below blue
turn red => asks
turn the small triangle => pink turned
`);
  assert.deepEqual(
    turns.map(({ verdict }) => verdict),
    [...Array(7).fill("wrong"), "asked"],
  );
});
