// Bundles wavesurfer.js for the annotation page, which imports by path. It lies in www/, so the package does not have it.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { build } from "rolldown";
import { ROOT } from "./shell.js";

const LIBRARY = join(ROOT, "node_modules/wavesurfer.js");
export const WAVEFORM_BUNDLE = join(ROOT, "www/annotate/vendor/wavesurfer.js");

/** The bundle's text, with the library's licence. */
export async function bundleWaveform() {
  // The declarations beside the bundle are also the list of what it exports.
  const entry = readFileSync(WAVEFORM_BUNDLE.replace(/js$/, "d.ts"), "utf8");
  const input = join(ROOT, "waveform-entry.js");
  const plugin = {
    name: "entry",
    resolveId: (/** @type {string} */ id) => (id === input ? id : null),
    load: (/** @type {string} */ id) => (id === input ? entry : null),
  };
  const { output } = await build({ input, plugins: [plugin], write: false, output: { format: "esm", minify: true } });
  const { name, version } = JSON.parse(readFileSync(join(LIBRARY, "package.json"), "utf8"));
  return `/*! ${name} ${version}\n\n${readFileSync(join(LIBRARY, "LICENSE"), "utf8")}*/\n${output[0].code}`;
}
