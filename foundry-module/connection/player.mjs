/** A player's way to the server: a socket that the bridge holds for them, reached through Foundry. */

import { Client } from "/web/kit/client/client.mjs";
import { randomId } from "/web/kit/client/requests.mjs";
import { worldIsLinked } from "../base/package.mjs";
import { listen, sendTo, sendToActive } from "./channel.mjs";
import { connection } from "./connection.mjs";
import { eraseCopy, ownOutbox } from "./stored-copy.mjs";

/** @typedef {{user: string, term: number}} Holder */

/** Stands in for a WebSocket. Its first frame, the hello, asks the bridge to open the real one. */
class Line extends EventTarget {
  id = randomId();
  /** @type {"open" | "up"} */
  #next = "open";

  /** @param {Holder} holder */
  constructor(holder) {
    super();
    this.holder = holder;
    queueMicrotask(() => this.dispatchEvent(new Event("open")));
  }

  /** @param {string} text */
  send(text) {
    sendTo([this.holder.user], { kind: this.#next, term: this.holder.term, line: this.id, text });
    this.#next = "up";
  }

  close() {
    sendTo([this.holder.user], { kind: "close", term: this.holder.term, line: this.id });
  }
}

/** @type {Holder | null} */
let holder = null;
let lastHolder = "";
/** @type {Line | null} */
let line = null;
/** @type {Client | null} */
let client = null;
/** @type {Map<string, import("./connection.mjs").Status>} How each GM's page last said that it stood. */
const gmStatuses = new Map();

export function connectAsPlayer() {
  connection.status = status;
  listen(hear);
  Hooks.on("userConnected", (user, active) => {
    if (!active) gmStatuses.delete(user.id ?? "");
    if (!active && user.id === holder?.user) loseBridge();
    connection.changed();
  });
  game.socket.on("disconnect", loseBridge);
  game.socket.on("connect", seek);
  for (const event of ["connect", "disconnect"]) game.socket.on(event, connection.changed);
  connection.watch(() => welcomed() === connection.client || connection.take(welcomed()));
  addEventListener("pagehide", () => line?.close());
  seek();
  connection.changed();
}

/** @returns {import("./connection.mjs").Status} */
function status() {
  if (!game.socket.connected) return "no_foundry";
  if (client?.status === "connected" && connection.client) return "connected";
  if (!game.users.some((user) => user.active && user.isGM)) return "no_gm";
  if (!worldIsLinked()) return "not_set_up";
  const said = (/** @type {string[]} */ ...statuses) =>
    [...gmStatuses.values()].some((each) => statuses.includes(each));
  if (!gmStatuses.size || said("connected", "connecting")) return "connecting";
  return said("server_down", "blocked") ? "no_bridge" : "gm_without_link";
}

function seek() {
  sendToActive((user) => user.isGM, { kind: "seek" });
}

/**
 * @param {import("./channel.mjs").Message} message
 * @param {User.Stored} sender
 */
function hear(message, sender) {
  if (sender.isGM && message.kind === "status") {
    gmStatuses.set(sender.id, message.status);
    // A revoked link may close the bridge before this player's own refusal has come through it.
    if (message.status === "refused" && sender.id === lastHolder) eraseCopy();
    connection.changed();
  }
  if (!sender.isGM || !("term" in message)) return;
  if (message.kind === "bridge" && message.term > (holder?.term ?? 0)) follow({ user: sender.id, term: message.term });
  if (sender.id !== holder?.user || message.term !== holder.term) return;
  if (message.kind === "gone") loseBridge();
  if (!("line" in message) || message.line !== line?.id) return;
  if (message.kind === "down") line.dispatchEvent(new MessageEvent("message", { data: message.text }));
  if (message.kind === "close") line.dispatchEvent(new CloseEvent("close", { code: message.code }));
}

/** @param {Holder} newHolder */
function follow(newHolder) {
  holder = newHolder;
  lastHolder = newHolder.user;
  // A revoked link ends a client for good, but the new bridge may have a new link.
  if (client && client.status !== "refused") {
    client.retry();
    return;
  }
  client = new Client({ open, hello: {}, withTied: true });
  // At each welcome, since the world may have been moved to another table.
  client.on("welcome", () => client?.keepWork(ownOutbox()));
  client.on("status", (now) => {
    if (now === "refused") eraseCopy();
    connection.changed();
  });
  connection.changed();
}

/** A player keeps what they were last told while the line is down, but not once they are refused or the world leaves. */
function welcomed() {
  return client?.state && client.status !== "refused" && worldIsLinked() ? client : null;
}

function open() {
  // Asking at every attempt makes up for an announcement that was lost.
  seek();
  if (!holder) throw new Error("There is no bridge.");
  line = new Line(holder);
  return line;
}

function loseBridge() {
  holder = null;
  line?.dispatchEvent(new CloseEvent("close"));
}
