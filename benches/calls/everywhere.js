// Times the same calls natively, in Python, in Node and in each browser. Each starts cold, in a process of its own.
import { join } from "node:path";
import { launch } from "../../scripts/lib/launch.js";
import { buildPythonPackage } from "../../scripts/lib/python.js";
import { ROOT } from "../../scripts/lib/shell.js";
import { serveSite } from "../../scripts/lib/site.js";
import { findBrowsers } from "../../scripts/lib/toolchain.js";
import { timeProgram, write } from "../lib/programs.js";

/** @import { Case } from "./javascript.js" */

/**
 * @param {{ name: string, path: string }} found
 * @param {Case[]} cases
 */
async function timeInBrowser(found, cases) {
  const [site, browser] = await Promise.all([
    serveSite({ folders: ["benches", "js", "models", "pkg"] }),
    launch(found),
  ]);
  try {
    const page = await browser.newPage();
    await page.goto(`${site.url}benches/calls/blank.html`);
    const times = [];
    for (const json of cases.map((one) => JSON.stringify(one))) {
      const timeCase = async (/** @type {string} */ url, /** @type {string} */ json) =>
        (await import(url)).timeCase(JSON.parse(json));
      times.push(await page.evaluate(timeCase, `${site.url}benches/calls/javascript.js`, json));
    }
    return times;
  } finally {
    site.close();
    await browser.close();
  }
}

/** @param {string} file Of the cases. */
function timeInPython(file) {
  process.env.PYTHONPATH = buildPythonPackage();
  return JSON.parse(timeProgram(process.env.PYTHON ?? "python3", [join(ROOT, "benches/calls/python.py"), file]).output);
}

/**
 * `byPlace` gives the cells of one case's row. `nodeMemory` is, by case, the peak of Node's memory so far, in bytes.
 * @param {Case[]} cases
 * @returns {Promise<{ byPlace: (index: number, show: (ms: number) => string) => object, nodeMemory: number[] }>}
 */
export async function timeEverywhere(cases) {
  const file = write("cases.json", JSON.stringify(cases));
  const native = timeProgram(join(ROOT, "target/release/examples/time_calls"), [file, join(ROOT, "models")]);
  const node = JSON.parse(timeProgram(process.execPath, [join(ROOT, "benches/calls/node.js"), file]).output);
  /** @type {Record<string, (number | null)[]>} */
  const times = { Native: JSON.parse(native.output), Python: timeInPython(file), Node: node.times };
  for (const found of findBrowsers()) {
    times[found.name[0].toUpperCase() + found.name.slice(1)] = await timeInBrowser(found, cases);
  }
  return {
    byPlace: (index, show) =>
      Object.fromEntries(Object.entries(times).map(([place, { [index]: ms }]) => [place, ms === null ? "" : show(ms)])),
    nodeMemory: node.memory,
  };
}
