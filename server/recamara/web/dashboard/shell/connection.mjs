/** The page's connection to its table, and what every part of the page asks of it. */

import { Client } from "../../kit/client/client.mjs";
import { canForce, Refusal } from "../../kit/client/refusal.mjs";
import { randomId } from "../../kit/client/requests.mjs";
import { activeCast } from "../../kit/client/state.mjs";
import { t, traitName } from "../../kit/i18n.mjs";
import { tabStore } from "../../kit/storage.mjs";
import { fold, nameUsersWith } from "../../kit/text.mjs";
import { dismissRefusals, notifyRefusal } from "./toasts.mjs";
import { sortedBy } from "./words.mjs";

/**
 * However often the result is called, `draw` runs once, before the next paint.
 * @param {() => void} draw
 */
export function oncePerFrame(draw) {
  let due = false;
  return () => {
    if (due) return;
    due = true;
    requestAnimationFrame(() => {
      due = false;
      draw();
    });
  };
}

/**
 * @typedef {object} Done A command of this tab's that was carried out.
 * @property {Wire.AnyCommand} command
 * @property {number} seq
 * @property {Wire.AnyEvent[]} events What it did, if its entry came with the answer.
 * @property {boolean} late The answer came after a reconnection or a reload.
 */

/** The shared client, keeping track of the commands that this tab gives: even a reload does not lose their answers. */
class PageClient extends Client {
  /** @type {Set<(done: Done) => unknown>} */
  #listeners = new Set();
  /** @type {Map<string, Wire.AnyCommand>} */
  #unanswered = new Map();
  /** @type {Wire.Entry | null} */
  #lastEntry = null;
  #welcomes = 0;
  #storageKey;

  /** @param {ConstructorParameters<typeof Client>[0]} options */
  constructor(options) {
    super(options);
    const { token, as_user, as_role } = options.hello;
    this.#storageKey = `recamara.unanswered.${JSON.stringify([token, as_user, as_role])}`;
    this.on("entry", (entry) => {
      this.#lastEntry = entry;
    });
    this.on("welcome", () => {
      this.#welcomes += 1;
    });
  }

  /** @param {(done: Done) => unknown} listener */
  onDone(listener) {
    this.#listeners.add(listener);
  }

