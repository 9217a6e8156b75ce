// The package as users get it: installed into an empty project, with nothing but Node.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { cpSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import { ROOT } from "../../scripts/lib/shell.js";

const scratch = mkdtempSync(join(tmpdir(), "kosoado install "));
after(() => rmSync(scratch, { recursive: true }));

function run(folder, program, ...args) {
  try {
    return execFileSync(program, args, { cwd: folder, encoding: "utf8", stdio: "pipe" });
  } catch (error) {
    throw new Error(`${program} failed:\n${error.stdout}${error.stderr}`);
  }
}

// Valid both as JavaScript and as strict TypeScript.
const PROGRAM = `
import init, { Dialogue, load, parse, resolve, zeroAnaphora } from "kosoado";
import { scatter } from "kosoado/tangram";

await init();
const scene = { objects: scatter(1) };
const square = resolve("正方形", scene).ids;
const dialogue = new Dialogue(scene);
dialogue.push({ type: "hover", t: 0, ids: ["3"] });
await Promise.all([load("anaphora"), load("parser")]);
const predicates = zeroAnaphora(parse("太郎は駅に着いた。すぐに切符を買った。"));
const subject = predicates.at(-1)?.arguments.find((argument) => argument.case === "ガ");
console.log(JSON.stringify([square, dialogue.resolve("それ").ids, subject?.omitted, subject?.antecedent?.text]));
`;

function installAndRun(name, specifier) {
  const project = join(scratch, name);
  mkdirSync(project);
  writeFileSync(join(project, "package.json"), '{ "type": "module" }');
  writeFileSync(join(project, "main.js"), PROGRAM);
  run(project, "npm", "install", "--offline", specifier);
  assert.deepEqual(JSON.parse(run(project, process.execPath, "main.js")), [["6"], ["3"], true, "太郎"]);
  return project;
}

test("the packed tarball runs, and has strict types", () => {
  const [{ filename }] = JSON.parse(run(ROOT, "npm", "pack", "--json", "--pack-destination", scratch));
  const project = installAndRun("from-tarball", join(scratch, filename));
  run(project, "publint", "--strict", join(scratch, filename));

  const misuses = `
    import type { Predicate, Resolution, Scene } from "kosoado";
    export const typed: [Scene, Resolution, Predicate[], Dialogue] = [scene, resolve("", scene), predicates, dialogue];
    // @ts-expect-error
    resolve(scene, "それ");
    // @ts-expect-error
    load("no-such-model");
    // @ts-expect-error
    dialogue.push({ type: "wink", t: 0 });`;
  writeFileSync(join(project, "typed.ts"), PROGRAM + misuses);
  run(project, "tsc", "--strict", "--noEmit", "--module", "nodenext", "--target", "es2022", "typed.ts");
});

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
