import puppeteer from "puppeteer-core";
import { CHROMIUM_FLAGS } from "./toolchain.js";

/**
 * Starts one of `findBrowsers()`, headless.
 * @param {{ name: string, path: string }} browser
 */
export function launch({ name, path }) {
  const options = name === "firefox" ? { browser: /** @type {const} */ ("firefox") } : { args: CHROMIUM_FLAGS };
  return puppeteer.launch({ ...options, executablePath: path, timeout: 60_000 });
}
