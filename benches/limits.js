// node benches/limits.js [PATTERN]   tries each limit through the package and the command, under a cap. Linux only.
import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { ROOT } from "../scripts/lib/shell.js";
import { OVER, UNDER } from "./limits/cases.js";

/** @typedef {{ outcome: string, seconds?: number, megabytes?: number }} Cost */

const CAP = { seconds: 120, mebibytes: 1024 };
const PROGRAM = join(ROOT, "target/release/kosoado");
const folder = mkdtempSync(join(tmpdir(), "kosoado-limits-"));

/** @type {(limits: string, command: string[]) => import("node:child_process").SpawnSyncReturns<string>} */
const capped = (limits, command) =>
  spawnSync(
    "bash",
    ["-c", `ulimit -c 0 -t ${CAP.seconds} ${limits}; "$@"; s=$?; times >&2; exit $s`, "-", ...command],
    {
      encoding: "utf8",
      stdio: ["ignore", limits ? "ignore" : "pipe", "pipe"],
    },
  );

/** @type {(name: string) => Cost} */
function throughPackage(name) {
  const caps = [`--wasm-max-mem-pages=${16 * CAP.mebibytes}`, `--max-old-space-size=${2 * CAP.mebibytes}`];
  const { status, stdout } = capped("", [process.execPath, ...caps, join(ROOT, "benches/limits/call.js"), name]);
  return status === 0 ? JSON.parse(stdout) : { outcome: "over the cap" };
}

/** @type {(name: string, contents: string | Uint8Array) => string} */
function save(name, contents) {
  writeFileSync(join(folder, name), contents);
  return join(folder, name);
}

/** The command has no `describe` or `findExpressions`. @param {import("./limits/cases.js").Input} input */
function argumentsFor(input) {
  const anaphora = ["anaphora", "--threads=1", "--to=text"];
  if ("model" in input) return [...anaphora, "--parser", save("model", input.model), save("input", "")];
  if ("text" in input) return [...anaphora, "--document=paragraph", save("input", input.text)];
  if ("file" in input) return input.isStreamed ? undefined : [...anaphora, save("input", input.file)];
  if (!("expr" in input)) return undefined;
  const request = save("input", JSON.stringify({ text: input.expr, scene: input.scene }));
  return ["resolve", request, ...(input.lexicon ? ["--lexicon", save("lexicon", input.lexicon)] : [])];
}

/** @type {(input: import("./limits/cases.js").Input) => Cost | undefined} */
function throughCommand(input) {
  const args = argumentsFor(input);
  if (!args) return undefined;
  const { status, stderr } = capped(`-d ${1024 * CAP.mebibytes}`, [PROGRAM, ...args]);
  const times = [...stderr.matchAll(/(\d+)m([\d.]+)s/g)].slice(-2);
  const seconds = times.reduce((sum, [, minutes, rest]) => sum + 60 * Number(minutes) + Number(rest), 0);
  const refusal = /limit of/.test(stderr) ? "limit_exceeded" : stderr.split("\n")[0];
  return { outcome: status === 0 ? "ok" : status === 1 ? refusal : "over the cap", seconds };
}

/** @param {Cost | undefined} cost */
const cell = (cost) =>
  [cost?.outcome, cost?.seconds && `${cost.seconds.toFixed(2)} s`, cost?.megabytes && `${cost.megabytes.toFixed(0)} MB`]
    .filter(Boolean)
    .join(", ");

console.log("| Input | Package: processor time, wasm memory | Command |\n|---|---|---|");
for (const [name, make] of Object.entries({ ...UNDER, ...OVER })) {
  if (!name.match(process.argv[2] ?? "")) continue;
  const costs = [throughPackage(name), throughCommand(make())];
  console.log(`| ${name in OVER ? "Over: " : ""}${name} | ${costs.map(cell).join(" | ")} |`);
  if (costs.some((cost) => cost && cost.outcome !== (name in OVER ? "limit_exceeded" : "ok"))) process.exitCode = 1;
}
rmSync(folder, { recursive: true });
