// A client on fake sockets and a fake clock. The test plays the server.

import { Client } from "../../../../server/recamara/web/kit/client/client.mjs";

export const STATE = { game: "hardboiled", clock: 0, characters: {}, prompts: {}, encounter: null, clues: {} };

class FakeSocket extends EventTarget {
  sent = [];
  closed = false;
  madeAt = Date.now();

  send(text) {
    this.sent.push(JSON.parse(text));
  }

  close() {
    this.closed = true;
  }

  sentOf(type) {
    return this.sent.filter((frame) => frame.type === type);
  }

  opens() {
    this.dispatchEvent(new Event("open"));
  }

  drops(code = 1006) {
    this.dispatchEvent(Object.assign(new Event("close"), { code }));
  }

  hears(...frames) {
    for (const frame of frames) this.dispatchEvent(new MessageEvent("message", { data: JSON.stringify(frame) }));
  }

  /** A whole handshake, with the rulebook if the client asks for it. */
  welcomes(fields = {}) {
    this.opens();
    this.hears(welcome(fields));
    for (const { id } of this.sentOf("rulebook")) this.hears({ type: "result", id, dice: [100] });
  }
}

export function welcome(fields = {}) {
  const seat = { role: "gm", user: null, table: "Mesa" };
  return { type: "welcome", protocol: 1, ...seat, epoch: "e1", seq: 0, state: STATE, ...fields };
}

export function entry(seq, fields = {}) {
  return { type: "entry", seq, events: [], ...fields };
}

export class Network {
  sockets = [];
  /** What the client has announced, by event type. */
  heard = { status: [], welcome: [], entry: [], state: [], frame: [] };
  /** Makes opening a socket throw, as a browser does for `ws:` under `https:`. */
  blocked = false;

  constructor(context, hello = {}) {
    this.timers = context.mock.timers;
    this.timers.enable({ apis: ["setTimeout", "Date"] });
    this.client = new Client({ open: () => this.#open(), hello: { token: "secret", ...hello } });
    for (const [type, details] of Object.entries(this.heard)) this.client.on(type, (detail) => details.push(detail));
  }

  static connected(context, fields) {
    const network = new Network(context);
    network.socket.welcomes(fields);
    return network;
  }

  get socket() {
    return this.sockets.at(-1);
  }

  #open() {
    if (this.blocked) throw new DOMException("insecure", "SecurityError");
    this.sockets.push(new FakeSocket());
    return this.socket;
  }

  /** In small steps, because one long one would skip the timers that are set along the way. */
  wait(ms) {
    for (let waited = 0; waited < ms; waited += 10) this.timers.tick(10);
  }

  /** Wait for the client's next attempt, and return how long that took. */
  nextAttempt() {
    const [count, start] = [this.sockets.length, Date.now()];
    while (this.sockets.length === count) {
      if (Date.now() - start > 60_000) throw new Error("the client has stopped trying");
      this.wait(10);
    }
    return Date.now() - start;
  }

  /** Lose the link, and keep every attempt failing for `ms` before letting one in. */
  outage(ms, fields) {
    const start = Date.now();
    do {
      this.socket.drops();
      this.nextAttempt();
    } while (Date.now() - start < ms);
    this.socket.welcomes(fields);
  }
}
