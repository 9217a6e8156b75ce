import puppeteer from "puppeteer-core";
import { CHROMIUM_FLAGS } from "./toolchain.js";

/** @import { LaunchOptions } from "puppeteer-core" */

/** @param {string} [soundServer] @returns {LaunchOptions} */
const firefoxOptions = (soundServer) => ({
  browser: "firefox",
  extraPrefsFirefox: {
    // A click waits for a frame, which a tab behind another would get only after seconds.
    "layout.throttled_frame_rate": 60,
    ...(soundServer && { "media.navigator.permission.disabled": true, "media.navigator.streams.fake": false }),
  },
});

/** @param {string} [soundServer] @returns {LaunchOptions} */
const chromiumOptions = (soundServer) =>
  soundServer
    ? { args: [...CHROMIUM_FLAGS, "--use-fake-ui-for-media-stream"], ignoreDefaultArgs: ["--mute-audio"] }
    : { args: CHROMIUM_FLAGS };

/**
 * Starts one of `findBrowsers()`, headless.
 * @param {{ name: string, path: string }} browser
 * @param {{ soundServer?: string }} [options] With the address of a PulseAudio server, the browser plays to its speakers,
 *   and opens its microphone without asking.
 */
export function launch({ name, path }, { soundServer } = {}) {
  const options = name === "firefox" ? firefoxOptions(soundServer) : chromiumOptions(soundServer);
  const env = { ...process.env, ...(soundServer && { PULSE_SERVER: soundServer }) };
  return puppeteer.launch({ ...options, env, executablePath: path, timeout: 60_000 });
}
