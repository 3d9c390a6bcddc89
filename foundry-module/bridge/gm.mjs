/** A GM's way to the server: straight there with the pasted link, and as a candidate to be the bridge. */

import { language, refusalText } from "/web/kit/i18n.mjs";
import { installed, PACKAGE, storedLink, storeLink, underSystem, worldIsLinked } from "../base/package.mjs";
import { notify, say } from "../base/words.mjs";
import { listen, sendTo, sendToActive } from "../connection/channel.mjs";
import { connection } from "../connection/connection.mjs";
import { allActors } from "../connection/ties.mjs";
import { clearStatuses } from "../sync/statuses.mjs";
import { Bridge } from "./bridge.mjs";
import { checkLink, clientFor, standFrame, trouble } from "./link-check.mjs";
import { obstacle } from "./reach.mjs";

/**
 * @typedef {import("/web/kit/client/client.mjs").TableLink} TableLink
 * @typedef {import("../connection/connection.mjs").Status} Status
 */

class Candidate {
  /** @type {Bridge | null} */
  bridge = null;
  wrongWorld = false;
  /** What to do about a server of another version, if this is one. */
  mismatch = "";
  /** @type {string | undefined} The server's. */
  version;

  /** @param {TableLink} link */
  constructor(link) {
    this.link = link;
    this.client = clientFor(link);
    this.client.on("welcome", ({ version }) => {
      this.version = version;
      this.#compare(version);
      this.stand();
    });
    this.client.on("frame", (frame) => this.#hear(frame));
    this.client.on("status", (status) => {
      if (status !== "connected") this.#stepDown();
      connection.changed();
    });
  }

  /** @returns {Status} */
  get status() {
    if (!game.socket.connected) return "no_foundry";
    const taken = this.client.status === "connected" && connection.client === this.client;
    return trouble(this.client, this.link) ?? (this.wrongWorld ? "wrong_world" : taken ? "connected" : "connecting");
  }

  stand(takeOver = false) {
    if (game.socket.connected) this.client.post(standFrame(takeOver));
  }

  resign() {
    this.#stepDown();
    this.client.post({ type: "bridge_resign" });
  }

  /** @param {string} server */
  #compare(server) {
    const { version } = installed();
    const older = underSystem() ? "version.older_system" : "version.older_module";
    const key = foundry.utils.isNewerVersion(version, server) ? "version.newer" : older;
    const mismatch = version === server ? "" : say(key, { version, server });
    if (mismatch && mismatch !== this.mismatch) notify("warn", mismatch, { permanent: true });
    this.mismatch = mismatch;
  }

  /** @param {import("/web/kit/client/client.mjs").Events["frame"]} frame */
  #hear(frame) {
    // Answered here and never from a timer, which a browser slows down in a hidden tab.
    if (frame.type === "bridge_ping") this.client.post({ type: "bridge_pong", term: frame.term });
    else if (frame.type === "bridge_term") {
      this.wrongWorld = false;
      if (!frame.yours || frame.term !== this.bridge?.term) this.#stepDown();
      connection.take(this.client);
      if (frame.yours && game.socket.connected && connection.client)
        this.bridge ??= new Bridge(connection.client, this.link, frame.term);
    } else if (frame.type === "error" && frame.code === "wrong_world") {
      this.wrongWorld = true;
      this.#stepDown();
      connection.take(null);
    }
  }

  #stepDown() {
    this.bridge?.stop();
    this.bridge = null;
  }
}

/** @type {Candidate | null} */
let candidate = null;

export const currentCandidate = () => candidate;

export function connectAsGm() {
  connection.status = () => candidate?.status ?? (worldIsLinked() ? "needs_link" : "unlinked");
  listen((message, sender) => {
    if (message.kind === "seek") sendTo([sender.id], { kind: "status", status: connection.status() });
    candidate?.bridge?.relay.hear(message, sender.id);
  });
  for (const hook of /** @type {const} */ (["createUser", "updateUser", "deleteUser"]))
    Hooks.on(hook, () => candidate?.stand());
  game.socket.on("disconnect", () => candidate?.resign());
  game.socket.on("connect", () => candidate?.stand());
  for (const event of ["connect", "disconnect"]) game.socket.on(event, connection.changed);
  addEventListener("pagehide", () => candidate?.resign());
  addEventListener("storage", followLink);
  connect();
  announceStatus();
}

/** So that a player who has no bridge can be told why. */
function announceStatus() {
  /** @type {Status | null} */
  let announced = null;
  connection.watch(() => {
    const status = connection.status();
    if (status !== announced) sendToActive((user) => !user.isGM, { kind: "status", status });
    announced = status;
  });
}

/** Go by a change of link that was made in another tab, or by another GM. */
export function followLink() {
  if (game.ready && storedLink()?.dashboardUrl !== candidate?.link.dashboardUrl) connect();
  connection.changed();
}

function connect() {
  const link = storedLink();
  candidate?.client.close();
  candidate = link && new Candidate(link);
  connection.take(null);
}

/**
 * Move the world to a link's table, if the link works.
 * @param {TableLink} link
 * @returns {Promise<{status: Status, lines: string[]} | null>} Why it does not.
 */
export async function useLink(link, takeOver = false) {
  const { status, client } = await checkLink(link, takeOver);
  if (status !== "connected") return { status, lines: adviceFor(status, client, link) };
  const before = candidate;
  await storeLink(link);
  if (candidate === before) connect();
  return null;
}

/** Leave the table, and hand the tracker and the tokens back to Foundry. The server need not be there. */
export async function unlink() {
  await storeLink(null);
  await game.settings.set(PACKAGE, "cursor", {});
  await game.settings.set(PACKAGE, "timeMark", {});
  for (const actor of allActors()) await clearStatuses(actor);
}

/** What the status means and what to do about it, with all that is known of the cause. */
export function advice() {
  const status = connection.status();
  return candidate ? adviceFor(status, candidate.client, candidate.link) : [say(`advice.${status}`)];
}

/**
 * @param {Status} status
 * @param {import("/web/kit/client/client.mjs").Client} client
 * @param {TableLink} link
 */
function adviceFor(status, { refusal }, link) {
  const lines = [say(`advice.${status}`)];
  if (status === "refused" && refusal?.cause === "revoked") lines.unshift(say("link.revoked"));
  else if (status === "refused") lines.unshift(refusal ? refusalText(refusal) : say("link.not_a_gm"));
  const suspect = ["server_down", "blocked"].includes(status) && obstacle(location.href, link.socketUrl);
  if (suspect) lines.push(say(`obstacle.${suspect}`, { server: link.origin }));
  return lines;
}

export function openDashboard() {
  if (candidate) window.open(`${candidate.link.dashboardUrl}&lang=${language()}`, "_blank", "noopener");
}
