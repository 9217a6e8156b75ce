// npm run wasm              builds pkg/ as it is shipped
// npm run wasm MODULE...    rebuilds those modules quickly, for development
// npm run wasm check        fails if pkg/ is older than its sources
import { buildPackage, buildQuickly, MODULES } from "./lib/build.js";
import { fail, ROOT } from "./lib/shell.js";
import { checkSources } from "./lib/sources.js";

const words = process.argv.slice(2);
if (words.length === 0) buildPackage(ROOT);
else if (words.join() === "check") checkSources();
else if (words.every((word) => MODULES.includes(word))) buildQuickly(words);
else fail(`usage: npm run wasm [${MODULES.join(" | ")} | check]`);
