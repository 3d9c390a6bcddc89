/** One seat at a table: it keeps the state current, and comes back by itself when the link drops. */

import { Archive, layered } from "./archive.mjs";
import { Courier } from "./courier.mjs";
import { mayWait } from "./outbox.mjs";
import { overlay } from "./overlay.mjs";
import { Refusal } from "./refusal.mjs";
import { Requests } from "./requests.mjs";
import { isAllBoard, merge } from "./state.mjs";

const PROTOCOL = 1;
const TOO_LARGE = 1009;
const FIRST_RETRY_MS = 1_000;
const LAST_RETRY_MS = 10_000;
// Silence is counted in ticks and not by the clock, which runs on while a tab is throttled or a laptop sleeps.
const TICK_MS = 5_000;
const PING_AFTER_TICKS = 2;
const DROP_AFTER_TICKS = 4;
const PING = { type: "ping", id: "ping" };
const RULEBOOK = { type: "rulebook", id: "rulebook" };
const TIED = { type: "archive", id: "tied", tied: true, limit: 500 };

/**
 * @typedef {object} Transport The part of a WebSocket that the client uses.
 * @property {(text: string) => void} send
 * @property {() => void} close
 * @property {(type: "open" | "message" | "close", listener: (event: any) => void) => void} addEventListener
 *
 * @typedef {"connecting" | "connected" | "offline" | "refused" | "closed"} Status
 * @typedef {Partial<Omit<Wire.Hello, "type" | "protocol">>} Greeting
 *
 * @typedef {object} Events
 * @property {Status} status
 * @property {Wire.Welcome & {restarted: boolean}} welcome `restarted` says that the epoch has changed.
 * @property {Wire.Entry} entry
 * @property {Wire.StateView} state
 * @property {Wire.StateView} board Comes in place of `entry` and `state` when only the corkboard has changed, so that a
 *   drag redraws nothing else.
 * @property {Wire.ArchiveView} archive What an entry has changed in it.
 * @property {Wire.CaughtUp | Wire.Presence | Wire.Error | Wire.BridgeTerm | Wire.BridgePing} frame
 */

export class Client extends EventTarget {
  /** @type {Status} */
  status = "connecting";
  /** @type {Refusal | null} Why the status is "refused". */
  refusal = null;
  /** @type {Wire.StateView | null} The table as the server last told it. */
  told = null;
  /** @type {Wire.StateView | null} That, with what has come from the archive, and whatever waits in the outbox. */
  state = null;
  /** @type {import("./outbox.mjs").Outbox | null} */
  outbox = null;
  /** @type {Wire.RulebookResult | null} Present whenever `state` is. */
  rulebook = null;
  /** @type {Wire.Welcome["role"] | null} */
  role = null;
  /** @type {string | null} */
  user = null;
  table = "";
  archive = new Archive(
    (query) => this.ask(query),
    () => {
      this.#tell(this.told);
      if (this.state) this.#emit("state", this.state);
    },
  );

  #open;
  #hello;
  #withTied;
  #requests = new Requests((frame) => this.post(frame));
  /** @type {Transport | null} */
  #socket = null;
  /** @type {any[] | null} A welcome and what has followed it, until what is `#due` has come. */
  #held = null;
  /** @type {object[]} */
  #due = [];
  /** @type {Wire.ArchiveView} */
  #tied = {};
  /** @type {Courier | null} */
  #courier = null;
  #unwatchOutbox = () => {};
  #failures = 0;
  #silence = 0;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #retryTimer;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #tickTimer;

  /**
   * With nothing to `open`, it shows a stored copy. `withTied` keeps in `state`, from the welcome on, those who are put
   * away and have an actor in Foundry.
   * @param {{open: (() => Transport) | null, hello: Greeting, withTied?: boolean}} options
   */
  constructor({ open, hello: { epoch = null, since = null, ...hello }, withTied = false }) {
    super();
    this.#withTied = withTied;
    this.#open = open;
    this.#hello = hello;
    /** @type {string | null} */
    this.epoch = epoch;
    /** @type {number | null} Where to resume from. */
    this.seq = since;
    this.isCopy = !open;
    if (this.isCopy) {
      this.status = "closed";
      return;
    }
    this.#connect();
    this.#tickTimer = setTimeout(() => this.#tick(), TICK_MS);
  }

  /** How many commands have had no answer yet. */
  get waiting() {
    return this.#requests.commands;
  }

  /**
   * @template {keyof Events} Type
   * @param {Type} type
   * @param {(detail: Events[Type]) => unknown} listener
   * @returns {() => void} Stops listening.
   */
  on(type, listener) {
    const unwrap = (/** @type {Event} */ event) => void listener(/** @type {CustomEvent} */ (event).detail);
    this.addEventListener(type, unwrap);
    return () => this.removeEventListener(type, unwrap);
  }

