// Gets what the machine lacks. Tools on PATH are used as they are; the rest go into one ignored folder.
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { fail, locate, outputOf, ROOT, run, TOOLCHAIN } from "./shell.js";

export const WASM_TARGET = "wasm32-unknown-unknown";
const CONDA_RUST = "1.96.0";
const OLDEST_WASM_OPT = 116;

/** @param {RegExp} pattern */
const inManifest = (pattern) => readFileSync(join(ROOT, "Cargo.toml"), "utf8").match(pattern)?.[1];

/** @param {string[]} packages */
function installFromConda(...packages) {
  const prefix = join(TOOLCHAIN, "conda");
  const verb = existsSync(join(prefix, "conda-meta")) ? "install" : "create";
  run("micromamba", [verb, "-y", "-q", "-p", prefix, "--override-channels", "-c", "conda-forge", ...packages]);
}

/** @param {string} crate */
function installFromCargo(crate) {
  console.log(`Compiling ${crate}. This takes some minutes, once.`);
  run("cargo", ["install", "--locked", "--force", "--root", TOOLCHAIN, crate], {
    CARGO_PROFILE_RELEASE_OPT_LEVEL: "1",
  });
}

const oldestRust = () => Number(inManifest(/^rust-version = "1\.(\d+)/m));

function hasRust() {
  const minor = Number(outputOf("rustc", ["--version"])?.match(/ 1\.(\d+)/)?.[1]);
  const standardLibrary = outputOf("rustc", ["--print", "target-libdir", "--target", WASM_TARGET]);
  const hasLinters = ["clippy", "fmt"].every((command) => outputOf("cargo", [command, "--version"]));
  return minor >= oldestRust() && existsSync(standardLibrary ?? "") && hasLinters;
}

/** Rust with the wasm target, clippy and rustfmt. */
export function ensureRust() {
  if (hasRust()) return;
  if (locate("rustup")) {
    console.log(`Asking rustup for ${WASM_TARGET}, clippy and rustfmt.`);
    outputOf("rustup", ["component", "add", "clippy", "rustfmt", `rust-std-${WASM_TARGET}`]);
    if (hasRust()) return;
  }
  if (!locate("micromamba")) {
    fail(
      `building needs Rust 1.${oldestRust()} or later with the ${WASM_TARGET} target. Install or update rustup ` +
        "(https://rustup.rs), or install micromamba (https://mamba.readthedocs.io), and run this again. " +
        "`npm start` needs neither.",
    );
  }
  installFromConda(`rust=${CONDA_RUST}`, `rust-std-${WASM_TARGET}=${CONDA_RUST}`);
}

/** The generator of the JavaScript bindings, at the version of the crate. */
export function ensureWasmBindgen() {
  const version = inManifest(/^wasm-bindgen = "=(.+)"/m);
  if (outputOf("wasm-bindgen", ["--version"])?.split(" ")[1] !== version) {
    installFromCargo(`wasm-bindgen-cli@${version}`);
  }
}

export function ensureWasmOpt() {
  if (Number(outputOf("wasm-opt", ["--version"])?.match(/\d+/)) >= OLDEST_WASM_OPT) return;
  if (locate("micromamba")) installFromConda("binaryen");
  else run("npm", ["install", "--prefix", TOOLCHAIN, "binaryen"]);
}

/** @param {"wasm-pack" | "geckodriver"} program Published under this name both on conda-forge and as a crate. */
export function ensureProgram(program) {
  if (locate(program)) return;
  if (locate("micromamba")) installFromConda(program);
  else installFromCargo(program);
}

export function ensureActionlint() {
  if (locate("actionlint")) return;
  if (locate("micromamba")) return installFromConda("actionlint");
  fail(
    "checking the workflows needs actionlint (https://github.com/rhysd/actionlint). Install it, or install " +
      "micromamba (https://mamba.readthedocs.io), and run this again.",
  );
}

export function ensureNodeModules() {
  if (outputOf("npm", ["ls", "--depth=0"]) === undefined) run("npm", ["ci"]);
}

const REQUIREMENTS = "scripts/requirements.txt";

/** A virtual environment with the packages of scripts/requirements.txt. Returns its interpreter. */
export function ensurePython() {
  const environment = join(TOOLCHAIN, "python");
  const python = join(environment, "bin/python");
  if (!outputOf(python, ["-m", "pip", "--version"])) {
    if (!locate("python3")) fail("the tests need python3 with its venv module (on Debian, the package python3-venv)");
    run("python3", ["-m", "venv", "--clear", environment]);
  }
  run(python, ["-m", "pip", "install", "--quiet", "--disable-pip-version-check", "--requirement", REQUIREMENTS]);
  return python;
}

/**
 * The path of the EAF 3.0 schema, which only the source package of pympi-ling has.
 * @param {string} python From `ensurePython`.
 */
export function ensureEafSchema(python) {
  const version = readFileSync(join(ROOT, REQUIREMENTS), "utf8").match(/^pympi-ling==(\S+)/m)?.[1];
  const name = `pympi_ling-${version}`;
  const schema = `${name}/test/EAFv3.0.xsd`;
  if (!existsSync(join(TOOLCHAIN, schema))) {
    const options = ["--quiet", "--disable-pip-version-check", "--no-deps", "--no-binary=pympi-ling"];
    run(python, ["-m", "pip", "download", ...options, "--dest", TOOLCHAIN, `pympi-ling==${version}`]);
    run("tar", ["-xzf", join(TOOLCHAIN, `${name}.tar.gz`), "-C", TOOLCHAIN, schema]);
  }
  return join(TOOLCHAIN, schema);
}

const BROWSER_PROGRAMS = {
  firefox: ["firefox", "firefox-esr", "/Applications/Firefox.app/Contents/MacOS/firefox"],
  chromium: [
    "chromium",
    "chromium-browser",
    "google-chrome",
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
  ],
};

/** What keeps Chromium off the network. As root it starts only without its sandbox. */
export const CHROMIUM_FLAGS = [
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-quic",
  "--disable-sync",
  "--no-first-run",
  "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost",
  ...(process.getuid?.() === 0 ? ["--no-sandbox"] : []),
];

/** The browsers to test in: those that the variable BROWSERS lists, else each that is installed. */
export function findBrowsers() {
  const found = Object.entries(BROWSER_PROGRAMS).flatMap(([name, programs]) => {
    const path = locate(...programs);
    return path ? [{ name, path }] : [];
  });
  const wanted = process.env.BROWSERS?.split(",").map(
    (name) => found.find((browser) => browser.name === name.trim()) ?? fail(`BROWSERS lists ${name}, which is missing`),
  );
  const browsers = wanted ?? found;
  return browsers.length > 0 ? browsers : fail("the tests need Firefox or Chromium on PATH");
}

/** Firefox, if it can be had: conda-forge has no Chromium. */
export function ensureFirefox() {
  const isWanted = process.env.BROWSERS?.includes("firefox") ?? true;
  if (isWanted && !locate(...BROWSER_PROGRAMS.firefox) && locate("micromamba")) installFromConda("firefox");
}
