// A desktop runs sound ahead of all other work, through RealtimeKit. Without that, a machine that is busy with a build
// drops a tenth of the sound. These functions do the same where the system allows it, as it does for root.
import { execFile, spawnSync } from "node:child_process";
import { writeFile } from "node:fs/promises";
import { setPriority } from "node:os";

/** The threads of libpulse and of Firefox that carry sound. Chromium sees to its own. */
const SOUND_THREAD = /^(threaded-ml|AudioIP|GraphRunner)/;
const NICENESS = -10;
const LOOK_MS = 1000;
const REAL_TIME = ["--rr", "5"];

const isAllowed = spawnSync("chrt", [...REAL_TIME, "true"]).status === 0;
const ignore = () => {};

/** This process and all that it starts from now on. */
export function hurryTests() {
  if (isAllowed) setPriority(NICENESS);
}

/** @param id A thread, or a process for its first thread. */
export function hurryThread(id) {
  if (isAllowed) execFile("chrt", ["--pid", ...REAL_TIME, String(id)], ignore);
}

/** Goes on until the browser ends, since it starts a thread for each stream. */
export function hurryBrowser(browser) {
  if (!isAllowed) return;
  // A browser leads a session of its own, and Linux shares the processor between sessions first.
  const leader = browser.process();
  writeFile(`/proc/${leader.pid}/autogroup`, String(NICENESS)).catch(ignore);
  const hurried = new Set();
  function hurryNewThreads(_error, table) {
    for (const line of table.split("\n")) {
      const [id, name] = line.trim().split(/\s+/);
      if (!SOUND_THREAD.test(name) || hurried.has(id)) continue;
      hurried.add(id);
      hurryThread(id);
    }
  }
  const look = () => execFile("ps", ["-L", "--sid", String(leader.pid), "-o", "tid=,comm="], hurryNewThreads);
  const timer = setInterval(look, LOOK_MS).unref();
  leader.once("exit", () => clearInterval(timer));
}
