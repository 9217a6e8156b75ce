// npm test [STEP...]   gets the toolchain and runs every step, or the named ones
import { mkdirSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { cargoOptionsOf, MODULES } from "./lib/build.js";
import { checkFreshBuild } from "./lib/fresh-build.js";
import { buildPythonPackage } from "./lib/python.js";
import { checkScores } from "./lib/scores.js";
import { fail, filesIn, locate, ROOT, run, runNodeTests, TOOLCHAIN } from "./lib/shell.js";
import * as toolchain from "./lib/toolchain.js";

const WORKFLOWS = ".github/workflows";

/** @param {string} folder */
function testsIn(folder) {
  const names = readdirSync(join(ROOT, folder)).filter((name) => name.endsWith(".test.js"));
  return names.map((name) => `${folder}/${name}`);
}

/** @param {{ name: string, path: string }} browser */
function runWasmTests({ name, path }) {
  if (name === "firefox") toolchain.ensureProgram("geckodriver");
  else if (!locate("chromedriver") && !process.env.BROWSERS) return console.log("Skipped Chromium: no chromedriver.");
  const settings = join(TOOLCHAIN, "webdriver.json");
  mkdirSync(TOOLCHAIN, { recursive: true });
  const capabilities = { "goog:chromeOptions": { binary: path, args: toolchain.CHROMIUM_FLAGS } };
  writeFileSync(settings, JSON.stringify(name === "firefox" ? {} : capabilities));
  const browser = name === "firefox" ? "--firefox" : "--chrome";
  run("wasm-pack", ["test", "--headless", browser, "--mode=no-install", "--locked"], {
    WASM_BINDGEN_TEST_WEBDRIVER_JSON: settings,
    WASM_BINDGEN_TEST_DRIVER_TIMEOUT: "60",
    WASM_BINDGEN_TEST_TIMEOUT: "120",
  });
}

/** @type {Record<string, () => void | Promise<void>>} */
const STEPS = {
  build: checkFreshBuild,
  "lint-js"() {
    run("biome", ["ci", "--error-on-warnings"]);
    run("tsc", []);
  },
  "lint-rust"() {
    toolchain.ensureRust();
    run("cargo", ["fmt", "--all", "--check"]);
    const native = ["--workspace", "--all-targets"];
    const wasmTests = ["--target", toolchain.WASM_TARGET, "--test=wasm"];
    for (const options of [native, ...MODULES.map(cargoOptionsOf), wasmTests]) {
      run("cargo", ["clippy", "--locked", ...options, "--", "-D", "warnings"]);
    }
  },
  "lint-python"() {
    const python = toolchain.ensurePython();
    run(python, ["-m", "ruff", "check"]);
    run(python, ["-m", "ruff", "format", "--check", "python"]);
    run(python, ["-m", "mypy"]);
  },
  "lint-workflows"() {
    toolchain.ensureActionlint();
    run(
      "actionlint",
      filesIn(join(ROOT, WORKFLOWS)).map((name) => `${WORKFLOWS}/${name}`),
    );
  },
  // This also builds the `kosoado` command, which the steps below run.
  rust() {
    toolchain.ensureRust();
    run("cargo", ["test", "--locked", "--release", "--workspace"]);
  },
  scores: checkScores,
  wasm() {
    toolchain.ensureRust();
    toolchain.ensureWasmBindgen();
    toolchain.ensureProgram("wasm-pack");
    toolchain.ensureFirefox();
    toolchain.findBrowsers().forEach(runWasmTests);
  },
  node: () => runNodeTests(testsIn("tests/node")),
  python() {
    const python = toolchain.ensurePython();
    run(python, ["-m", "unittest", "discover", "--verbose", "--start-directory", "tests/python"], {
      EAF_SCHEMA: toolchain.ensureEafSchema(python),
    });
    run(python, ["-m", "pytest", "python", "-m", "not install"], { PYTHONPATH: buildPythonPackage() });
  },
  "python-install"() {
    toolchain.ensureRust();
    run(toolchain.ensurePython(), ["-m", "pytest", "python/tests/test_install.py"]);
  },
  browser() {
    toolchain.ensureFirefox();
    runNodeTests(testsIn("tests/browser"));
  },
};

const steps = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(STEPS);
const unknown = steps.find((step) => !Object.hasOwn(STEPS, step));
if (unknown) fail(`there is no step "${unknown}"; the steps are ${Object.keys(STEPS).join(", ")}`);
toolchain.ensureNodeModules();
for (const step of steps) {
  console.log(`\n== ${step}`);
  await STEPS[step]();
}
console.log(`\nPassed: ${steps.join(", ")}.`);
