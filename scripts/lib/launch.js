import puppeteer from "puppeteer-core";
import { CHROMIUM_FLAGS } from "./toolchain.js";

const FIREFOX_OPTIONS = /** @type {const} */ ({
  browser: "firefox",
  // A click waits for a frame, which a tab behind another would get only after seconds.
  extraPrefsFirefox: { "layout.throttled_frame_rate": 60 },
});

/**
 * Starts one of `findBrowsers()`, headless.
 * @param {{ name: string, path: string }} browser
 */
export function launch({ name, path }) {
  const options = name === "firefox" ? FIREFOX_OPTIONS : { args: CHROMIUM_FLAGS };
  return puppeteer.launch({ ...options, executablePath: path, timeout: 60_000 });
}