  /**
   * From now on, notes and work on the board that find no link wait there, and are sent when there is one.
   * @param {import("./outbox.mjs").Outbox | null} outbox
   */
  keepWork(outbox) {
    if (outbox === this.outbox) return;
    const isUp = () => this.status === "connected";
    const follow = () => {
      const before = this.state;
      this.#tell(this.told);
      if (this.state && this.state !== before) this.#emit("state", this.state);
      void this.#courier?.deliver();
    };
    this.#unwatchOutbox();
    this.outbox = outbox;
    // Sent as a query is, so that it fails when the link does and never expires: the courier does the resending.
    this.#courier = outbox && new Courier(outbox, { isUp, send: (command) => this.#request(command, false) });
    this.#unwatchOutbox = outbox?.watch(follow) ?? (() => {});
    if (outbox) follow();
  }

  /**
   * Give a command. It happens once, or waits in the outbox, or the promise rejects with a Refusal.
   * @param {Wire.AnyCommand} command
   * @returns {Promise<Wire.Ok>}
   */
  send(command) {
    return this.#courier && mayWait(command) ? this.#courier.send(command) : this.#request(command, true);
  }

  /**
   * @template {Wire.AnyQuery} Query
   * @param {Query} query
   * @returns {Promise<Wire.ResultOf[Query["type"]]>}
   */
  ask(query) {
    return this.#request(query, false);
  }

  /**
   * Send a frame now or never, with no wait for an answer.
   * @param {object} frame
   */
  post(frame) {
    if (this.status === "connected") this.#write(frame);
    return this.status === "connected";
  }

