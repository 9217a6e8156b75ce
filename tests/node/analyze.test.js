import assert from "node:assert/strict";
import { test } from "node:test";
import init, { analyze, coreference, fillOmissions, load, parse, zeroAnaphora } from "kosoado";

await init();
await Promise.all([load("parser"), load("anaphora"), load("anaphora-paper")]);

const STORY = "😀健は本屋で小説を買った。彼はそれを電車で読んだ。家に帰って（駅から遠い）、すぐに寝た。\n";
const BOOK = STORY.repeat(60);

test("gives what the separate calls give, from a text, turns or a tree", () => {
  const turns = [
    { speaker: "A", text: "何を食べた？" },
    { speaker: "B", text: "うどんを食べた。" },
  ];
  for (const input of [STORY, BOOK, turns, ""]) {
    const tree = parse(input);
    const [predicates, links] = [zeroAnaphora(tree, { runnersUp: 1 }), coreference(tree)];
    const filled = fillOmissions(tree, predicates, { all: true, pronouns: links });
    for (const given of [input, tree]) {
      assert.deepEqual(analyze(given, { runnersUp: 1 }), { predicates, links: [] });
      const found = analyze(given, { runnersUp: 1, fill: { all: true, pronouns: true } });
      assert.deepEqual(found, { predicates, links, filled });
    }
  }
  assert.equal(analyze(STORY, { fill: true }).filled.text, fillOmissions(parse(STORY), analyze(STORY).predicates).text);
});

test("reports a long text in parts that add up to the whole", () => {
  const parts = [];
  const whole = analyze(BOOK, { coreference: true, onProgress: (part) => parts.push(part) });
  assert.ok(parts.length > 3 && whole.links.length > 60);
  for (const field of ["predicates", "links"]) {
    assert.deepEqual(
      parts.flatMap((part) => part[field]),
      whole[field],
    );
  }
  assert.ok(parts.every(({ done, total }, at) => total === BOOK.length && done > (parts[at - 1]?.done ?? 0)));
  assert.equal(parts.at(-1).done, BOOK.length);
});

test("an exception from onProgress stops the analysis, and the next call works", () => {
  let calls = 0;
  const stop = new Error("enough");
  const onProgress = () => {
    calls++;
    throw stop;
  };
  assert.throws(() => analyze(BOOK, { onProgress }), stop);
  assert.equal(calls, 1);
  assert.deepEqual(analyze(STORY).predicates, zeroAnaphora(parse(STORY)));
});

test("a refusal names its cause", () => {
  for (const [input, options, code, message] of [
    [STORY, { onProgress: 1 }, "invalid_argument", /onProgress/],
    [STORY, { fill: "yes" }, "invalid_argument", /fill/],
    [STORY, { model: "anaphora-paper", coreference: true }, "invalid_argument", /without coreference/],
    [STORY, { model: "anaphora-large" }, "model_not_loaded", /anaphora-large/],
    ["あ".repeat(1_000_001), {}, "limit_exceeded", /1000000/],
    [7, {}, "invalid_tree", /tree/],
  ]) {
    assert.throws(() => analyze(input, options), { code, message });
  }
});
