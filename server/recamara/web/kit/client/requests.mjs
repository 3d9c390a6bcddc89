/** The commands and queries that still wait for an answer, across reconnections. */

import { Refusal } from "./refusal.mjs";

/** 96 random bits. `crypto.randomUUID` is missing on plain-http pages, which is how most players reach Foundry. */
export function randomId() {
  return Array.from(crypto.getRandomValues(new Uint8Array(12)), (byte) => byte.toString(16).padStart(2, "0")).join("");
}

/** How long a request may wait for a link before it is given up, unsent. */
const QUEUE_MS = 10_000;
/** After this long the table has moved on, so a command is only asked after. */
const CONFIRM_MS = 30_000;

/**
 * @typedef {object} Request
 * @property {{id: string}} frame
 * @property {boolean} isCommand
 * @property {number} madeAt
 * @property {number | null} sentAt
 * @property {boolean} confirm
 * @property {Promise<any>} answer
 * @property {(frame: unknown) => void} resolve
 * @property {(refusal: Refusal) => void} reject
 */

export class Requests {
  /** @type {Map<string, Request>} */
  #pending = new Map();
  #post;

  /** @param {(frame: object) => boolean} post Sends a frame, if there is a link. */
  constructor(post) {
    this.#post = post;
  }

  get commands() {
    return [...this.#pending.values()].filter((request) => request.isCommand).length;
  }

  /**
   * @param {{id?: string}} body
   * @param {boolean} isCommand
   */
  add(body, isCommand) {
    const frame = { ...body, id: body.id || randomId() };
    const known = this.#pending.get(frame.id);
    if (known) return known.answer;
    const request = /** @type {Request} */ ({ frame, isCommand, madeAt: Date.now(), sentAt: null, confirm: false });
    request.answer = new Promise((resolve, reject) => Object.assign(request, { resolve, reject }));
    this.#pending.set(frame.id, request);
    this.#send(request);
    return request.answer;
  }

  /**
   * @param {Wire.Ok | Wire.Error | Wire.Result} frame
   * @returns {boolean} Whether it answered a request.
   */
  settle(frame) {
    const request = this.#pending.get(frame.id ?? "");
    if (!request || !["ok", "result", "error"].includes(frame.type)) return false;
    this.#pending.delete(request.frame.id);
    if (frame.type !== "error") request.resolve(frame);
    else request.reject(new Refusal(request.confirm && frame.code === "stale" ? "expired" : frame.code, frame));
    return true;
  }

  /** @param {boolean} restarted The table is no longer the one that the commands were meant for. */
  resend(restarted) {
    for (const request of this.#pending.values()) {
      request.confirm ||= restarted && request.isCommand;
      this.#send(request);
    }
  }

  /** Give up what never found a link, and ask after what has gone unanswered. */
  review() {
    for (const request of this.#pending.values()) {
      if (request.sentAt === null) {
        if (Date.now() - request.madeAt >= QUEUE_MS) this.#fail(request, new Refusal("offline"));
      } else if (Date.now() - request.sentAt > CONFIRM_MS) {
        if (request.isCommand) this.#send(request);
        else this.#fail(request, new Refusal("offline"));
      }
    }
  }

  /** @param {boolean} tooLarge The server hung up on a frame for its size, and would do so again. */
  linkLost(tooLarge) {
    const sent = [...this.#pending.values()].filter((request) => request.sentAt !== null);
    if (tooLarge) {
      const [largest] = sent.sort((a, b) => JSON.stringify(b.frame).length - JSON.stringify(a.frame).length);
      if (largest) this.#fail(largest, new Refusal("too_large"));
    }
    // The server does not recognise a repeated query, and some of them, such as `create_link`, have an effect.
    for (const request of sent) if (!request.isCommand) this.#fail(request, new Refusal("offline"));
  }

  /** @param {Refusal} refusal Why there will be no link again. */
  abandon(refusal) {
    for (const request of this.#pending.values()) {
      this.#fail(request, request.isCommand && request.sentAt !== null ? new Refusal("unconfirmed") : refusal);
    }
  }

  /** @param {Request} request */
  #send(request) {
    request.confirm ||= request.isCommand && Date.now() - request.madeAt > CONFIRM_MS;
    if (this.#post(request.confirm ? { ...request.frame, confirm: true } : request.frame)) request.sentAt = Date.now();
  }

  /**
   * @param {Request} request
   * @param {Refusal} refusal
   */
  #fail(request, refusal) {
    this.#pending.delete(request.frame.id);
    request.reject(refusal);
  }
}
