// pkg/ is committed, so it records the hash of each file that it was built from.
import { createHash } from "node:crypto";
import { existsSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fail, ROOT } from "./shell.js";

const RECORD_NAME = "sources.json";
const RECORD = join(ROOT, "pkg", RECORD_NAME);

/** @param {string} file */
function hashOf(file) {
  const path = join(ROOT, file);
  return existsSync(path) ? createHash("sha256").update(readFileSync(path)).digest("hex").slice(0, 16) : "missing";
}

/**
 * @param {string} pkg The folder of a build.
 * @param {string[]} files Relative to the repository's root.
 */
export function recordSources(pkg, files) {
  const hashes = Object.fromEntries(files.toSorted().map((file) => [file, hashOf(file)]));
  writeFileSync(join(pkg, RECORD_NAME), `${JSON.stringify(hashes, null, 2)}\n`);
}

export function forgetSources() {
  rmSync(RECORD, { force: true });
}

/** Ends the script unless pkg/ is a full build of the sources as they are now. */
export function checkSources() {
  const remedy = "Run `npm run wasm` and commit pkg/.";
  if (!existsSync(RECORD)) fail(`pkg/ is missing or is a quick build. ${remedy}`);
  const recorded = Object.entries(JSON.parse(readFileSync(RECORD, "utf8")));
  const changed = recorded.filter(([file, hash]) => hashOf(file) !== hash).map(([file]) => file);
  if (changed.length > 0) fail(`pkg/ is older than ${changed.join(", ")}. ${remedy}`);
  console.log(`pkg/ matches its ${recorded.length} sources.`);
}
