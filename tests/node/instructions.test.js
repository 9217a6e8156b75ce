// What the demo's computer makes of instructions.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { progress, sentenceOf } from "kosoado/tangram";
import { texts } from "../../www/demo/texts.js";
import { notation, opening, say } from "./play-tools.js";

const { talk: start } = say(opening(), "green");

function casesOf(language) {
  const file = readFileSync(new URL(`../fixtures/instructions/${language}.txt`, import.meta.url), "utf8");
  return file
    .split("\n= ")
    .slice(1)
    .map((group) => group.trim().split("\n"))
    .flatMap(([expected, ...lines]) => lines.map((line) => ({ expected, said: line.split(" | ") })));
}

for (const language of ["ja", "en"]) {
  const cases = casesOf(language).map((one) => ({ ...one, ...say(start, ...one.said) }));

  test(`${cases.length} wordings in ${language} are understood, or else move nothing`, () => {
    assert.ok(cases.length > 200);
    const misses = cases.flatMap(({ expected, said, talk, reply }) => {
      if (said.length === 1 && reply.kind !== "done") assert.deepEqual(talk.stage.objects, start.stage.objects);
      return notation(reply) === expected ? [] : `${said.join(" | ")}: ${notation(reply)}, not ${expected}`;
    });
    assert.deepEqual(misses, []);
  });

  test(`what it reports in ${language}, it would understand`, () => {
    const name = (ids) => ids.map((id) => texts[language].pieces[id]).join(language === "ja" ? "と" : " and ");
    const deeds = new Map(
      cases.flatMap(({ reply }) => reply.deeds ?? []).map((deed) => [notation({ kind: "done", deeds: [deed] }), deed]),
    );
    for (const [expected, { ids, motion }] of deeds) {
      if (!motion || motion.type === "to" || motion.edge || motion.turns === 0) continue;
      const request = sentenceOf(motion, { language, object: name(ids), landmark: name(motion.landmark ?? []) });
      assert.equal(notation(say(start, request).reply), expected, request);
    }
  });

  test(`wordings in ${language} cut up and shuffled never throw, and leave a board that is whole`, () => {
    const all = cases.flatMap(({ said }) => said);
    let seed = 1;
    const below = (limit) => {
      seed = (seed * 48271) % 2147483647;
      return seed % limit;
    };
    const scrap = (text = all[below(all.length)]) => (below(2) ? text : text.slice(below(text.length), 1 + below(40)));
    let talk = start;
    for (let round = 0; round < 200; round++) {
      const text = Array.from({ length: 1 + below(3) }, () => scrap()).join(["", " ", "、"][below(3)]);
      talk = say(talk, text).talk;
      assert.equal(talk.stage.objects.length, 7, text);
      assert.doesNotThrow(() => progress(talk.stage), text);
    }
  });
}
