// The manual: its examples give what they say, its commands exist, and its links lead somewhere.
import assert from "node:assert/strict";
import { existsSync, mkdirSync, symlinkSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";
import { test } from "node:test";
import { ROOT } from "../../scripts/lib/shell.js";
import { PAGES, programOf } from "../manual.js";
import { run, scratch, writeFiles } from "../project.js";

process.env.PATH = [join(ROOT, "target/release"), process.env.PATH].join(delimiter);
mkdirSync(join(scratch, "node_modules"));
symlinkSync(ROOT, join(scratch, "node_modules/kosoado"));

/** Scenes of two objects, one of which is named by its colour in German. */
function corpus(count) {
  const scenes = Array.from({ length: count }, (_, index) => {
    const colours = index % 2 ? ["red", "blue"] : ["blue", "red"];
    const objects = colours.map((color, place) => ({ id: color, center: [90 * place, 0], attributes: { color } }));
    const [id, text] = index % 4 < 2 ? ["red", "das rote"] : ["blue", "das blaue"];
    return JSON.stringify({ objects, events: [{ t: 0, type: "mention", ids: [id], text }] });
  });
  return scenes.join("\n");
}
// The files that the manual takes its reader to have.
writeFiles(scratch, { "corpus.jsonl": corpus(40), "held-back.jsonl": corpus(8) });

function runSession(session) {
  for (const step of session.split(/^\$ /m).slice(1)) {
    const [command, ...lines] = step.trimEnd().split("\n");
    const printed = run(scratch, "bash", "-o", "pipefail", "-c", command).trimEnd();
    const parts = lines.join("\n").split("…");
    const pattern = parts.map((part) => part.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&")).join(".*");
    if (lines.length > 0) assert.match(printed, new RegExp(`^${pattern}$`, "s"), `${command} printed ${printed}`);
  }
}

/** clap refuses an unknown command or option even when `--help` follows it. */
function checkCommands(code) {
  for (const [, written] of code.matchAll(/^kosoado ([^|>#[\n]*)/gm)) {
    run(scratch, "kosoado", ...written.trim().split(/ +/), "--help");
  }
}

for (const { path, blocks } of PAGES) {
  const ofKind = (...kinds) => blocks.filter(({ kind }) => kinds.includes(kind));
  if (ofKind("console", "js", "sh", "").length === 0) continue;
  test(`the examples in ${path} give what they say`, () => {
    for (const { code } of ofKind("sh", "")) checkCommands(code);
    for (const { code } of ofKind("console")) runSession(code);
    writeFiles(scratch, { "main.mjs": programOf(ofKind("js"), "(claims) => console.log(JSON.stringify(claims))") });
    const claims = JSON.parse(run(scratch, process.execPath, "main.mjs").trim().split("\n").at(-1));
    assert.equal(claims.length > 0, ofKind("js").length > 0, "an example shows no result");
    for (const [line, value, claimed] of claims)
      assert.deepEqual(value, claimed, `${line} gave ${JSON.stringify(value)}`);
  });
}

test("every link within the repository leads to a file and a heading", () => {
  const anchorOf = (heading) =>
    heading
      .toLowerCase()
      .replace(/[^\p{L}\p{N} _-]/gu, "")
      .replaceAll(" ", "-");
  const anchors = PAGES.flatMap(({ path, prose }) =>
    [...prose.matchAll(/^#+ (.*)/gm)].map(([, heading]) => `${path}#${anchorOf(heading)}`),
  );
  const broken = PAGES.flatMap(({ path, prose }) =>
    [...prose.matchAll(/\]\((?!https?:)([^#)]*)(#[^)]*)?\)/g)].flatMap(([link, file, anchor]) => {
      const target = file ? join(dirname(path), file) : path;
      return (anchor ? anchors.includes(target + anchor) : existsSync(join(ROOT, target))) ? [] : `${path}: ${link}`;
    }),
  );
  assert.deepEqual(broken, []);
});
