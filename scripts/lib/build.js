// Builds pkg/: one wasm file for each of the crate's features, its bindings, and the package's types.
import { appendFileSync, existsSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join, relative } from "node:path";
import { gzipSync } from "node:zlib";
import { bundleAccessibility } from "./accessibility-bundle.js";
import { fail, filesIn, outputOf, ROOT, run } from "./shell.js";
import { shielded } from "./shield.js";
import { forgetSources, recordSources } from "./sources.js";
import { ensureNodeModules, ensureRust, ensureWasmBindgen, ensureWasmOpt, WASM_TARGET } from "./toolchain.js";

export const MODULES = ["scene", "text", "board", "understand"];

// What rustc may emit. Without these wasm-opt refuses the file; with more, it could emit what browsers lack.
const WASM_FEATURES = [
  "bulk-memory",
  "multivalue",
  "mutable-globals",
  "nontrapping-float-to-int",
  "reference-types",
  "sign-ext",
];

/** @param {string} module */
const usesSimd = (module) => module === "text";

/**
 * Every page that resolves downloads the scene module. It is an eighth smaller gzipped when built for size.
 * @param {string} module
 */
const isBuiltForSize = (module) => !usesSimd(module);

/** @typedef {{ module: string, pkg: string }} Output A module, and the folder that its files go into. */

/** @param {Output} output */
const wasmFile = ({ module, pkg }) => join(pkg, `${module}_bg.wasm`);

/** @param {Output} output */
const bindingsFile = ({ module, pkg }) => join(pkg, `${module}.js`);

/**
 * Cargo's options that select one module.
 * @param {string} module
 */
export const cargoOptionsOf = (module) => `--lib --target ${WASM_TARGET} --no-default-features -F ${module}`.split(" ");

/** @returns {{ target_directory: string, packages: { source: string | null, manifest_path: string }[] }} */
function cargoMetadata() {
  const json = outputOf("cargo", ["metadata", "--locked", "--format-version=1", "--filter-platform", WASM_TARGET]);
  return JSON.parse(json ?? fail("`cargo metadata --locked` failed; run it to see why"));
}

/**
 * @param {Output} output
 * @param {string[]} profile Cargo's options that select a profile.
 * @param {string} compiled Where Cargo puts the result.
 * @param {string[]} [flags] For rustc, in dependencies too.
 */
function compile(output, profile, compiled, flags = []) {
  const { module, pkg } = output;
  const simd = usesSimd(module) ? ["-Ctarget-feature=+simd128"] : [];
  const env = { CARGO_ENCODED_RUSTFLAGS: [...flags, ...simd].join("\x1f") };
  // The cdylib alone: beside an rlib, Cargo skips link-time optimisation.
  run("cargo", ["rustc", "--locked", ...cargoOptionsOf(module), "--crate-type=cdylib", ...profile], env);
  const options = ["--target=web", "--omit-default-module-path", `--out-dir=${pkg}`, `--out-name=${module}`];
  run("wasm-bindgen", [...options, compiled]);
  rmSync(`${wasmFile(output)}.d.ts`);
  writeFileSync(bindingsFile(output), shielded(readFileSync(bindingsFile(output), "utf8")));
}

/** @param {Output} output */
function optimise(output) {
  const { module } = output;
  const features = [...WASM_FEATURES, ...(usesSimd(module) ? ["simd"] : [])].map((name) => `--enable-${name}`);
  // Inlining a function into its one caller saves bytes before gzip, and costs more after it. It also makes functions
  // so large that V8 needs 40 MB more to optimise them.
  const passes = [isBuiltForSize(module) ? "-Oz" : "-O3", "--one-caller-inline-max-function-size=0"];
  run("wasm-opt", [
    ...passes,
    // Related functions then lie side by side, and compress better.
    "--reorder-functions-by-name",
    "--strip-debug",
    "--strip-producers",
    ...features,
    wasmFile(output),
    "-o",
    wasmFile(output),
  ]);
}

/**
 * Every page downloads the bindings of each module that the entry imports. Their comments stay in the types.
 * @param {Output} output
 */
function minifyBindings(output) {
  const file = bindingsFile(output);
  // They are always given bytes. Node loads its whole HTTP client for a mere `typeof Request`, which is slow.
  const withoutFetch = ["--define=Request=undefined", "--define=Response=undefined"];
  const options = ["--module", "--compress", "--mangle", "--keep-classnames", "--comments=/@ts-self/"];
  run("terser", [file, ...options, ...withoutFetch, "-o", file]);
}

/**
 * The repository's files that rustc read, from Cargo's Makefile-style list.
 * @param {string} listFile
 */
