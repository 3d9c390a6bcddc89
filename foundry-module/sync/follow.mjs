/**
 * The bridge tells the server what is done in Foundry: which actors there are, who owns whom, who is on the map or
 * hidden there, and how the world's time moves.
 */

import { publicName } from "/web/kit/text.mjs";
import { sheetOf } from "/web/screens/sheet/sheet-of.mjs";
import { isMirrored, mirrored, PACKAGE, underSystem } from "../base/package.mjs";
import { attempt, notify, say } from "../base/words.mjs";
import { actorOf, characterOf, guiseOf, hiddenOnMap, lostItsToken, ownersOf, tokensOf } from "../connection/ties.mjs";
import { renaming } from "./aliases.mjs";
import { characterFor, ensureCharacter, inTurn } from "./creation.mjs";

/**
 * @typedef {import("../connection/connection.mjs").Welcomed} Welcomed
 *
 * @typedef {TokenDocument.Implementation} FoundryToken
 * @typedef {{seq: number, token: FoundryToken, character: Wire.CharacterView}} Removal A character gone with its token.
 * @typedef {(actor: Actor.Implementation | null) => boolean} Concerns
 */

/** @param {FoundryToken} token An unlinked one. */
const uuidOf = (token) => `${token.uuid}.Actor.${token.actorId}`;

export class Follower {
  /** @type {Set<string>} The actors of the tokens whose arrival on the map made a character. */
  placed = new Set();
  /** @type {Map<string, Removal>} By the uuid of the token's actor. */
  removed = new Map();
  #gm;

  /**
   * @param {Welcomed} gm
   * @param {import("./listeners.mjs").Listeners} listeners
   */
  constructor(gm, listeners) {
    this.#gm = gm;
    const everyone = () => this.#follow(() => true, false);
    const actors = () => void attempt(() => followActors(gm));

    listeners.on("createActor", actors);
    listeners.on("deleteActor", actors);
    listeners.on("updateActor", (actor, changed) => {
      if ("name" in changed) actors();
      // The ownership dialog replaces the whole field, which Foundry may spell with a prefix.
      const owned = Object.keys(changed).some((key) => key.endsWith("ownership"));
      if (owned) this.#follow((each) => each?.id === actor.id, false);
    });
    listeners.on("createUser", everyone);
    listeners.on("updateUser", (_user, changed) => void ("role" in changed && everyone()));

    listeners.on("createToken", (token, options) => void (isMirrored(options) || this.#arrive(token)));
    listeners.on("deleteToken", (token, options) => {
      // Foundry moves a token to another scene by making a new one there.
      const successor = Reflect.get(options, "replacements")?.[token.id ?? ""];
      if (successor && !token.actorLink) this.#move(token, successor);
      else if (!isMirrored(options)) this.#depart(token);
    });
    listeners.on("updateToken", (token, changed, options) => {
      if (isMirrored(options)) return;
      if ("hidden" in changed) this.#followToken(token);
      if (changed.name) this.#rename(token, changed.name);
    });
    listeners.on("targetToken", () => this.copyTargeted());
    listeners.on("updateScene", (scene, changed) => {
      if (!changed.active) return;
      this.#step(() => this.#setScene(scene.uuid));
      this.#follow(() => true, true);
    });
    listeners.on("deleteScene", (scene) => {
      for (const token of scene.tokens) this.#depart(token);
    });

    listeners.on("deleteCombatant", (combatant) => this.#release([combatant]));
    listeners.on("deleteCombat", (combat) => this.#release(combat.combatants.contents));

    actors();
    everyone();
  }

  /** A token that was on the map before its actor had a character gets one when somebody targets it. */
  copyTargeted() {
    for (const { actor } of game.users.contents.flatMap((user) => [...user.targets])) {
      if (actor?.token && !characterOf(actor) && characterOf(actor.token.baseActor))
        attempt(() => ensureCharacter(actor));
    }
  }

  /**
   * The place that is tied to a scene, if its case is open, is where the party is now.
   * @param {string | null} uuid
   */
  async #setScene(uuid) {
    const { places = {}, cases = {}, scene } = this.#gm.state;
    const place = Object.values(places).find(({ scene_uuid }) => scene_uuid === uuid);
    if (place && place.id !== scene && !cases[place.case].closed)
      await this.#gm.send({ type: "set_scene", place: place.id });
  }

  /** @param {FoundryToken} token */
  #arrive(token) {
    const { actor } = token;
    if (!actor?.token) return this.#followToken(token);
    this.#step(async () => {
      await this.#bringBack();
      if (characterOf(actor) || !(underSystem() || characterOf(token.baseActor))) return;
      await characterFor(actor);
      this.placed.add(actor.uuid);
    });
  }

