// Running programs from the repository's root.
import { spawnSync } from "node:child_process";
import { existsSync, readdirSync, statSync } from "node:fs";
import { delimiter, join } from "node:path";
import { fileURLToPath } from "node:url";

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));

/** Where the tools that the machine lacks are installed. */
export const TOOLCHAIN = process.env.KOSOADO_TOOLCHAIN ?? join(ROOT, ".toolchain");

const OWN_PROGRAMS = [
  join(ROOT, "node_modules/.bin"),
  ...["bin", "conda/bin", "node_modules/.bin"].map((folder) => join(TOOLCHAIN, folder)),
];
process.env.PATH = [...OWN_PROGRAMS, process.env.PATH].join(delimiter);

/**
 * Ends the script with a message.
 * @param {string} message
 * @returns {never}
 */
export function fail(message) {
  console.error(`error: ${message}`);
  process.exit(1);
}

/**
 * Runs a program in view, and ends the script if it fails.
 * @param {string} program
 * @param {string[]} args
 * @param {Record<string, string>} [env]
 */
export function run(program, args, env) {
  const command = [program, ...args].join(" ");
  console.error(`$ ${command}`);
  const { status, error } = spawnSync(program, args, { cwd: ROOT, stdio: "inherit", env: { ...process.env, ...env } });
  if (status !== 0) fail(`\`${command}\` failed${error ? `: ${error.message}` : ""}`);
}

/** @param {string[]} files */
export function runNodeTests(files) {
  run("node", ["--test", "--test-concurrency=1", "--test-reporter=spec", ...files]);
}

/**
 * What a program prints, or undefined if it is missing or fails.
 * @param {string} program
 * @param {string[]} args
 */
export function outputOf(program, args) {
  const { status, stdout } = spawnSync(program, args, { cwd: ROOT, encoding: "utf8", maxBuffer: 1 << 28 });
  return status === 0 ? stdout.trim() : undefined;
}

/**
 * The first of these programs that exists, each a name on PATH or a full path.
 * @param {string[]} programs
 */
export function locate(...programs) {
  const folders = (process.env.PATH ?? "").split(delimiter);
  const places = programs.flatMap((name) => (name.includes("/") ? name : folders.map((folder) => join(folder, name))));
  return places.find((place) => existsSync(place));
}

/**
 * The files of a folder and of the folders in it, relative to it.
 * @param {string} folder
 */
export const filesIn = (folder) =>
  readdirSync(folder, { recursive: true, encoding: "utf8" }).filter((name) => statSync(join(folder, name)).isFile());
