/** The element behind `pictureView`. Its image is in a shadow root, where redrawing the page does not disturb it. */

import { Refusal } from "../client/refusal.mjs";
import { h } from "../dom.mjs";
import { t } from "../i18n.mjs";
import { fetchPicture, source } from "./transfer.mjs";

/** @import { Client } from "../client/client.mjs" */

/** @type {(() => void)[]} */
let stops = [];
/** @type {Map<string, Promise<string | null>>} The address of each picture, by id. */
const addresses = new Map();
/** @type {Set<Picture>} */
const onPage = new Set();

class Picture extends HTMLElement {
  static observedAttributes = ["data-picture", "data-face", "data-alt"];
  #root = this.attachShadow({ mode: "open" });
  /** @type {string | null} The id of the picture that it has, or has asked for. */
  #picture = null;

  connectedCallback() {
    onPage.add(this);
    this.follow();
  }

  disconnectedCallback() {
    onPage.delete(this);
  }

  attributeChangedCallback() {
    this.#root.querySelector("img")?.setAttribute("alt", this.dataset.alt ?? "");
    if (this.isConnected) this.follow();
  }

  follow() {
    const { picture, face } = this.dataset;
    const character = source.client?.state?.characters[face ?? ""];
    if (!character) source.client?.archive.need(face);
    const wanted = picture || character?.portrait || null;
    if (wanted === this.#picture) return;
    this.#picture = wanted;
    this.#root.replaceChildren();
    this.#load();
  }

  retry() {
    if (!this.#root.querySelector("img")) this.#load();
  }

  async #load() {
    const picture = this.#picture;
    if (!picture || !source.client) return;
    const src = await addressOf(source.client, picture);
    if (picture !== this.#picture) return;
    const why = source.client?.status === "connected" ? "picture.missing" : "picture.not_kept";
    const missing = () => this.#root.replaceChildren(h("span", { part: "missing" }, t(why)));
    if (!src) return missing();
    const image = h("img", { part: "image", src, alt: this.dataset.alt ?? "", onerror: missing });
    this.#root.replaceChildren(h("span", { part: "backing" }), image);
  }
}

/** @type {(client: Client, picture: string) => Promise<string | null>} */
function addressOf(client, picture) {
  const address = addresses.get(picture) ?? find(client, picture).then(URL.createObjectURL, forget);
  addresses.set(picture, address);
  return address;

  /** @param {unknown} error The link may come back, and a picture that is refused now may be shown later. */
  function forget(error) {
    addresses.delete(picture);
    if (error instanceof Refusal) return null;
    throw error;
  }
}

/** @type {(client: Client, picture: string) => Promise<Blob>} */
async function find(client, picture) {
  const kept = await source.shelf?.get(picture);
  if (kept) return kept;
  if (client.status !== "connected") throw new Refusal("offline");
  return fetchPicture(client, picture);
}

/** @param {"follow" | "retry"} action */
function tellAll(action) {
  for (const each of onPage) each[action]();
}

/**
 * Say whose pictures this page shows. Those fetched for an earlier client are forgotten.
 * @param {Client | null} client
 */
export function showPictures(client) {
  // Not on loading: Foundry may load both the module and the system, and only one of them runs.
  if (!customElements.get("rc-picture")) customElements.define("rc-picture", Picture);
  if (client === source.client) return;
  for (const stop of stops) stop();
  for (const address of addresses.values()) address.then((url) => url && URL.revokeObjectURL(url));
  addresses.clear();
  source.client = client;
  stops = client ? [client.on("state", () => tellAll("follow")), client.on("welcome", () => tellAll("retry"))] : [];
  tellAll("follow");
  tellAll("retry");
}