  /**
   * Foundry's own undo puts deleted tokens back under the same ids, and they must not come back as good as new. If play
   * has gone on since, the sheet and the hit points are put back, though not the guns' counts.
   */
  async #bringBack() {
    const back = [...this.removed].filter(([, { character }]) => actorOf(character));
    for (const [uuid, { seq, character }] of back.sort(([, one], [, other]) => other.seq - one.seq)) {
      this.removed.delete(uuid);
      if (this.#tiedTo(uuid)) continue;
      const sheet = { ...sheetOf(character), hp: character.hp };
      await this.#gm
        .send({ type: "undo", seq })
        .catch(() => this.#gm.send({ type: "put_character", character: sheet, meet: false }));
    }
  }

  /**
   * @param {FoundryToken} token
   * @param {string} successor The uuid of the token that takes its place.
   */
  #move(token, successor) {
    const actor_uuid = `${successor}.Actor.${token.actorId}`;
    this.#step(async () => {
      const [character, copy] = [this.#tiedTo(uuidOf(token)), this.#tiedTo(actor_uuid)];
      if (!character) return;
      if (copy && this.placed.delete(actor_uuid)) await this.#gm.send({ type: "delete_character", character: copy.id });
      await this.#gm.send({ type: "edit_character", character: character.id, changes: { actor_uuid } });
      await actorOf({ ...character, actor_uuid })?.token?.update({ name: token.name }, mirrored());
      await this.#align(character.id, true);
    });
  }

  /** @param {string} uuid */
  #tiedTo(uuid) {
    return Object.values(this.#gm.state.characters).find(({ actor_uuid }) => actor_uuid === uuid);
  }

  /**
   * A copy goes with its token. Anyone else, and any player's character, only leaves the scene.
   * @param {FoundryToken} token
   */
  #depart(token) {
    const uuid = token.actorLink ? `Actor.${token.actorId}` : uuidOf(token);
    this.#step(async () => {
      const character = this.#tiedTo(uuid);
      if (!character) return;
      if (!token.actorLink && !character.owners.length) {
        const { seq } = await this.#gm.send({ type: "delete_character", character: character.id });
        this.removed.set(uuid, { seq, token, character });
        return;
      }
      const actor = actorOf(character);
      if (actor && tokensOf(actor).length) return this.#align(character.id, true);
      await this.#leaveFight(character.id);
      if (!character.owners.length && !character.hidden)
        await this.#gm.send({ type: "edit_character", character: character.id, changes: { hidden: true } });
    });
  }

  /**
   * @param {FoundryToken} token
   * @param {string} name
   */
  #rename(token, name) {
    this.#step(async () => {
      const character = !token.actorLink && characterOf(token.actor);
      if (character && publicName(character) !== name)
        await this.#gm.send({ type: "edit_character", character: character.id, changes: renaming(character, name) });
    });
  }

  /**
   * The tracker hides a combatant only for as long as it lists them.
   * @param {Combatant.Implementation[]} combatants
   */
  #release(combatants) {
    for (const { hidden, token } of combatants) if (hidden && token) this.#followToken(token);
  }

  /** @param {FoundryToken} token */
  #followToken(token) {
    this.#follow((actor) => actor !== null && actor === token.actor, true);
  }

  /**
   * @param {Concerns} concerns
   * @param {boolean} mayReveal
   */
  #follow(concerns, mayReveal) {
    for (const character of Object.values(this.#gm.state.characters)) {
      if (character.actor_uuid && concerns(actorOf(character))) this.#step(() => this.#align(character.id, mayReveal));
    }
  }

  /**
   * Bring a character's owners and hiding in line with Foundry. Only something that the GM has just done there may
   * reveal a character, so that one hidden from the dashboard stays so.
   * @param {string} id
   * @param {boolean} mayReveal
   */
  async #align(id, mayReveal) {
    const character = this.#gm.state.characters[id];
    if (!character) return;
    const actor = actorOf(character);
    if (lostItsToken(character)) await this.#leaveFight(id);

    /** @type {Wire.SheetChanges} */
    const changes = {};
    const owners = actor ? ownersOf(actor, character) : character.owners;
    if (String(owners.toSorted()) !== String(character.owners.toSorted())) changes.owners = owners;
    const onMap = actor ? hiddenOnMap(actor) : !owners.length || undefined;
    const firstPlayer = owners.length > 0 && !character.owners.length;
    const reveals = firstPlayer ? !onMap : mayReveal && onMap === false;
    if (character.hidden ? reveals : onMap) changes.hidden = !character.hidden;
    // A token may be behind a door, so the map introduces nobody.
    if (Object.keys(changes).length)
      await this.#gm.send({ type: "edit_character", character: id, changes, meet: false });
  }

  /** @param {string} character */
  async #leaveFight(character) {
    if (this.#gm.state.encounter?.order.includes(character))
      await this.#gm.send({ type: "leave_encounter", character });
  }

  /** @param {() => Promise<unknown>} step */
  #step(step) {
    attempt(() => inTurn(step));
  }
}