function sourcesIn(listFile) {
  const [, ...paths] = readFileSync(listFile, "utf8")
    .trim()
    .split(/(?<!\\) /);
  return paths.map((path) => relative(ROOT, path.replaceAll("\\ ", " "))).filter((path) => !path.startsWith(".."));
}

/**
 * Puts the declarations of the hand-written modules beside those that come from the Rust.
 * @param {string} root
 * @param {string[]} entries Relative to `root`.
 */
function declareTypes(root, entries) {
  const options = "--ignoreConfig --allowJs --strict --declaration --emitDeclarationOnly --skipLibCheck";
  const target = "--module nodenext --target esnext --types node";
  const paths = [
    "--rootDir",
    join(root, "js"),
    "--outDir",
    join(root, "pkg"),
    ...entries.map((file) => join(root, file)),
  ];
  run("tsc", [...`${options} ${target}`.split(" "), ...paths]);
  const entry = join(root, "pkg/index.d.ts");
  // The bindings' classes have `Symbol.dispose`, which a user's own settings may not know.
  writeFileSync(entry, `/// <reference lib="esnext.disposable" />\n${readFileSync(entry, "utf8")}`);
  /** @param {string} file */
  const typesIn = (file) => readFileSync(file, "utf8").match(/(?<=^export (?:interface|type) )\w+/gm) ?? [];
  const exported = new Set([...typesIn(entry), "InitInput", "InitOutput", "SyncInitInput"]);
  for (const module of MODULES) {
    const names = typesIn(join(root, `pkg/${module}.d.ts`)).filter((name) => !exported.has(name));
    for (const name of names) exported.add(name);
    if (names.length > 0) appendFileSync(entry, `export type { ${names.join(", ")} } from "./${module}.js";\n`);
  }
}

/**
 * The package as it is shipped.
 * @param {string} root The folder that gets pkg/: the repository, or one with a copy of its js/ and package.json.
 */
export function buildPackage(root) {
  ensureNodeModules();
  ensureRust();
  ensureWasmBindgen();
  ensureWasmOpt();
  const { target_directory, packages } = cargoMetadata();
  // Panic messages hold the paths of source files, which would name the builder's home folder.
  const registries = packages.filter(({ source }) => source).map((crate) => dirname(dirname(crate.manifest_path)));
  const localFolders = [...new Set(registries), outputOf("rustc", ["--print", "sysroot"]) ?? ROOT, ROOT];
  const flags = localFolders.map((folder) => `--remap-path-prefix=${folder}=.`);
  const compiled = join(target_directory, WASM_TARGET, "wasm/kosoado");
  const entries = filesIn(join(ROOT, "js")).map((name) => `js/${name}`);
  const scripts = ["accessibility-bundle", "build", "shield"].map((name) => `scripts/lib/${name}.js`);
  const sources = new Set(["Cargo.toml", "Cargo.lock", "package-lock.json", ...scripts, ...entries]);

  process.env.CARGO_INCREMENTAL = "0";
  const pkg = join(root, "pkg");
  rmSync(pkg, { recursive: true, force: true });
  for (const module of MODULES) {
    const output = { module, pkg };
    const forSize = isBuiltForSize(module) ? ['--config=profile.wasm.opt-level="z"'] : [];
    compile(output, ["--profile=wasm", ...forSize], `${compiled}.wasm`, flags);
    optimise(output);
    minifyBindings(output);
    for (const source of sourcesIn(`${compiled}.d`)) sources.add(source);
    const bytes = readFileSync(wasmFile(output));
    const leaked = localFolders.find((folder) => bytes.includes(join(folder, "/")));
    if (leaked) fail(`pkg/${module}_bg.wasm holds the local path ${leaked}`);
    console.log(`pkg/${module}_bg.wasm: ${bytes.length} bytes, ${gzipSync(bytes).length} gzipped`);
  }
  bundleAccessibility(pkg);
  declareTypes(root, entries);
  recordSources(pkg, [...sources]);
}

/**
 * A build for development: incremental, with overflow checks and panic messages, and not to be committed.
 * @param {string[]} modules Any other module is built only if it is missing.
 */
export function buildQuickly(modules) {
  ensureRust();
  ensureWasmBindgen();
  forgetSources();
  const compiled = join(cargoMetadata().target_directory, WASM_TARGET, "debug/kosoado.wasm");
  for (const module of MODULES) {
    const output = { module, pkg: join(ROOT, "pkg") };
    const isWanted = modules.includes(module) || !existsSync(wasmFile(output));
    if (isWanted) compile(output, ["--config=profile.dev.opt-level=1"], compiled);
  }
}
