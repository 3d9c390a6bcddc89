/** The work of the one GM tab that holds the term. What it writes into Foundry comes from an observer's socket. */

import { Client } from "/web/kit/client/client.mjs";
import { Refusal } from "/web/kit/client/refusal.mjs";
import { guard, report } from "../base/guard.mjs";
import { isMirrored, PACKAGE } from "../base/package.mjs";
import { markChatStart, postCard } from "../chat/card-post.mjs";
import { diceOf, landed, PATIENCE_MS } from "../chat/dice.mjs";
import { probeOnce } from "../connection/channel.mjs";
import { connection } from "../connection/connection.mjs";
import { coverRealNames } from "../sync/aliases.mjs";
import { followed } from "../sync/creation.mjs";
import { Follower, followWorldTime } from "../sync/follow.mjs";
import { mirrorGuises } from "../sync/guises.mjs";
import { Listeners } from "../sync/listeners.mjs";
import { actorsForApproved } from "../sync/placing.mjs";
import { clearUntied, mirrorTokens } from "../sync/token-mirror.mjs";
import { TrackerMirror } from "../sync/tracker-mirror.mjs";
import { isUndo, writeBack } from "../sync/write-back.mjs";
import { Relay } from "./relay.mjs";

/** @typedef {import("../connection/connection.mjs").Welcomed} Welcomed */

export class Bridge {
  #gm;
  #observer;
  #follower;
  #listeners = new Listeners();
  #tracker = new TrackerMirror(this.#listeners);
  #stopped = false;
  /** @type {Promise<unknown>} */
  #writing = Promise.resolve();
  #mirrorQueued = false;
  /** The latest entry whose dice were thrown, and the latest whose dice have come to rest. */
  #thrown = 0;
  #landed = 0;

  /**
   * @param {Welcomed} gm
   * @param {import("/web/kit/client/client.mjs").TableLink} link
   * @param {number} term
   */
  constructor(gm, link, term) {
    this.#gm = gm;
    this.term = term;
    this.relay = new Relay(link, term, (players) => probeOnce(players).catch(report));

    const stored = game.settings.get(PACKAGE, "cursor");
    const cursor = stored.epoch === gm.epoch ? stored : { epoch: gm.epoch ?? "", seq: gm.seq ?? 0 };
    if (cursor !== stored) this.#write(() => game.settings.set(PACKAGE, "cursor", cursor));
    this.#write(() => markChatStart(gm.epoch, cursor.seq ?? 0));
    const hello = {
      token: link.token,
      as_role: /** @type {const} */ ("observer"),
      epoch: cursor.epoch,
      since: cursor.seq,
    };
    this.#observer = new Client({ open: () => new WebSocket(link.socketUrl), hello, withTied: true });
    this.#observer.on("entry", (entry) => this.#publish(entry));
    this.#observer.on("state", () => this.#mirror());

    this.#follower = new Follower(gm, this.#listeners);
    this.#rewind();
    this.#write(clearUntied, "statuses");
    this.#followServer();
    this.#followDocuments();
    this.#write(() => followWorldTime(gm));
  }

  stop() {
    this.#stopped = true;
    this.relay.stop();
    this.#observer.close();
    this.#listeners.stop();
  }

  #rewind() {
    this.#write(() => this.#follower.rewind().finally(() => this.#mirror()));
  }

  #followServer() {
    let { state } = this.#gm;
    const hear = (/** @type {Wire.Entry} */ entry) => {
      const [before, after] = [state, this.#gm.state];
      state = after;
      this.#holdForDice(entry);
      this.#tracker.hearWhole(entry, before);
      this.#follower.hear(entry, before);
      if (isUndo(entry)) this.#rewind();
      this.#write(() => writeBack(entry, before, after));
    };
    this.#listeners.add(this.#gm.on("entry", hear));
    this.#listeners.add(connection.watch(() => this.#mirror()));
  }

  #followDocuments() {
    const listeners = this.#listeners;
    listeners.on("userConnected", (user, active) => void (active || this.relay.dismiss(user.id ?? "")));
    listeners.on("updateWorldTime", () => this.#write(() => followWorldTime(this.#gm)));
    listeners.on("updateCombat", (_combat, _changed, options) => void (isMirrored(options) || this.#mirror()));
    listeners.on("updateToken", (_token, changed) => void ("hidden" in changed && this.#mirror()));
    for (const hook of /** @type {const} */ (["createToken", "deleteToken", "deleteCombat", "deleteCombatant"]))
      listeners.on(hook, () => this.#mirror());

    const hurry = () => document.hidden && this.#release(this.#thrown);
    document.addEventListener("visibilitychange", hurry);
    listeners.add(() => document.removeEventListener("visibilitychange", hurry));
  }

  /**
   * Writes go one at a time, so that cards keep their order and each comparison sees the last write.
   * @param {() => unknown} write
   * @param {import("../base/guard.mjs").Feature} [feature]
   */
  #write(write, feature = "map") {
    this.#writing = this.#writing.then(() => this.#stopped || guard(feature, write));
  }

  /** @param {Wire.Entry} entry */
  #publish(entry) {
    this.#holdForDice(entry);
    this.#tracker.hearShared(entry);
    // Only this socket is told what happened while the world was closed.
    if (entry.replay) this.#write(() => actorsForApproved(entry));
    this.#write(async () => {
      const card = await this.#post(entry);
      guard("dice", () => landed(card))?.then(() => this.#release(entry.seq));
    }, "cards");
  }

  /**
   * What a lost link cuts short is done again, or the next card would move the cursor past it. Once the term is over,
   * that falls to the next bridge.
   * @param {Wire.Entry} entry
   */
  async #post(entry) {
    while (!this.#stopped) {
      try {
        return await postCard(entry, /** @type {Welcomed} */ (this.#observer));
      } catch (error) {
        if (!(error instanceof Refusal && error.code === "offline")) throw error;
      }
    }
    return undefined;
  }

  /**
   * Either socket may be the first to hear of a roll. In a tab that is out of sight, dice never land.
   * @param {Wire.Entry} entry
   */
  #holdForDice(entry) {
    if (!game.dice3d || document.hidden || entry.seq <= this.#thrown) return;
    const events = entry.events.filter((event) => !event.seen_by);
    if (!diceOf({ ...entry, events }, this.#gm).length) return;
    this.#thrown = entry.seq;
    setTimeout(() => this.#release(entry.seq), PATIENCE_MS);
  }

  /** @param {number} seq */
  #release(seq) {
    if (seq > this.#thrown) return;
    this.#landed = Math.max(this.#landed, seq);
    this.#mirror();
  }

  #mirror() {
    if (this.#mirrorQueued) return;
    this.#mirrorQueued = true;
    this.#write(async () => {
      // Or a name just typed in Foundry would be written over with the server's old one.
      await followed();
      this.#mirrorQueued = false;
      const { state, status } = this.#observer;
      if (this.#follower.behind) return;
      if (this.#stopped || !state || status !== "connected" || this.#thrown > this.#landed) return;
      const whole = this.#gm.state;
      await guard("names", () => coverRealNames(whole));
      await guard("faces", () => mirrorGuises(/** @type {Welcomed} */ (this.#observer), whole));
      await Promise.all([
        guard("tracker", () => this.#tracker.write(state, whole)),
        guard("map", () => mirrorTokens(state, whole)),
      ]);
    });
  }
}
