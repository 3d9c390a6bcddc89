/**
 * The moment when an empty gun clicks. All that it needs is here from the start, and it acts on nothing but the event,
 * so no page can tell that one is coming.
 */

import { h, svg } from "../../kit/dom.mjs";
import { t } from "../../kit/i18n.mjs";
import { playClick } from "./sound.mjs";

/** @typedef {import("../../kit/client/client.mjs").Client} Client */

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
    if (!this.#wanted() || !navigator.userActivation.isActive) return;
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