  /**
   * @override
   * @param {Wire.AnyCommand} command
   */
  async send(command) {
    const [id, welcomes] = [command.id || randomId(), this.#welcomes];
    this.#unanswered.set(id, { ...command, id });
    this.#store();
    try {
      const ok = await super.send({ ...command, id });
      const events = this.#lastEntry?.seq === ok.seq ? this.#lastEntry.events : [];
      const late = !!command.confirm || welcomes !== this.#welcomes;
      for (const listener of this.#listeners) listener({ command, seq: ok.seq, events, late });
      return ok;
    } finally {
      this.#unanswered.delete(id);
      this.#store();
    }
  }

  #store() {
    if (this.#unanswered.size) tabStore.setItem(this.#storageKey, JSON.stringify([...this.#unanswered.values()]));
    else tabStore.removeItem(this.#storageKey);
  }

  /** Find out what became of the commands that a reload cut off. `confirm` never acts. */
  askAfterUnanswered() {
    for (const command of JSON.parse(tabStore.getItem(this.#storageKey) ?? "[]")) {
      this.send({ ...command, confirm: true }).catch((error) =>
        notifyRefusal(error.code === "stale" ? new Refusal("expired") : error),
      );
    }
  }
}

const PAUSE_MS = 500;

export class Connection {
  /** @type {Wire.Presence | null} For the GM, while connected. */
  presence = null;
  /** @type {Set<() => void>} */
  #watchers = new Set();
  /** @type {WeakMap<object, Wire.CharacterView[]>} */
  #sorted = new WeakMap();

  redraw = oncePerFrame(() => {
    for (const draw of [...this.#watchers]) draw();
  });

  /** @param {import("../../kit/client/client.mjs").Greeting & {token: string}} hello */
  constructor(hello) {
    const url = new URL("ws", location.href);
    url.protocol = url.protocol.replace("http", "ws");
    this.token = hello.token;
    /** Whether this is the GM, looking at someone else's page. */
    this.impersonating = !!(hello.as_user || hello.as_role);
    this.client = new PageClient({ open: () => new WebSocket(url), hello });
    if (!this.impersonating) nameUsersWith((user) => this.userName(user));
    this.client.onDone(({ late }) => late || dismissRefusals());
    this.client.on("state", () => this.redraw());
    this.client.on("status", () => this.redraw());
    this.client.on("welcome", () => this.isGm && this.client.post({ type: "follow_presence", id: "presence" }));
    this.client.on("frame", (frame) => {
      if (frame.type !== "presence") return;
      this.presence = frame;
      this.redraw();
    });
  }

  /** Only the page's frame is drawn before the welcome, so everything else may count on a state and a rulebook. */
  get state() {
    return /** @type {Wire.StateView} */ (this.client.state);
  }

  get rulebook() {
    return /** @type {Wire.RulebookResult} */ (this.client.rulebook);
  }

  get isGm() {
    return this.client.role === "gm";
  }

  /** The players' characters first and the hidden ones last, each lot by name. Those put away are left out. */
  get characters() {
    const { characters } = this.state;
    const lot = (/** @type {Wire.CharacterView} */ { owners, hidden }) => (owners.length ? 0 : hidden ? 2 : 1);
    const sorted =
      this.#sorted.get(characters) ??
      sortedBy(activeCast(this.state), ({ name }) => name).sort((one, other) => lot(one) - lot(other));
    this.#sorted.set(characters, sorted);
    return sorted;
  }

  /** @returns {[id: string, name: string][]} */
  get characterOptions() {
    return this.characters.map(({ id, name }) => [id, name]);
  }

  /** Every user that has a link, is in Foundry or owns a character. */
  get users() {
    const owners = Object.values(this.state.characters).flatMap(({ owners }) => owners);
    return sortedBy([...new Set([...Object.keys(this.presence?.users ?? {}), ...owners])], (id) => this.userName(id));
  }

  /** @param {string} user */
  userName(user) {
    const names = this.presence?.users ?? {};
    return (Object.hasOwn(names, user) && names[user]) || user;
  }

  /**
   * The user that a typed name means: a known one, however it is spelt, or else a new one of that name.
   * @param {string} name
   */
  findUser(name) {
    return this.users.find((user) => fold(this.userName(user)) === fold(name)) ?? name;
  }

  /** @param {string} user */
  isOnline(user) {
    return this.client.status === "connected" && !!this.presence?.seats.some((each) => each.user === user);
  }

  /** @param {string | null | undefined} character */
  nameOf(character) {
    return this.state.characters[character ?? ""]?.name ?? t("common.someone");
  }

  /** @param {string | null | undefined} trait */
  traitName(trait) {
    return trait ? traitName(trait, this.rulebook) : "";
  }

  /** @param {Wire.CharacterView} character */
  plays(character) {
    return !!character.rights;
  }

  /** @param {Wire.CharacterView} character */
  mayEdit(character) {
    return !!character.rights?.edit.length;
  }

  /**
   * An export makes many requests in a row, so they wait whenever the server finds them too fast.
   * @template T
   * @param {() => Promise<T>} request
   * @returns {Promise<T>}
   */
  async #patiently(request) {
    try {
      return await request();
    } catch (error) {
      if (!(error instanceof Refusal && error.code === "rate_limited")) throw error;
      await new Promise((resume) => setTimeout(resume, PAUSE_MS));
      return this.#patiently(request);
    }
  }

  /** @param {Wire.AnyCommand} command */
  send(command) {
    return this.#patiently(() => this.client.send(command));
  }

  /**
   * @template {Wire.AnyQuery} Query
   * @param {Query} query
   */
  ask(query) {
    return this.#patiently(() => this.client.ask(query));
  }

  /**
   * Give a command from a button. A refusal is shown until it is dismissed, with the GM's last word beside it.
   * @param {Wire.AnyCommand} command
   * @returns {Promise<boolean>} Whether it was done.
   */
  async run(command) {
    try {
      await this.send(command);
      return true;
    } catch (error) {
      const force = this.isGm && canForce(error) ? () => this.run({ ...command, force: true }) : undefined;
      notifyRefusal(error, this.client, force);
      return false;
    }
  }

  /**
   * Call `draw` now and after every change, at most once a frame.
   * @param {() => void} draw
   * @returns {() => void} Stops watching.
   */
  watch(draw) {
    this.#watchers.add(draw);
    draw();
    return () => this.#watchers.delete(draw);
  }

  close() {
    this.#watchers.clear();
    this.client.close();
  }
}

/** @param {Connection} connection */
export function userNames(connection) {
  return Object.fromEntries(connection.users.map((user) => [user, connection.userName(user)]));
}

/**
 * The answer to a query, kept for a view to draw.
 * @template {Wire.AnyQuery} Query
 */
export class Asked {
  /** @type {Wire.ResultOf[Query["type"]] | null} The last answer. It stays if asking again fails. */
  result = null;
  /** @type {unknown} */
  error = null;
  #connection;
  #query;

  /**
   * @param {Connection} connection
   * @param {Query} query
   */
  constructor(connection, query) {
    this.#connection = connection;
    this.#query = query;
  }

  refresh = async () => {
    try {
      this.result = await this.#connection.ask(this.#query);
      this.error = null;
    } catch (error) {
      this.error = error;
    }
    this.#connection.redraw();
  };
}
