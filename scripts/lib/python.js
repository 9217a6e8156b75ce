// The Python package for the tests and the benchmarks. Users build it with pip.
import { copyFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { ROOT, run } from "./shell.js";
import { ensureRust } from "./toolchain.js";

/** Builds the compiled part, and puts it beside the Python files. Returns the folder for PYTHONPATH. */
export function buildPythonPackage() {
  ensureRust();
  // With the features that `cargo test --workspace` chose, only PyO3 and python/src remain to be compiled.
  const features = "--features=as-in-workspace,kosoado/train";
  // python/tests/test_install.py gives maturin the same file, so that PyO3 is compiled only once.
  const env = { PYO3_CONFIG_FILE: join(ROOT, "python/tests/pyo3-config.txt") };
  run("cargo", ["build", "--locked", "--release", "--package=kosoado-python", features], env);
  const library = `libkosoado_python.${process.platform === "darwin" ? "dylib" : "so"}`;
  const module = join(ROOT, "python/kosoado/_native.abi3.so");
  // Writing over the file would crash a Python that has it loaded.
  rmSync(module, { force: true });
  copyFileSync(join(ROOT, "target/release", library), module);
  return join(ROOT, "python");
}
