// A study with a dialogue in it, and its annotators.
import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { settled } from "./annotate-page.js";
import { PROGRAM, serveStudy } from "./study-tools.js";

/** By a rehearsal's options, the files that it left. It plays in real time, so each is held only once. */
const rehearsed = {};

/** A served study in which one pair of bots has solved one puzzle. */
export async function rehearsedStudy(t, rehearsal = ["--seconds", "2"]) {
  const study = await serveStudy(t, "puzzles.per_pair = 1");
  await study.kill();
  study.run = (...args) =>
    execFileSync(PROGRAM, ["study", ...args, "--data", study.data], { encoding: "utf8", stdio: "pipe" });
  if (!rehearsed[rehearsal]) {
    study.run("rehearse", "--pairs", "1", ...rehearsal);
    rehearsed[rehearsal] = readdirSync(study.data).map((name) => [name, readFileSync(join(study.data, name))]);
  }
  for (const name of readdirSync(study.data)) rmSync(join(study.data, name));
  for (const [name, bytes] of rehearsed[rehearsal]) writeFileSync(join(study.data, name), bytes, { mode: 0o600 });
  await study.start();
  study.pageFor = (link) => new URL(`/www/annotate/?lang=en${new URL(link).hash}`, study.monitor).href;
  return study;
}

/** The researcher types a name. An annotator's link has it. */
export async function annotateAs(open, study, name, { isInvited = false } = {}) {
  const page = await open(study.pageFor(isInvited ? study.run("annotator", name) : study.monitor));
  await page.waitForSelector("#catalogue a");
  await page.type("#annotator", isInvited ? "someone else" : `${name}\n`);
  await page.click("#catalogue a");
  await settled(page);
  return page;
}

/** Gives the current expression this piece, and goes on. */
export async function label(page, piece) {
  await page.keyboard.press(piece);
  await settled(page);
  await page.keyboard.press("Enter");
}
