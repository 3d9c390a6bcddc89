/** The bridge's sockets on behalf of players, one for each tab. It pipes frames unread: the server has filtered them. */

import { sendTo, sendToActive } from "../connection/channel.mjs";

/** A tab that crashes never says goodbye, so a user's oldest line makes way for a new one. */
const LINES_PER_USER = 6;

/** @typedef {{user: string, id: string, socket: WebSocket, welcomed: boolean}} Line */

const isPlayer = (/** @type {User.Stored} */ user) => !user.isGM;

export class Relay {
  /** @type {Set<Line>} */
  #lines = new Set();
  #link;
  #term;
  #onWelcome;

  /**
   * @param {import("/web/kit/client/client.mjs").TableLink} link
   * @param {number} term
   * @param {(users: string[]) => void} onWelcome Told who is connected, whenever a player is let in.
   */
  constructor(link, term, onWelcome) {
    this.#onWelcome = onWelcome;
    this.#link = link;
    this.#term = term;
    sendToActive(isPlayer, { kind: "bridge", term });
  }

  /**
   * @param {import("../connection/channel.mjs").Message} message
   * @param {string} user Who Foundry says has sent it.
   */
  hear(message, user) {
    if (message.kind === "seek") sendTo([user], { kind: "bridge", term: this.#term });
    if (!("line" in message) || message.term !== this.#term) return;
    const line = this.#linesOf(user).find(({ id }) => id === message.line);
    if (message.kind === "open" && !line) this.#open(user, message.line, message.text);
    // A second `open` is a second hello, which is the server's to refuse.
    else if (line?.welcomed && "text" in message) line.socket.send(String(message.text));
    else if (line && message.kind === "close") this.#close(line);
  }

  /** @param {string} user */
  dismiss(user) {
    for (const line of this.#linesOf(user)) this.#close(line);
  }

  stop() {
    for (const line of this.#lines) this.#close(line);
    sendToActive(isPlayer, { kind: "gone", term: this.#term });
  }

  /** @param {string} user */
  #linesOf(user) {
    return [...this.#lines].filter((line) => line.user === user);
  }

  /**
   * @param {string} user
   * @param {string} id
   * @param {string} text The hello that the player's page wrote.
   */
  #open(user, id, text) {
    const asked = parse(text);
    if (asked?.type !== "hello" || (asked.as_user ?? user) !== user || asked.as_role) {
      const refusal = { type: "error", code: "forbidden", message: "A relayed hello speaks only for its sender." };
      sendTo([user], { kind: "down", term: this.#term, line: id, text: JSON.stringify(refusal) });
      sendTo([user], { kind: "close", term: this.#term, line: id });
      return;
    }
    for (const old of this.#linesOf(user).slice(0, 1 - LINES_PER_USER)) this.#close(old);

    const { epoch, since, topics } = asked;
    const hello = { type: "hello", protocol: 1, token: this.#link.token, as_user: user, epoch, since, topics };
    const line = { user, id, socket: new WebSocket(this.#link.socketUrl), welcomed: false };
    this.#lines.add(line);
    line.socket.addEventListener("open", () => line.socket.send(JSON.stringify(hello)));
    line.socket.addEventListener("message", ({ data }) => this.#pipe(line, data));
    line.socket.addEventListener("close", ({ code }) => this.#close(line, code));
  }

  /**
   * Nothing passes until the server has said that this socket is that player's.
   * @param {Line} line
   * @param {string} text
   */
  #pipe(line, text) {
    if (!this.#lines.has(line)) return;
    if (!line.welcomed) {
      const frame = parse(text);
      line.welcomed = frame?.type === "welcome" && frame.role === "player" && frame.user === line.user;
      if (line.welcomed) this.#onWelcome([...new Set([...this.#lines].map(({ user }) => user))]);
    }
    if (line.welcomed) sendTo([line.user], { kind: "down", term: this.#term, line: line.id, text });
    else this.#close(line);
  }

  /**
   * @param {Line} line
   * @param {number} [code]
   */
  #close(line, code) {
    if (!this.#lines.delete(line)) return;
    line.socket.close();
    sendTo([line.user], { kind: "close", term: this.#term, line: line.id, code });
  }
}

/**
 * @param {string} text
 * @returns {Record<string, unknown> | null}
 */
function parse(text) {
  try {
    return JSON.parse(text);
  } catch {
    return null;
  }
}
