/** The sound of a hammer that falls on nothing. It is made here, so that there is no file to fetch. */

/** @typedef {{at: number, hertz: number, resonance: number, seconds: number, level: number}} Knock */

/** When the hammer falls, in seconds. The animation in click.css keeps the same time. */
const FALL = 0.36;
/** @type {Knock[]} The ratchet twice; and then the hammer's snap, its ring, and the thud of the frame. */
const KNOCKS = [
  { at: 0.02, hertz: 3600, resonance: 6, seconds: 0.03, level: 0.5 },
  { at: 0.15, hertz: 2900, resonance: 6, seconds: 0.04, level: 0.7 },
  { at: FALL, hertz: 2300, resonance: 1.5, seconds: 0.05, level: 1.4 },
  { at: FALL, hertz: 4400, resonance: 40, seconds: 0.3, level: 2 },
  { at: FALL, hertz: 260, resonance: 3, seconds: 0.14, level: 3 },
];

/**
 * Each knock is a burst of noise, filtered round one pitch, that dies away at once.
 * @param {BaseAudioContext} audio
 * @param {number} volume From 0 to 1.
 */
export function playClick(audio, volume) {
  const buffer = new AudioBuffer({ length: Math.ceil(audio.sampleRate / 2), sampleRate: audio.sampleRate });
  // As good as random to the ear, and the same every time, so its loudest moment is known not to clip.
  buffer.getChannelData(0).set(Float32Array.from({ length: buffer.length }, (_, n) => 0.8 * Math.sin(n ** 3)));
  const speakers = new GainNode(audio, { gain: volume });
  speakers.connect(audio.destination);
  for (const { at, hertz, resonance, seconds, level } of KNOCKS) {
    const start = audio.currentTime + at;
    const noise = new AudioBufferSourceNode(audio, { buffer });
    const pitch = new BiquadFilterNode(audio, { type: "bandpass", frequency: hertz, Q: resonance });
    const envelope = new GainNode(audio);
    envelope.gain.setValueAtTime(level, start).exponentialRampToValueAtTime(0.001, start + seconds);
    noise.connect(pitch).connect(envelope).connect(speakers);
    noise.start(start, 0, seconds);
  }
}
