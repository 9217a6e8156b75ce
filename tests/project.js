// Fresh projects that install the package as its users do.
import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { ROOT } from "../scripts/lib/shell.js";

/** Its name has a space, as many home folders do. */
export const scratch = realpathSync(mkdtempSync(join(tmpdir(), "kosoado install ")));
process.on("exit", () => rmSync(scratch, { recursive: true }));

export function run(folder, program, ...args) {
  try {
    return execFileSync(program, args, { cwd: folder, encoding: "utf8", stdio: "pipe" });
  } catch (error) {
    throw new Error(`${program} failed:\n${error.stdout}${error.stderr}`);
  }
}

export function writeFiles(folder, files) {
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), text);
  }
}

/** The tarball's path, and what `npm pack` says of it. */
export function pack() {
  const [packed] = JSON.parse(run(ROOT, "npm", "pack", "--json", "--pack-destination", scratch));
  return { ...packed, path: join(scratch, packed.filename) };
}

/** The folder of a new project that has these files and has installed `specifier`. */
export function createProject(name, specifier, files) {
  const project = join(scratch, name);
  writeFiles(project, { "package.json": '{ "type": "module" }', ...files });
  run(project, "npm", "install", "--offline", specifier);
  return project;
}
