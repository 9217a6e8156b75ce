// The study's rules through the board's wasm. Their own tests are beside them in the Rust.
import assert from "node:assert/strict";
import { test } from "node:test";
import init, * as rules from "kosoado/tangram";

await init();

const span = (start, end) => ({ utterance: 0, start, end });

test("the rules take and give plain values", () => {
  assert.equal(rules.goalFlaw(rules.scatter(1)).kind, "apart");
  assert.deepEqual(rules.soloItem(1, 0, 5).objects, rules.scatter(5));
  assert.deepEqual(rules.soloItem(2, 1), { kind: "pick", description: 0 });
  assert.equal(rules.mask("😀 taro 555-0100", ["TARO"]), "😀 **** ********");
  assert.deepEqual([rules.mentionTime(undefined, 10), rules.mentionTime(90, 10, 50)], [10, 50]);
  assert.deepEqual(rules.spansOverlap([span(0, 2), span(3, 5)], [span(2, 4)]), [false, true]);
  assert.deepEqual(rules.displacedSpans([span(0, 2), span(3, 8)], span(1, 8)), [1, 0]);
});

test("bad input gets an error that names it", () => {
  assert.throws(() => rules.goalFlaw([]), { code: "invalid_scene", message: /^objects: it has 0 objects/ });
  const calls = {
    round: () => rules.soloItem(-1, 0),
    ago: () => rules.descriptionEvents("it", [0.5], 10, ["1"]),
    text: () => rules.mask(null, []),
    utterance: () => rules.mentionTime(0, "now"),
    others: () => rules.spansOverlap([], [{}]),
    span: () => rules.displacedSpans([], span(-1, 2)),
  };
  for (const [name, call] of Object.entries(calls)) {
    assert.throws(call, { code: "invalid_argument", message: new RegExp(`^${name}`) });
  }
});
