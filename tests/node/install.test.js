// The package as users get it: installed into an empty project, with nothing but Node.
import assert from "node:assert/strict";
import { cpSync, rmSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { promisify } from "node:util";
import webpack from "webpack";
import { ROOT } from "../../scripts/lib/shell.js";
import { createProject, pack, run, scratch, writeFiles } from "../project.js";

// Valid both as JavaScript and as strict TypeScript.
const PROGRAM = `
import init, { Actions, Dialogue, load, parse, resolve, zeroAnaphora } from "kosoado";
import { scatter } from "kosoado/tangram";

await init();
const scene = { objects: scatter(1) };
const square = resolve("正方形", scene).ids;
const dialogue = new Dialogue(scene);
dialogue.push({ type: "hover", t: 0, ids: ["3"] });
const [clause] = dialogue.understand("回して", { actions: Actions.fromLexicon("action turn object: 回す") });
await Promise.all([load("anaphora"), load("parser")]);
const predicates = zeroAnaphora(parse("太郎は駅に着いた。すぐに切符を買った。"));
const subject = predicates.at(-1)?.arguments.find((argument) => argument.case === "ガ");
console.log(JSON.stringify([square, dialogue.resolve("それ").ids, clause.arguments[0].ids, subject?.omitted, subject?.antecedent?.text]));
`;

const ANSWER = [["6"], ["3"], ["3"], true, "太郎"];
const tarball = pack();

function installAndRun(name, specifier) {
  const project = createProject(name, specifier, { "main.js": PROGRAM });
  assert.deepEqual(JSON.parse(run(project, process.execPath, "main.js")), ANSWER);
  return project;
}

test("the packed tarball runs, and has strict types", () => {
  // The meanings are 5 MB of this. The large model would not fit.
  assert.ok(tarball.unpackedSize < 22e6, `${tarball.unpackedSize} bytes`);
  const project = installAndRun("from-tarball", tarball.path);
  run(project, "publint", "--strict", tarball.path);

  const misuses = `
    import type { Adjustment, Predicate, Resolution, Scene } from "kosoado";
    import { PageDialogue } from "kosoado/dom";
    export const elements: Element[] = new PageDialogue("button").resolve("それ").elements;
    // @ts-expect-error
    export const change: Adjustment = { turns: "1" };
    export const typed: [Scene, Resolution, Predicate[], Dialogue] = [scene, resolve("", scene), predicates, dialogue];
    import { type Clause, Conversation, type ConversationReply, understand } from "kosoado";
    export const heard: [Clause[], ConversationReply] = [understand("", scene), new Conversation(dialogue).hear("")];
    // @ts-expect-error
    understand("", scene, { actions: "action turn object: 回す" });
    // @ts-expect-error
    resolve(scene, "それ");
    // @ts-expect-error
    load("no-such-model");
    // @ts-expect-error
    dialogue.push({ type: "wink", t: 0 });`;
  writeFiles(project, { "typed.ts": PROGRAM + misuses });
  for (const module of ["nodenext", "preserve"]) {
    run(project, "tsc", "--strict", "--noEmit", "--module", module, "--target", "es2022", "typed.ts");
  }
});

const SERVER_SETTINGS = {
  "webpack's defaults": {},
  // Its server code gets the paths that a browser would ask for.
  "the settings of Next.js": {
    module: { parser: { javascript: { url: "relative" } } },
    output: { publicPath: "/_next/", assetModuleFilename: "static/media/[name].[hash][ext]" },
  },
};

for (const [title, settings] of Object.entries(SERVER_SETTINGS)) {
  test(`server code that is bundled with ${title} finds its files`, async () => {
    const large = `await load("anaphora-large", ${JSON.stringify(join(ROOT, "models/anaphora-large.bin"))});`;
    const files = { "main.js": PROGRAM + large, "server/package.json": '{ "type": "commonjs" }' };
    const project = createProject(title, tarball.path, files);
    const output = { ...settings.output, path: join(project, "server"), filename: "routes/main.js" };
    const bundling = { mode: "production", target: "node", context: project, entry: "./main.js", ...settings, output };
    const stats = await promisify(webpack)(bundling);
    assert.equal(stats.toString("errors-warnings"), "webpack compiled successfully");
    // A deployment has the bundle alone.
    rmSync(join(project, "node_modules"), { recursive: true });
    const main = join(output.path, output.filename);
    assert.deepEqual(JSON.parse(run(scratch, process.execPath, main)), ANSWER);
  });
}

test("a git URL installs with no build step", () => {
  // The working tree as it would be committed, so that the test does not depend on what has been.
  const repository = join(scratch, "repository");
  const files = run(ROOT, "git", "ls-files", "-z", "--cached", "--others", "--exclude-standard").split("\0");
  const deleted = run(ROOT, "git", "ls-files", "-z", "--deleted").split("\0");
  for (const file of [...files, "pkg"].filter((file) => file && !deleted.includes(file))) {
    cpSync(join(ROOT, file), join(repository, file), { recursive: true });
  }
  const git = (...args) => run(repository, "git", "-c", "user.name=test", "-c", "user.email=test@localhost", ...args);
  git("init");
  git("add", "--all");
  git("commit", "--no-gpg-sign", "--message=Test");
  installAndRun("from-git", `git+${pathToFileURL(repository)}`);
});
