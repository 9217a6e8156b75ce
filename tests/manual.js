// The manual's pages, and their examples as programs. docs/architecture.md describes the kinds of block.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { ROOT } from "../scripts/lib/shell.js";

const docs = readdirSync(join(ROOT, "docs")).filter((name) => name.endsWith(".md"));

/** Each has a `path`, its `prose`, and its fenced `blocks`, each with a `kind` and its `code`. */
export const PAGES = ["README.md", "README.ja.md", ...docs.map((name) => `docs/${name}`)].map((path) => {
  const [text, fenced] = [readFileSync(join(ROOT, path), "utf8"), /^```([^\n]*)\n(.*?)^```$/gms];
  const blocks = [...text.matchAll(fenced)].map(([, kind, code]) => ({ kind, code }));
  return { path, prose: text.replace(fenced, ""), blocks };
});

/**
 * A module that runs the blocks in order, each seeing the names of those before it. It hands `claims` to `report`,
 * which is the source of a function: for each line that ends in `; // value`, the line, its value and that one.
 */
export function programOf(blocks, report) {
  const claim = (line, expression, value) => `claims.push([${JSON.stringify(line)}, ${expression}, ${value}]);`;
  // An import may not stand in an inner scope.
  const importInPlace = (_, whole, named, from) =>
    `const { ${[whole && `default: ${whole}`, named].filter(Boolean)} } = await import(${from});`;
  const scopes = blocks.map(({ code }) =>
    code
      .replace(/^import (\w+)?,? ?(?:\{(.*)\})? from (".*?");/gm, importInPlace)
      .replace(/^(.+); \/\/ ((?:["[{\d-]|true$|false$|null$).*)$/gm, claim),
  );
  return `const claims = [];\n${scopes.map((scope) => `{${scope}`).join("")}${"}".repeat(scopes.length)}\n(${report})(claims);`;
}
