// npm run bench [NAME...]   runs each benches/NAME.js, which prints Markdown tables. `limits` is slow, and runs only by name
import { readdirSync } from "node:fs";
import { cpus } from "node:os";
import { basename, join } from "node:path";
import { fail, outputOf, ROOT, run } from "./lib/shell.js";
import { checkSources } from "./lib/sources.js";
import { ensureNodeModules, ensureRust, findBrowsers } from "./lib/toolchain.js";

const known = readdirSync(join(ROOT, "benches"))
  .filter((file) => file.endsWith(".js"))
  .map((file) => basename(file, ".js"));
const names = process.argv.length > 2 ? process.argv.slice(2) : known.filter((name) => name !== "limits");
const unknown = names.find((name) => !known.includes(name));
if (unknown) fail(`there is no benchmark "${unknown}"; the benchmarks are ${known.join(", ")}`);

checkSources();
ensureNodeModules();
ensureRust();
run("cargo", ["build", "--locked", "--release", "--workspace", "--bins", "--examples"]);
const browsers = findBrowsers().map(({ path }) => outputOf(path, ["--version"])?.match(/.*?\d+/)?.[0]);
console.log(
  `\n${[`${cpus().length} cores of ${cpus()[0].model}`, `Node ${process.versions.node}`, ...browsers].join(", ")}.`,
);
for (const name of names) run("node", [`benches/${name}.js`]);
