/**
 * The map as the server last heard of it. Whatever differs from that has yet to be told, however long the server or the
 * page was away. Every page can read the ledger, so it holds only what Foundry's own documents say, and entries' numbers.
 */

import { PACKAGE } from "../base/package.mjs";
import { allTokens, ownersOf } from "../connection/ties.mjs";

/**
 * @typedef {{name?: string, owners: string[], tokens: string[], hidden: string[]}} Look An actor, with its tokens' uuids.
 * @typedef {Map<string, Look>} Looks By the actor's uuid.
 * @typedef {{uuid: string, came?: string[], went?: string[]}} Change The documents that came and went, of one actor.
 * @typedef {Change & {seq: number}} Step An entry whose undo the map must follow.
 */

const STEPS_KEPT = 200;

/** @type {(one: unknown, other: unknown) => boolean} */
export const same = (one, other) => JSON.stringify(one) === JSON.stringify(other);

/** How the ids of Diagnose's actors begin. Another tab may be making them, and unlike a flag no owner can add this. */
export const TRIAL = "recTrial";
export const isTrial = (/** @type {string | null} */ actorId) => Boolean(actorId?.startsWith(TRIAL));

export const activeScene = () => game.scenes.find((scene) => scene.active)?.uuid;

/** The map as it is: the world's actors, and then those of unlinked tokens. */
export function survey() {
  /** @type {Looks} */
  const looks = new Map(
    game.actors
      .filter(({ id }) => !isTrial(id))
      .map((actor) => [actor.uuid, { name: actor.name, owners: ownersOf(actor).sort(), tokens: [], hidden: [] }]),
  );
  for (const { uuid, actorId, actorLink, hidden } of allTokens()) {
    const base = looks.get(`Actor.${actorId}`);
    if (!base) continue;
    const look = actorLink ? base : { owners: base.owners, tokens: [], hidden: [] };
    look.tokens = [...look.tokens, uuid].sort();
    if (hidden) look.hidden = [...look.hidden, uuid].sort();
    if (!actorLink) looks.set(`${uuid}.Actor.${actorId}`, look);
  }
  return looks;
}

/** @type {(uuid: string, was: Look | undefined, now: Look | undefined) => Required<Change>} */
export function changeOf(uuid, was, now) {
  const only = (/** @type {Look | undefined} */ here, /** @type {Look | undefined} */ there) =>
    here && !there && uuid.startsWith("Actor.")
      ? [uuid]
      : (here?.tokens.filter((token) => !there?.tokens.includes(token)) ?? []);
  return { uuid, came: only(now, was), went: only(was, now) };
}

/** Foundry leaves out a document whose data it cannot read just now, which is no deletion. */
export function unreadableIds() {
  const collections = [game.actors, game.scenes, ...game.scenes.map((scene) => scene.tokens)];
  return collections.flatMap(({ invalidDocumentIds }) => [...invalidDocumentIds]);
}

export class Ledger {
  /**
   * @param {string} epoch
   * @param {Looks} opening What to begin with, if this world has none for the table.
   */
  constructor(epoch, opening) {
    const stored = game.settings.get(PACKAGE, "ledger");
    this.epoch = epoch;
    this.isNew = stored.epoch !== epoch;
    this.looks = this.isNew ? opening : new Map(stored.looks);
    this.scene = this.isNew ? activeScene() : stored.scene;
    this.steps = this.isNew ? [] : [...(stored.steps ?? [])];
  }

  /** @type {(uuid: string, look: Look | undefined) => void} */
  see(uuid, look) {
    if (look) this.looks.set(uuid, look);
    else this.looks.delete(uuid);
  }

  /** @param {Step} step */
  note(step) {
    this.steps = [...this.steps, step].sort((one, other) => one.seq - other.seq).slice(-STEPS_KEPT);
  }

  async save() {
    const { epoch, scene, steps } = this;
    // As pairs, because Foundry would split a key that has a dot in it.
    const ledger = { epoch, scene, looks: [...this.looks], steps };
    if (!same(ledger, game.settings.get(PACKAGE, "ledger"))) await game.settings.set(PACKAGE, "ledger", ledger);
  }
}
