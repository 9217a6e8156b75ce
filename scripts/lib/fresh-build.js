// Builds the package again outside pkg/, so that the other steps test the committed bytes.
import { cpSync, existsSync, readFileSync, rmSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { buildPackage } from "./build.js";
import { fail, filesIn, ROOT, runNodeTests } from "./shell.js";
import { checkSources } from "./sources.js";

const FRESH = join(ROOT, "target/fresh-package");

/** Between them they call each wasm module and each guard of the bindings, and they need no other program. */
const TESTS = ["anaphora", "loading", "memory", "reference", "tangram", "text", "understand"];

/** The files that the fresh pkg/ and the committed one do not have alike. */
function differingFiles() {
  const folders = [join(ROOT, "pkg"), join(FRESH, "pkg")];
  const names = new Set(folders.flatMap((folder) => filesIn(folder)));
  return [...names].filter((name) => {
    const [committed, fresh] = folders.map((folder) => join(folder, name));
    return !existsSync(committed) || !existsSync(fresh) || !readFileSync(committed).equals(readFileSync(fresh));
  });
}

/** Ends the script unless the sources build, and give a package that works and is the committed one in its interface. */
export function checkFreshBuild() {
  checkSources();
  rmSync(FRESH, { recursive: true, force: true });
  // Copies, not links, so that their imports lead to the fresh pkg/.
  for (const name of ["package.json", "js", "tests"]) cpSync(join(ROOT, name), join(FRESH, name), { recursive: true });
  for (const name of ["models", "study"]) symlinkSync(join(ROOT, name), join(FRESH, name));
  buildPackage(FRESH);

  const differing = differingFiles();
  if (differing.length === 0) return console.log("A fresh build is pkg/, byte for byte.");
  // Another compiler, or another folder, gives other code. The types and the list of sources stay the same.
  const stale = differing.filter((name) => !/\.(js|wasm)$/.test(name));
  if (stale.length > 0)
    fail(`a fresh build differs from pkg/ in ${stale.join(", ")}. Run \`npm run wasm\` and commit pkg/.`);
  console.log(`A fresh build has other bytes in ${differing.join(", ")}, so it is tested too.`);
  runNodeTests(TESTS.map((name) => join(FRESH, `tests/node/${name}.test.js`)));
}
