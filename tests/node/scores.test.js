// How the `scores` step compares figures. The step itself needs the corpora.
import assert from "node:assert/strict";
import { test } from "node:test";
import { findDrops } from "../../scripts/lib/scores.js";

test("a drop fails, and so does a figure that is missing or unreadable", () => {
  const expected = { same: 50, better: 50, rounded: 50, worse: 50, unreadable: 50, gone: 50 };
  const measured = { same: 50, better: 60, rounded: 49.9, worse: 49.7, unreadable: Number.NaN, added: 50 };
  assert.deepEqual(findDrops(expected, measured), [
    "worse: 49.7, expected 50",
    "unreadable: NaN, expected 50",
    "gone: undefined, expected 50",
    "added: 50, expected undefined",
  ]);
});
