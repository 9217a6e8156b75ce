// The other programs that the benchmarks run, and a folder for their files.
import { spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { fail, ROOT } from "../../scripts/lib/shell.js";

export const KOSOADO = join(ROOT, "target/release/kosoado");

/** Programs run here. It is gone when the benchmark ends. */
export const SCRATCH = mkdtempSync(join(tmpdir(), "kosoado-"));
process.on("exit", () => rmSync(SCRATCH, { recursive: true }));

/**
 * Writes a file into the scratch folder, and returns its name.
 * @param {string} name
 * @param {string} text
 */
export function write(name, text) {
  mkdirSync(dirname(join(SCRATCH, name)), { recursive: true });
  writeFileSync(join(SCRATCH, name), text);
  return name;
}

/**
 * @param {string} program
 * @param {string[]} args
 */
function spawn(program, args) {
  const env = { ...process.env, OMP_NUM_THREADS: "1", OPENBLAS_NUM_THREADS: "1" };
  return spawnSync(program, args, { cwd: SCRATCH, env, encoding: "utf8", maxBuffer: 1 << 30 });
}

/**
 * What a program prints, and how long it took. A failure ends the benchmark.
 * @param {string} program
 * @param {string[]} args
 */
export function timeProgram(program, args) {
  const start = performance.now();
  const { status, stdout, stderr, error } = spawn(program, args);
  if (status !== 0) fail(`${program} ${args.join(" ")} failed: ${error?.message ?? stderr}`);
  return { output: stdout, ms: performance.now() - start };
}

/**
 * The JSON that a script prints under $PYTHON. If the peer is missing, says so and returns undefined.
 * @param {string} peer Its name for pip.
 * @param {string} script From the repository's root.
 * @param {string[]} args
 */
export function runPeer(peer, script, args) {
  const { status, stdout } = spawn(process.env.PYTHON ?? "python3", [join(ROOT, script), ...args]);
  if (status === 0) return JSON.parse(stdout);
  console.log(`\n${peer} did not run: \`pip install ${peer}\`, and name that Python in PYTHON.`);
}