/** @param {Welcomed} gm */
function followActors(gm) {
  return inTurn(async () => {
    const stored = game.settings.get(PACKAGE, "actors");
    const seen = stored.epoch === gm.epoch ? stored.names : undefined;
    const names = Object.fromEntries(game.actors.map(({ id, name }) => [id, name]));
    // Foundry leaves out an actor whose data it cannot read just now, which is no deletion.
    for (const id of game.actors.invalidDocumentIds) if (seen?.[id] !== undefined) names[id] = seen[id];
    if (JSON.stringify(seen) === JSON.stringify(names)) return;

    for (const actor of game.actors.contents) {
      const before = seen?.[actor.id];
      if (before === undefined && underSystem() && !guiseOf(actor)) await attempt(() => characterFor(actor));
      else if (before !== undefined && before !== actor.name) await attempt(() => rename(gm, actor, before));
    }
    for (const id of Object.keys(seen ?? {})) if (!(id in names)) await attempt(() => remove(gm, id));
    if (gm.status === "connected") await game.settings.set(PACKAGE, "actors", { epoch: gm.epoch ?? "", names });
  });
}

/**
 * @param {Welcomed} gm
 * @param {Actor.Implementation} actor
 * @param {string} before
 */
async function rename(gm, actor, before) {
  const { name } = actor;
  const [character, guise] = [characterOf(actor), guiseOf(actor)];
  if (!character || guise?.shown === name) return;
  // A name typed over the neutral one is for the players, and must not cost the character their real one.
  const unknown = guise && guise.shown === guise.neutral;
  const changes = unknown ? { alias: name === character.name ? null : name } : renaming(character, name);
  if (publicName(character) !== name) await gm.send({ type: "edit_character", character: character.id, changes });
  if (guise) {
    const neutral = unknown && name !== character.name ? name : guise.neutral;
    await actor.update({ flags: { [PACKAGE]: { guise: { ...guise, neutral, shown: name } } } }, mirrored());
  }
  if (actor.prototypeToken.name === before) await actor.update({ prototypeToken: { name } }, mirrored());
  for (const token of tokensOf(actor)) if (token.name === before) await token.update({ name }, mirrored());
}

/**
 * The actor's own character goes last, after those of its unlinked tokens, so that one undo brings it back.
 * Someone who is in a case stays there, and only leaves the map.
 * @param {Welcomed} gm
 * @param {string} actorId
 */
async function remove(gm, actorId) {
  const cast = Object.values(gm.state.characters);
  for (const copy of cast.filter(({ actor_uuid }) => actor_uuid?.endsWith(`.Actor.${actorId}`)))
    await gm.send({ type: "delete_character", character: copy.id });
  const own = cast.find(({ actor_uuid }) => actor_uuid === `Actor.${actorId}`);
  if (!own) return;
  if (Object.values(gm.state.cases ?? {}).some(({ people }) => people.includes(own.id))) {
    const changes = { actor_uuid: null, hidden: own.hidden || !own.owners.length };
    await gm.send({ type: "edit_character", character: own.id, changes, meet: false });
    return;
  }
  const knewMore = Object.values(gm.state.clues).some(({ shared, found_by }) => !shared && found_by.includes(own.id));
  await gm.send({ type: "delete_character", character: own.id });
  const said = say("characters.deleted", { name: own.name });
  if (knewMore) notify("warn", `${said} ${say("characters.deleted_clues")}`, { permanent: true });
  else notify("info", said);
}

/** A longer jump is a calendar being set to the story's date, and not time passing. */
const LONGEST_JUMP = 366 * 24 * 60;

/**
 * Pass on the whole minutes beyond the latest time yet seen. Those of an encounter are dropped: turns move world
 * time back and forth.
 * @param {Welcomed} gm
 */
export async function followWorldTime(gm) {
  const now = Math.floor(game.time.worldTime / 60);
  const mark = game.settings.get(PACKAGE, "timeMark");
  const minutes = mark.epoch === gm.epoch ? now - (mark.minutes ?? now) : Infinity;
  if (minutes <= 0 && minutes >= -LONGEST_JUMP) return;
  await game.settings.set(PACKAGE, "timeMark", { epoch: gm.epoch ?? "", minutes: now });
  if (Math.abs(minutes) <= LONGEST_JUMP && !gm.state.encounter)
    attempt(() => gm.send({ type: "advance_clock", minutes }));
}
