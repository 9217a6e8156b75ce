// Text to zero pronouns, in wasm and natively, against GiNZA's parse alone. All on one core, in processor time.
//   KOSOADO_CORPUS   folders of KNP files to take the text from, separated as in PATH; the default is a short sample, repeated
//   PYTHON           a Python that has ja-ginza; without it, there are no ratios
import { spawnSync } from "node:child_process";
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { gzipSync } from "node:zlib";
import init, { readTree } from "../js/index.js";
import { fail, ROOT } from "../scripts/lib/shell.js";

/** The native program reads the text this many times, so that its start-up counts for little. */
const NATIVE_PASSES = 5;

/** Each document with a sentence to a line. */
async function readDocuments() {
  const folders = process.env.KOSOADO_CORPUS?.split(delimiter);
  if (!folders) {
    const sample = readFileSync(join(ROOT, "benches/text/sample.txt"), "utf8").trim().split("\n\n");
    return Array.from({ length: 40 }, () => sample.map((document) => `${document}\n`)).flat();
  }
  await init();
  const files = folders.flatMap((folder) => readdirSync(folder).map((name) => join(folder, name)));
  return files
    .filter((file) => file.endsWith(".knp"))
    .map((file) => readTree(readFileSync(file, "utf8"), "knp").sentences)
    .map((sentences) =>
      sentences.map(({ bunsetsu }) => bunsetsu.flatMap(({ words }) => words.map(({ text }) => text)).join("")),
    )
    .map((lines) => `${lines.join("\n")}\n`);
}

/**
 * @param {string} program
 * @param {string[]} args
 * @returns {Record<string, number> | undefined}
 */
function figuresOf(program, args) {
  const env = { ...process.env, OMP_NUM_THREADS: "1", OPENBLAS_NUM_THREADS: "1" };
  const { status, stdout } = spawnSync(program, args, { env, encoding: "utf8" });
  return status === 0 ? JSON.parse(stdout) : undefined;
}

/** @param {string} file */
function nativeSeconds(file) {
  const script = 'TIMEFORMAT="%U %S"; time "$0" anaphora --threads 1 --document paragraph "$1" > /dev/null';
  const { status, stderr } = spawnSync("bash", ["-c", script, join(ROOT, "target/release/kosoado"), file], {
    encoding: "utf8",
  });
  if (status !== 0) fail(`kosoado anaphora failed: ${stderr}`);
  return stderr.split(" ").reduce((sum, part) => sum + Number(part.replace(",", ".")), 0);
}

const documents = await readDocuments();
const sentences = documents.join("").split("\n").length - 1;
const folder = mkdtempSync(join(tmpdir(), "kosoado-"));
const [json, long, short] = ["documents.json", "long.txt", "short.txt"].map((name) => join(folder, name));
writeFileSync(json, JSON.stringify(documents));
writeFileSync(long, `${documents.join("\n")}\n`.repeat(NATIVE_PASSES));
writeFileSync(short, "猫が鳴いた。");
const wasm =
  figuresOf(process.execPath, [join(ROOT, "benches/text/wasm.js"), json]) ?? fail("benches/text/wasm.js failed");
const nativeStart = nativeSeconds(short);
const native = { firstAnswer: nativeStart, seconds: (nativeSeconds(long) - nativeStart) / NATIVE_PASSES };
const ginza = figuresOf(process.env.PYTHON ?? "python3", [join(ROOT, "benches/text/peer.py"), json]);
rmSync(folder, { recursive: true });

/** @param {Record<string, number>} figures */
const row = ({ seconds, firstAnswer, firstMemory, memory }) => ({
  "sentences/s": Math.round(sentences / seconds),
  ...(ginza && { "times GiNZA": Number((ginza.seconds / seconds).toFixed(1)) }),
  ...(firstAnswer && { "first answer (s)": Number(firstAnswer.toFixed(2)) }),
  ...(firstMemory && { "MB by then": Math.round(firstMemory / 1e6) }),
  ...(memory && { "MB at peak": Math.round(memory / 1e6) }),
});
console.log(`${documents.length} documents, ${sentences} sentences`);
console.table({
  "wasm, text to zero pronouns": row(wasm),
  "wasm, parse alone": row({ seconds: wasm.parseSeconds }),
  "native, text to zero pronouns": row(native),
  ...(ginza && { "GiNZA, parse alone": row(ginza) }),
});
if (!ginza) console.log("GiNZA did not run: `pip install ja-ginza`, and name that Python in PYTHON.");
console.log(`A document ten times as long takes ${wasm.growth.toFixed(1)} times as long.`);
const downloads = ["pkg/scene_bg.wasm", "pkg/text_bg.wasm", "models/parser.bin", "models/anaphora.bin"];
const bytes = downloads.reduce((sum, file) => sum + gzipSync(readFileSync(join(ROOT, file))).length, 0);
console.log(`Both wasm files and both models are ${(bytes / 1e6).toFixed(2)} MB compressed.`);
