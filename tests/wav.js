const SAMPLE_RATE = 16_000;

/**
 * A WAV file as a study exports it, with a tone in each spell and silence between.
 * @param {number} seconds
 * @param {number[][]} spells Each from and to, in seconds.
 */
export function wavOf(seconds, spells) {
  const size = 2 * seconds * SAMPLE_RATE;
  const file = Buffer.alloc(44 + size);
  file.write("RIFF....WAVEfmt ");
  file.write("data", 36);
  const [pcmMono, sixteenBits] = [0x1_0001, 0x10_0002];
  const fields = { 4: 36 + size, 16: 16, 20: pcmMono, 24: SAMPLE_RATE, 28: 2 * SAMPLE_RATE, 32: sixteenBits, 40: size };
  for (const [offset, value] of Object.entries(fields)) file.writeUInt32LE(value, Number(offset));
  for (const [from, to] of spells) {
    for (let sample = Math.round(from * SAMPLE_RATE); sample < to * SAMPLE_RATE; sample++) {
      file.writeInt16LE(Math.round(12_000 * Math.sin(sample / 8)), 44 + 2 * sample);
    }
  }
  return file;
}
