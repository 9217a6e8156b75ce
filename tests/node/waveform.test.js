import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { bundleWaveform, WAVEFORM_BUNDLE } from "../../scripts/lib/waveform-bundle.js";

test("the annotation page's wavesurfer.js is the installed one, with its licence", async () => {
  const committed = readFileSync(WAVEFORM_BUNDLE, "utf8");
  assert.ok(committed === (await bundleWaveform()), "run `npm run waveform`, and commit the result");
  assert.match(committed, /^\/\*! wavesurfer\.js [\d.]+\s+BSD 3-Clause License/);
});
