import assert from "node:assert/strict";
import { test } from "node:test";
import init, { resolve } from "kosoado";
import { adjust, centerOf, defaultArea, overlap, pieceAt, scatter } from "kosoado/tangram";

await init();

test("a seed fixes the layout, and no seed gives a fresh one", () => {
  assert.deepEqual(scatter(7), scatter(7, defaultArea()));
  assert.notDeepEqual(scatter(), scatter());
});

test("a layout is a scene, and its pieces can be found and moved", () => {
  const objects = scatter(7);
  const [square] = resolve("正方形", { objects }).ids;
  const { outline } = objects.find(({ id }) => id === square);
  assert.equal(pieceAt(objects, centerOf(outline)), square);
  assert.equal(pieceAt(objects, [-50, -50]), null);
  const moved = adjust(objects, square, { dx: -5000 });
  assert.ok(Math.abs(Math.min(...moved.map(([x]) => x))) < 0.02);
  assert.ok(overlap(outline, objects[0].outline) < 0);
});

test("bad input gets an error that names it", () => {
  const objects = scatter(7);
  for (const [call, code, message] of [
    [() => scatter(-1), "invalid_argument", /^seed/],
    [() => scatter(1, { width: 10, height: Number.NaN }), "invalid_argument", /^area/],
    [() => adjust(objects, "9", {}), "unknown_id", /"9"/],
    [() => adjust(objects, "1", { dx: Number.NaN }), "invalid_argument", /dx/],
    [() => adjust([{ id: "1", outline: objects[5].outline }], "1", {}), "invalid_scene", /piece 1/],
    [() => pieceAt(null, [0, 0]), "invalid_scene", /^objects/],
  ]) {
    assert.throws(call, { code, message });
  }
});
