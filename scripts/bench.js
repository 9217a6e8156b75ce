// npm run bench [NAME...]   runs each benches/NAME.js
import { readdirSync } from "node:fs";
import { basename, join } from "node:path";
import { fail, ROOT, run } from "./lib/shell.js";
import { checkSources } from "./lib/sources.js";
import { ensureNodeModules, ensureRust } from "./lib/toolchain.js";

const known = readdirSync(join(ROOT, "benches"))
  .filter((file) => file.endsWith(".js"))
  .map((file) => basename(file, ".js"));
const names = process.argv.length > 2 ? process.argv.slice(2) : known;
const unknown = names.find((name) => !known.includes(name));
if (unknown) fail(`there is no benchmark "${unknown}"; the benchmarks are ${known.join(", ")}`);

checkSources();
ensureNodeModules();
ensureRust();
run("cargo", ["build", "--release", "--workspace"]);
for (const name of names) run("node", [`benches/${name}.js`]);
