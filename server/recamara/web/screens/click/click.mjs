/**
 * The moment when an empty gun clicks. All that it needs is here from the start, and it acts on nothing but the event,
 * so no page can tell that one is coming.
 */

import { h, svg } from "../../kit/dom.mjs";
import { t } from "../../kit/i18n.mjs";

/** @import { Client } from "../../kit/client/client.mjs" */

/** As long as the animation in click.css. */
const SHOWN_MS = 1_900;
const CHAMBERS = [0, 60, 120, 180, 240, 300];

export class ClickMoment {
  /** @type {AudioContext | null} */
  #audio = null;
  /** @type {(() => void) | undefined} */
  #stop;
  /** @type {Client | null} */
  #client = null;
  #wanted;
  #volume;

  /**
   * @param {() => boolean} wanted The host's switch.
   * @param {() => number} [volume] The host's, from 0 to 1.
   */
  constructor(wanted, volume = () => 1) {
    this.#wanted = wanted;
    this.#volume = volume;
    // A phone lets a page start its sound only during a tap, which is over by the time the server answers.
    for (const type of ["click", "keydown"]) addEventListener(type, () => this.#wake(), { capture: true });
  }

  /** @param {Client | null} client In place of any earlier one. */
  follow(client) {
    if (client === this.#client) return;
    this.#client = client;
    this.#stop?.();
    this.#stop = client?.on("entry", (entry) => this.#hear(entry, client));
  }

  #wake() {
    if (!this.#wanted() || navigator.userActivation?.isActive === false) return;
    this.#audio ??= new AudioContext();
    if (this.#audio.state !== "running") void this.#audio.resume();
  }

  /** @type {(entry: Wire.Entry, client: Client) => void} */
  #hear({ events, names = {}, replay }, client) {
    const click = events.find((event) => event.type === "clicked");
    if (!click || replay || document.hidden || !this.#wanted()) return;
    const own = isShooter(client, click.character);
    show(`${names[click.character]} · ${click.weapon_name}`, own);
    if (this.#audio?.state === "running") playClick(this.#audio, this.#volume() * (own ? 1 : 0.4));
  }
}

/**
 * The GM shoots for those with no player, and for anyone else when this very page is waiting for its command's answer.
 * @type {(client: Client, character: string) => boolean}
 */
function isShooter({ state, role, user, waiting }, character) {
  const owners = state?.characters[character]?.owners ?? [];
  return role === "gm" ? owners.length === 0 || waiting > 0 : owners.includes(user ?? "");
}

/**
 * It takes no clicks, and a screen reader has the card. As a popover it is above any dialog.
 * @type {(caption: string, own: boolean) => void}
 */
function show(caption, own) {
  const moment = h(
    "div",
    { class: ["recamara", "rc-click", own && "rc-click-own"], popover: "manual", "aria-hidden": true },
    cylinder(),
    h("span", { class: "rc-click-word", "data-text": t("card.click") }),
    h("span", { class: "rc-click-caption", "data-text": caption }),
  );
  document.querySelector(".rc-click")?.remove();
  document.body.append(moment);
  moment.showPopover();
  setTimeout(() => moment.remove(), SHOWN_MS);
}

/** A revolver's, from behind, with every chamber empty. */
function cylinder() {
  /** @type {(kind: string, cy: number, r: number, turn: number) => SVGElement} */
  const circle = (kind, cy, r, turn) => svg("circle", { class: kind, cy, r, transform: `rotate(${turn})` });
  return svg(
    "svg",
    { viewBox: "-56 -64 112 120" },
    svg(
      "g",
      { class: "rc-cylinder" },
      circle("rc-steel", 0, 50, 0),
      CHAMBERS.map((turn) => [circle("rc-flute", -53, 9, turn + 30), circle("rc-chamber", -30, 12.5, turn)]),
      circle("rc-chamber", 0, 5, 0),
    ),
    svg("circle", { class: "rc-struck", cy: -30, r: 12.5 }),
    svg("path", { class: "rc-hammer", d: "M-6 -63h12l-6 10z" }),
  );
}

// The sound of a hammer that falls on nothing. It is made here, so that there is no file to fetch.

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
