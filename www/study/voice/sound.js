// A stretch of sound, and its binary form on the socket, which study/src/sound/ defines.

/**
 * @typedef {object} Sound
 * @property {number} t When its first decoded sample was captured.
 * @property {number} dialogue
 * @property {boolean} isSpeech
 * @property {Uint8Array[]} packets Opus packets, one after the other in time.
 */

/** Where each field of a message begins. Numbers are little-endian, and each packet follows its length. */
const AT = { now: 0, t: 8, seq: 16, dialogue: 20, flags: 24, packets: 25 };
const LENGTH_BYTES = 2;
const SPEECH_FLAG = 1;

/** @param {Uint8Array} bytes */
const fieldsOf = (bytes) => new DataView(bytes.buffer, bytes.byteOffset, bytes.byteLength);

/** @param {Sound} sound @param {{ seq: number, now: number }} [sending] */
export function pack({ t, dialogue, isSpeech, packets }, { seq, now } = { seq: 0, now: 0 }) {
  const bytes = new Uint8Array(packets.reduce((size, packet) => size + LENGTH_BYTES + packet.length, AT.packets));
  const fields = fieldsOf(bytes);
  fields.setFloat64(AT.now, now, true);
  fields.setFloat64(AT.t, t, true);
  fields.setUint32(AT.seq, seq, true);
  fields.setUint32(AT.dialogue, dialogue, true);
  fields.setUint8(AT.flags, isSpeech ? SPEECH_FLAG : 0);
  let at = AT.packets;
  for (const packet of packets) {
    fields.setUint16(at, packet.length, true);
    bytes.set(packet, at + LENGTH_BYTES);
    at += LENGTH_BYTES + packet.length;
  }
  return bytes;
}

/** @param {Uint8Array} bytes @returns {Sound} */
export function unpack(bytes) {
  const fields = fieldsOf(bytes);
  const packets = [];
  for (let at = AT.packets; at < bytes.length; ) {
    const start = at + LENGTH_BYTES;
    at = start + fields.getUint16(at, true);
    packets.push(bytes.subarray(start, at));
  }
  return {
    t: fields.getFloat64(AT.t, true),
    dialogue: fields.getUint32(AT.dialogue, true),
    isSpeech: (fields.getUint8(AT.flags) & SPEECH_FLAG) !== 0,
    packets,
  };
}

/** For the browser's storage, which holds only text. @param {Sound} sound */
export const soundToText = (sound) => btoa(String.fromCharCode(...pack(sound)));

/** @param {string} text */
export const soundFromText = (text) => unpack(Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0)));
