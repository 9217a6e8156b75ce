// npm run waveform   bundles wavesurfer.js for the annotation page again, after an update
import { writeFileSync } from "node:fs";
import { bundleWaveform, WAVEFORM_BUNDLE } from "./lib/waveform-bundle.js";

writeFileSync(WAVEFORM_BUNDLE, await bundleWaveform());
