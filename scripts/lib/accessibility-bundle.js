// Puts dom-accessibility-api into pkg/, so that `kosoado/dom` imports it by path and needs no bundler or import map.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { ROOT, run } from "./shell.js";

const LIBRARY = join(ROOT, "node_modules/dom-accessibility-api");

/** What js/dom/ uses. */
const TYPES = `export function computeAccessibleName(element: Element, options?: { hidden?: boolean }): string;
export function computeAccessibleDescription(element: Element): string;
export function getRole(element: Element): string | null;
`;

/** @param {string} pkg The folder of a build. */
export function bundleAccessibility(pkg) {
  const file = join(pkg, "accessibility.js");
  run("rolldown", [join(LIBRARY, "dist/index.mjs"), "--format=esm", "--minify", `--file=${file}`]);
  const { name, version } = JSON.parse(readFileSync(join(LIBRARY, "package.json"), "utf8"));
  const licence = readFileSync(join(LIBRARY, "LICENSE.md"), "utf8");
  // Bundlers keep a comment that begins with "!".
  writeFileSync(file, `/*! ${name} ${version}\n\n${licence}*/\n${readFileSync(file, "utf8")}`);
  writeFileSync(join(pkg, "accessibility.d.ts"), TYPES);
}