  /** Start a new link at once, for a caller who knows that there is a better way to the server. */
  retry() {
    this.#drop();
    if (this.#finished) return;
    clearTimeout(this.#retryTimer);
    this.#connect();
  }

  close() {
    if (!this.#finished) this.#finish("closed");
  }

  get #finished() {
    return this.status === "refused" || this.status === "closed";
  }

  /**
   * @param {{id?: string}} body
   * @param {boolean} isCommand
   */
  #request(body, isCommand) {
    if (this.#finished) return Promise.reject(this.refusal ?? new Refusal("offline"));
    return this.#requests.add(body, isCommand);
  }

  #connect() {
    this.#silence = 0;
    if (!this.#open) return;
    try {
      this.#socket = this.#open();
    } catch {
      this.#drop();
      return;
    }
    const socket = this.#socket;
    const cursor = { epoch: this.epoch ?? undefined, since: this.seq ?? undefined };
    /** @type {Transport["addEventListener"]} */
    const listen = (type, listener) =>
      socket.addEventListener(type, (event) => socket === this.#socket && listener(event));
    listen("open", () => this.#write({ type: "hello", protocol: PROTOCOL, ...this.#hello, ...cursor }));
    listen("message", (event) => this.#hear(JSON.parse(event.data)));
    listen("close", (event) => this.#drop(event?.code));
  }

  /** @param {object} frame */
  #write(frame) {
    this.#socket?.send(JSON.stringify(frame));
  }

  /** @param {any} frame */
  #hear(frame) {
    this.#silence = 0;
    if (frame.type === "error" && this.#isFatal(frame)) {
      this.refusal = new Refusal(frame.code, frame);
      this.#finish("refused");
    } else if (frame.type === "welcome") {
      const hasRulebook = this.rulebook && frame.epoch === this.epoch;
      [this.#held, this.#tied] = [[frame], {}];
      this.#due = [...(hasRulebook ? [] : [RULEBOOK]), ...(this.#withTied ? [TIED] : [])];
      this.#prepare();
    } else if (!this.#held) this.#handle(frame);
    else if (frame.id !== RULEBOOK.id && frame.id !== TIED.id) this.#held.push(frame);
    else if (frame.type === "error") this.#drop();
    else {
      if (frame.id === RULEBOOK.id) this.rulebook = frame;
      else this.#tied = layered(this.#tied, frame.archive);
      if (frame.after) this.#due.push({ ...TIED, after: frame.after });
      this.#prepare();
    }
  }

  /** Ask for the next thing that a welcome needs or, if there is none, let it through. */
  #prepare() {
    const next = this.#due.shift();
    if (next) return this.#write(next);
    const [held, socket] = [this.#held ?? [], this.#socket];
    this.#held = null;
    for (const each of held) if (socket === this.#socket) this.#handle(each);
  }

  /** @param {Wire.Error} error */
  #isFatal({ code }) {
    const badHello = code === "invalid" && this.status !== "connected";
    return code === "unauthorized" || code === "unsupported_protocol" || badHello;
  }

  /** @param {any} frame */
  #handle(frame) {
    if (frame.type === "welcome") this.#welcome(frame);
    else if (frame.type === "entry") this.#entry(frame);
    else if (frame.id !== PING.id && !this.#requests.settle(frame)) {
      if (frame.type === "caught_up") this.seq = Math.max(this.seq ?? 0, frame.seq);
      this.#emit("frame", frame);
    }
  }

  /** @param {Wire.Welcome} welcome */
  #welcome(welcome) {
    const restarted = this.epoch !== null && this.epoch !== welcome.epoch;
    // While a replay is due the cursor stays behind, or a drop in the middle would skip the rest of it.
    this.seq = restarted ? welcome.seq : Math.min(this.seq ?? welcome.seq, welcome.seq);
    Object.assign(this, { epoch: welcome.epoch, role: welcome.role, user: welcome.user, table: welcome.table });
    this.archive.restart(this.#tied);
    this.#tell(merge(welcome.state));
    this.#failures = 0;
    this.status = "connected";
    this.#requests.resend(restarted);
    this.#emit("welcome", { ...welcome, restarted });
    if (this.state) this.#emit("state", this.state);
    this.#emit("status", this.status);
    void this.#courier?.deliver();
  }

  /** @param {Wire.Entry} entry */
  #entry(entry) {
    if (!this.told || !this.state) return;
    this.seq = entry.seq;
    const changes = entry.changes ?? {};
    const all = { ...entry.archive, ...changes };
    const changed = Object.keys(all).length > 0;
    if (entry.archive) this.archive.follow(entry.archive);
    if (changed) this.#tell(merge(this.told, changes));
    if (entry.archive) this.#emit("archive", entry.archive);
    if (entry.events.length === 0 && isAllBoard(all)) return this.#emit("board", this.state);
    this.#emit("entry", entry);
    if (changed) this.#emit("state", this.state);
  }

  /** @param {Wire.StateView | null} told */
  #tell(told) {
    this.told = told;
    this.state = told && overlay(this.archive.addTo(told), this.outbox?.due ?? []);
  }

  #tick() {
    this.#tickTimer = setTimeout(() => this.#tick(), TICK_MS);
    this.#requests.review();
    void this.#courier?.deliver();
    if (!this.#socket) return;
    this.#silence += 1;
    if (this.#silence >= DROP_AFTER_TICKS) this.#drop();
    else if (this.#silence === PING_AFTER_TICKS) this.post(PING);
  }

  /** @param {number} [code] */
  #drop(code) {
    if (this.#finished) return;
    this.#hangUp();
    // The jitter keeps a whole table from knocking at once on a server that has just come back.
    const longest = Math.min(FIRST_RETRY_MS * 2 ** this.#failures++, LAST_RETRY_MS);
    this.#retryTimer = setTimeout(() => this.#connect(), longest * (0.25 + 0.75 * Math.random()));
    this.#requests.linkLost(code === TOO_LARGE);
    if (this.status === "offline") return;
    this.status = "offline";
    this.#emit("status", this.status);
  }

  /** @param {"refused" | "closed"} status */
  #finish(status) {
    this.#hangUp();
    clearTimeout(this.#tickTimer);
    this.#requests.abandon(this.refusal ?? new Refusal("offline"));
    this.status = status;
    this.#emit("status", status);
  }

  #hangUp() {
    const socket = this.#socket;
    this.#socket = null;
    this.#held = null;
    clearTimeout(this.#retryTimer);
    socket?.close();
  }

  /**
   * @template {keyof Events} Type
   * @param {Type} type
   * @param {Events[Type]} detail
   */
  #emit(type, detail) {
    this.dispatchEvent(new CustomEvent(type, { detail }));
  }
}

/** @typedef {{origin: string, table: string, token: string, socketUrl: string, dashboardUrl: string}} TableLink */

const ADDRESS = /(?:http|ws)(s?):\/\/((?:(?!:\/\/)[^#?])+)\/t\/([\w-]+)[^#]*(.*)/i;
// With the spaces gone, only a token's length tells it from the words that follow.
const TOKEN = /[#&]token=([\da-f]{48}|[\w-]+)/;

/**
 * Read a table's link as it is pasted: perhaps among words or quotes, or broken where a terminal wrapped it. Its
 * scheme decides between `ws:` and `wss:`. `origin` keeps any path under which a proxy serves Recámara.
 * @param {string} text
 * @returns {TableLink}
 */
export function parseLink(text) {
  const [, secure, server, table, fragment] = text.replace(/\s/g, "").match(ADDRESS) ?? [];
  const base = `http${secure}://${server}`;
  if (!table || !isAddress(base)) throw new Refusal("bad_link");
  const [, token] = fragment.match(TOKEN) ?? [];
  if (!token) throw new Refusal("link_without_token");

  const url = new URL(base);
  const origin = url.origin + url.pathname.replace(/\/$/, "");
  return {
    origin,
    table,
    token,
    socketUrl: `${origin.replace(/^http/, "ws")}/t/${table}/ws`,
    dashboardUrl: `${origin}/t/${table}/#token=${token}`,
  };
}

/** @param {string} text */
function isAddress(text) {
  try {
    return Boolean(new URL(text));
  } catch {
    return false;
  }
}
