// The speed of the scene functions through the package in Node, as ratios measured in one run.
// With $PYTHON naming a Python that has pyAgrum, and target/release/kosoado built, it also times pyAgrum on the same network.
import { spawnSync } from "node:child_process";
import { fileURLToPath } from "node:url";
import init, { Dialogue, resolve } from "../js/index.js";
import { scatter } from "../js/tangram.js";

/** @import { Scene, SceneEvent, SceneObject } from "../pkg/scene.js" */

await init();

const TEXT = "右の大きい三角";

/**
 * The median time of a call, in milliseconds, after warming up.
 * @param {() => unknown} call
 */
function time(call) {
  const rounds = Array.from({ length: 9 }, () => {
    const start = performance.now();
    let calls = 0;
    for (; performance.now() - start < 60; calls++) call();
    return (performance.now() - start) / calls;
  });
  return rounds.slice(2).sort((a, b) => a - b)[3];
}

/**
 * Play at 65 cursor samples a second, with a drag and a mention every ten seconds.
 * @param {number} seconds
 * @returns {Scene}
 */
function play(seconds) {
  const objects = scatter(1);
  /** @type {SceneEvent[]} */
  const events = [];
  for (let sample = 0; sample < seconds * 65; sample++) {
    const t = Math.round((sample * 1000) / 65);
    const [x, y] = [500 + 430 * Math.sin(t / 930) * Math.cos(t / 4100), 350 + 300 * Math.sin(t / 1370)];
    events.push({ t, type: "pointer", x: Math.round(x), y: Math.round(y) });
    if (sample % 650 !== 649) continue;
    const turn = Math.floor(sample / 650);
    const [id, other] = [turn % 7, (turn * 3 + 1) % 7].map((index) => objects[index].id);
    events.push({ t, type: "operation", ids: [id], action: "move" }, { t, type: "position", id, center: [x, y] });
    events.push({ t, type: "operation", ids: [id], action: "release" });
    events.push({ t, type: "mention", ids: turn % 4 ? [id] : [id, other], text: "それ" });
  }
  return { objects, events };
}

/**
 * Whole tangram sets side by side, cut off at `count` pieces.
 * @param {number} count
 * @returns {Scene}
 */
function crowd(count) {
  /** @type {(object: SceneObject, set: number) => SceneObject} */
  const shifted = ({ id, outline = [] }, set) => ({
    id: `${set}-${id}`,
    outline: outline.map(([x, y]) => [x + 1000 * (set % 12), y + 700 * Math.floor(set / 12)]),
  });
  const sets = Array.from({ length: Math.ceil(count / 7) }, (_, set) =>
    scatter(set).map((piece) => shifted(piece, set)),
  );
  return { objects: sets.flat().slice(0, count) };
}

/** @type {(label: string, ratio: number, detail: string) => void} */
const report = (label, ratio, detail) => console.log(`${label.padEnd(64)}${ratio.toFixed(2).padStart(7)}   ${detail}`);
/** @type {(label: string, a: number, b: number) => void} */
const compare = (label, a, b) => report(label, a / b, `${a.toPrecision(3)} ms / ${b.toPrecision(3)} ms`);

const [short, long] = [play(90), play(900)];
const [early, late] = [short, long].map((scene) => new Dialogue(scene));
const perCall = time(() => early.resolve(TEXT));

const [script, command] = ["../scripts/network-oracle.py", "../target/release/kosoado"].map((path) =>
  fileURLToPath(new URL(path, import.meta.url)),
);
const input = JSON.stringify({ text: TEXT, scene: short });
const peer = spawnSync(process.env.PYTHON ?? "python3", [script, "time", command], { input, encoding: "utf8" });
if (peer.status === 0) compare("pyAgrum building and querying / Dialogue.resolve", Number(peer.stdout), perCall);
else console.log("pyAgrum was not timed: see the top of benches/reference.js.");

compare(
  "Dialogue.resolve after 15 minutes / after 90 seconds",
  time(() => late.resolve(TEXT)),
  perCall,
);
compare(
  "resolve on 15 minutes / JSON.parse(JSON.stringify(scene))",
  time(() => resolve(TEXT, long)),
  time(() => JSON.parse(JSON.stringify(long))),
);

const crowds = [1000, 100].map(crowd);
const [many, few] = crowds.map((scene) => new Dialogue(scene));
compare(
  "1,000 objects / 100: resolve",
  time(() => resolve(TEXT, crowds[0])),
  time(() => resolve(TEXT, crowds[1])),
);
for (const text of [TEXT, "正方形の右の三角", "小さい三角全部"]) {
  compare(
    `1,000 objects / 100: Dialogue.resolve ${text}`,
    time(() => many.resolve(text)),
    time(() => few.resolve(text)),
  );
}
compare(
  "1,000 objects / 100: Dialogue.describe",
  time(() => many.describe(["3-1"])),
  time(() => few.describe(["3-1"])),
);
compare(
  "Dialogue.describe / Dialogue.resolve",
  time(() => early.describe(["4"])),
  perCall,
);
compare(
  "Dialogue.findExpressions / Dialogue.resolve",
  time(() => early.findExpressions("それを正方形の隣に置いて")),
  perCall,
);
