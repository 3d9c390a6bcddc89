/**
 * The bridge tells the server what is done in Foundry: which actors there are, who owns whom, who is on the map or
 * hidden there, and how the world's time moves. A hook only calls for another look at how the map differs from the ledger.
 */

import { publicName } from "/web/kit/text.mjs";
import { sheetOf } from "/web/screens/sheet/sheet-of.mjs";
import { guard } from "../base/guard.mjs";
import { isMirrored, mirrored, PACKAGE, underSystem } from "../base/package.mjs";
import { attempt, notify, say } from "../base/words.mjs";
import { actorOf, characterOf, guiseOf, hiddenOnMap, lostItsToken, ownersOf, tokensOf } from "../connection/ties.mjs";
import { renaming } from "./aliases.mjs";
import { characterFor, ensureCharacter, inTurn, makeCharacter } from "./creation.mjs";
import { showAsPlayed } from "./guises.mjs";
import { activeScene, changeOf, Ledger, same, survey, unreadableIds } from "./ledger.mjs";
import { remainsOf, rewind, successorOf, tokenAt } from "./rewinding.mjs";
import { isUndo } from "./write-back.mjs";

/**
 * @typedef {import("../connection/connection.mjs").Welcomed} Welcomed
 * @typedef {import("./ledger.mjs").Look} Look
 * @typedef {Required<import("./ledger.mjs").Change>} Change
 */

/** @type {Map<string, {seq: number, character: Wire.CharacterView}>} Those gone with their tokens, by actor. */
const removed = new Map();

export class Follower {
  /** Whether the map may have yet to go back with an undo. Until it has, it is neither followed nor written. */
  behind = true;
  #gm;
  #opening = guard("map", survey);
  /** @type {Ledger | undefined} */
  #opened;
  /** @type {Map<string, boolean>} Actors to look at though they have not changed, and whether that may reveal them. */
  #due = new Map();
  /** @type {Promise<void> | undefined} Entries keep them current once they have come. */
  #closedCases;
  #queued = false;
  #stopped = false;

  /**
   * @param {Welcomed} gm
   * @param {import("./listeners.mjs").Listeners} listeners
   */
  constructor(gm, listeners) {
    this.#gm = gm;
    listeners.add(() => (this.#stopped = true));
    const follow = () => this.#follow();
    for (const type of /** @type {const} */ (["Actor", "Token", "Scene", "User"])) {
      listeners.on(`create${type}`, follow);
      listeners.on(`delete${type}`, follow);
      listeners.on(`update${type}`, (/** @type {unknown} */ _, /** @type {object} */ changed) => {
        // The ownership dialog replaces the whole field, which Foundry may spell with a prefix.
        if (Object.keys(changed).some((key) => /(name|ownership|role|hidden|actorLink|active)$/.test(key))) follow();
      });
    }
    listeners.on("updateToken", (token, { name }, options) => name && !isMirrored(options) && this.#name(token, name));
    listeners.on("targetToken", () => this.#copyTargeted());
    listeners.on("deleteCombatant", (combatant) => this.#release([combatant]));
    listeners.on("deleteCombat", (combat) => this.#release(combat.combatants.contents));

    for (const { actor_uuid } of Object.values(gm.state.characters)) if (actor_uuid) this.#due.set(actor_uuid, false);
    this.#step(async () => {
      if (!this.#ledger.isNew || !underSystem()) return;
      for (const actor of game.actors.filter((each) => this.#ledger.looks.has(each.uuid) && !guiseOf(each)))
        if (!this.#stopped) await attempt(() => characterFor(actor));
    });
  }

  /** It is read late, since the last term's follower may still be writing it. */
  get #ledger() {
    this.#opening ??= survey();
    this.#opened ??= new Ledger(this.#gm.epoch ?? "", this.#opening);
    return this.#opened;
  }

  /**
   * Note the entries that were not ours, but whose undo the map must follow all the same.
   * @param {Wire.Entry} entry
   * @param {Wire.StateView} before
   */
  hear(entry, before) {
    this.behind ||= isUndo(entry);
    if (isUndo(entry)) return;
    for (const id of Object.keys({ ...entry.changes?.characters, ...entry.archive?.characters })) {
      const [was, now] = [before.characters[id], this.#gm.state.characters[id]];
      const actor = actorOf(now);
      if (!was) this.#copyTargeted();
      if (!was || !actor) continue;
      const came = guiseOf(actor) && was.actor_uuid !== actor.uuid ? [actor.uuid] : [];
      // A fight that reveals someone has not touched their token, so neither does its undo.
      if (!came.length && (was.hidden === now.hidden || entry.changes?.encounter !== undefined)) continue;
      this.#ledger.note({ seq: entry.seq, uuid: actor.uuid, came });
      this.#follow();
    }
  }

  /** Take the map back as far as the server has gone, and then go on following it. */
  rewind() {
    return inTurn(async () => {
      this.behind = false;
      this.#follow();
      await rewind(this.#ledger, this.#gm);
    });
  }

  #follow() {
    if (this.#queued) return;
    this.#queued = true;
    this.#step(async () => {
      this.#queued = false;
      if (this.#stopped || this.behind) return;
      const scene = activeScene();
      const entered = scene === this.#ledger.scene ? undefined : scene;
      if (entered) await this.#enter(entered);
      await this.#followActors(entered);
      if (!this.#stopped && !this.behind) this.#ledger.scene = scene;
      await this.#ledger.save();
    });
  }

  /**
   * The place that is tied to a scene, if its case is open, is where the party is now.
   * @param {string} uuid
   */
  async #enter(uuid) {
    const { places = {}, cases = {}, scene } = this.#gm.state;
    const place = Object.values(places).find(({ scene_uuid }) => scene_uuid === uuid);
    if (place && place.id !== scene && !cases[place.case].closed)
      await attempt(() => this.#gm.send({ type: "set_scene", place: place.id }), "scenes");
  }

  /**
   * Departures come first, and an actor's after those of its unlinked tokens, so that one undo brings it back.
   * @param {string} [entered] A scene that has just been activated, and so may reveal anyone.
   */
  async #followActors(entered) {
    const [ledger, looks, unreadable] = [this.#ledger, survey(), unreadableIds()];
    const gone = [...ledger.looks.keys(), ...this.#due.keys()].filter((uuid) => !looks.has(uuid));
    for (const uuid of new Set([...gone.sort((one, other) => other.length - one.length), ...looks.keys()])) {
      const [was, now] = [ledger.looks.get(uuid), looks.get(uuid)];
      // With no scene active all tokens count as in play, but that is no reason to reveal anyone.
      const mayReveal = entered && entered === activeScene() ? true : this.#due.get(uuid);
      if (this.#stopped || this.behind) return;
      if ((same(was, now) && mayReveal === undefined) || unreadable.some((id) => uuid.includes(id))) continue;
      this.#due.delete(uuid);
      const told = await attempt(() => this.#tell(changeOf(uuid, was, now), was, now, Boolean(mayReveal)), "map");
      if (told !== null || !this.#stopped) ledger.see(uuid, now);
    }
  }

  /** @type {(change: Change, was: Look | undefined, now: Look | undefined, mayReveal: boolean) => Promise<unknown>} */
  async #tell(change, was, now, mayReveal) {
    const [character, actor] = [this.#tiedTo(change.uuid), actorOf({ actor_uuid: change.uuid })];
    if (!now) return character && (was ? this.#depart(change, character) : this.#leaveIfLost(change, character));
    if (!actor) return;
    if (!was) {
      if (!character) return this.#arrive(change, actor);
      // A new token that is already one of a case's people has been put back by Foundry's own undo.
      return this.#align(change, mayReveal || (Boolean(actor.token) && (await this.#isInACase(character.id))));
    }
    if (was.name && was.name !== now.name) await rename(this.#gm, actor, was.name);
    const played = now.owners.length > 0;
    if (played !== was.owners.length > 0 && underSystem() && actor.type === "npc" && !guiseOf(actor))
      await showAsPlayed(actor, played);
    if (character && change.went.length && !now.tokens.length) await this.#leave(change, character);
    await this.#align(change, mayReveal || !same([was.tokens, was.hidden], [now.tokens, now.hidden]));
  }

  /** @type {(change: Change, actor: Actor.Implementation) => Promise<void>} */
  async #arrive(change, actor) {
    if (actor.token) await this.#bringBack();
    if (characterOf(actor) || guiseOf(actor) || !(underSystem() || characterOf(actor.token?.baseActor))) return;
    const { seq } = await makeCharacter(actor);
    this.#ledger.note({ ...change, seq });
  }

  /**
   * Foundry's own undo puts deleted tokens back under the same ids, and they must not come back as good as new. If play
   * has gone on since, the sheet and the hit points are put back, though not the guns' counts.
   */
  async #bringBack() {
    const back = [...removed].filter(([uuid, { character }]) => actorOf(character) && !this.#ledger.looks.has(uuid));
    for (const [uuid, { seq, character }] of back.sort(([, one], [, other]) => other.seq - one.seq)) {
      removed.delete(uuid);
      if (this.#tiedTo(uuid)) continue;
      const sheet = { ...sheetOf(character), hp: character.hp };
      await this.#gm
        .send({ type: "undo", seq })
        .catch(() => this.#gm.send({ type: "put_character", character: sheet, meet: false }));
    }
  }

  /**
   * A copy goes with its token, unless it is a player's or a case's, or the token was only linked or changed scene.
   * @type {(change: Change, character: Wire.CharacterView) => Promise<unknown>}
   */
  async #depart(change, character) {
    if (change.uuid.startsWith("Actor.")) return this.#remove(change, character);
    const [token, actorId] = change.uuid.split(".Actor.");
    const successor = tokenAt(token) ? undefined : successorOf(token);
    if (successor?.actor?.token) return this.#move(change, character, successor);
    const stays = game.actors.has(actorId) && (character.owners.length || tokenAt(token));
    if (stays || (await this.#isInACase(character.id))) return this.#leave(change, character);
    const { seq } = await this.#send({ type: "delete_character", character: character.id }, change);
    removed.set(change.uuid, { seq, character });
  }

  /**
   * Someone whose actor is deleted stays in any case that they are in, and only leaves the map.
   * @type {(change: Change, character: Wire.CharacterView) => Promise<unknown>}
   */
  async #remove(change, { id, name, hidden, owners }) {
    const { clues } = this.#gm.state;
    if (await this.#isInACase(id))
      return this.#edit(id, { actor_uuid: null, hidden: hidden || !owners.length }, change);
    const knewMore = Object.values(clues).some(({ shared, found_by }) => !shared && found_by.includes(id));
    await this.#send({ type: "delete_character", character: id }, change);
    const said = say("characters.deleted", { name });
    if (knewMore) notify("warn", `${said} ${say("characters.deleted_clues")}`, { permanent: true });
    else notify("info", said);
  }

  /** @type {(change: Change, character: Wire.CharacterView, successor: TokenDocument.Implementation) => Promise<void>} */
  async #move(change, character, successor) {
    const uuid = `${successor.uuid}.Actor.${successor.actorId}`;
    const [copy, arrival] = [this.#tiedTo(uuid), { uuid, came: [], went: [] }];
    if (copy)
      await this.#send({ type: "delete_character", character: copy.id }, { ...arrival, went: [successor.uuid] });
    await this.#edit(character.id, { actor_uuid: uuid }, { ...change, came: [successor.uuid] });
    await successor.update({ name: remainsOf(change.went[0])?.data.name }, mirrored());
    await this.#align(arrival, true);
  }

  /** @type {(change: Change, character: Wire.CharacterView) => Promise<void>} */
  async #leave(change, { id, owners, hidden }) {
    if (this.#gm.state.encounter?.order.includes(id))
      await this.#send({ type: "leave_encounter", character: id }, change);
    if (!owners.length && !hidden) await this.#edit(id, { hidden: true }, change);
  }

  /**
   * Of an actor that this world has never had, the map has no say: the table may be here only for a visit.
   * @type {(change: Change, character: Wire.CharacterView) => Promise<void>}
   */
  async #leaveIfLost(change, character) {
    if (lostItsToken(character)) await this.#leave(change, character);
  }

  /**
   * Bring a character's owners and hiding in line with Foundry. Only something that the GM has done there may reveal a
   * character, so that one hidden from the dashboard stays so.
   * @type {(change: Change, mayReveal: boolean) => Promise<void>}
   */
  async #align(change, mayReveal) {
    const character = this.#tiedTo(change.uuid);
    const actor = actorOf(character);
    if (!character || !actor) return;

    /** @type {Wire.SheetChanges} */
    const changes = {};
    const [owners, onMap] = [ownersOf(actor, character), hiddenOnMap(actor)];
    if (!same(owners.toSorted(), character.owners.toSorted())) changes.owners = owners;
    const firstPlayer = owners.length > 0 && !character.owners.length;
    const reveals = firstPlayer ? !onMap : mayReveal && onMap === false;
    if (character.hidden ? reveals : onMap) changes.hidden = !character.hidden;
    if (Object.keys(changes).length) await this.#edit(character.id, changes, change);
  }

  /**
   * A token may be behind a door, so the map introduces nobody.
   * @type {(character: string, changes: Wire.SheetChanges, change: Change) => Promise<unknown>}
   */
  #edit(character, changes, change) {
    return this.#send({ type: "edit_character", character, changes, meet: false }, change);
  }

  /** @type {(command: Wire.AnyCommand, change: Change) => Promise<Wire.Ok>} */
  async #send(command, change) {
    const ok = await this.#gm.send(command);
    if (change.came.length || change.went.length) this.#ledger.note({ ...change, seq: ok.seq });
    return ok;
  }

  /** @param {string} id Someone may be at hand though their only case is closed, and so is in no welcome. */
  async #isInACase(id) {
    const { archive } = this.#gm;
    this.#closedCases ??= archive.pages({ kind: "case" }).then(() => archive.announce());
    await this.#closedCases.catch((error) => {
      this.#closedCases = undefined;
      throw error;
    });
    return Object.values(this.#gm.state.cases ?? {}).some(({ people }) => people.includes(id));
  }

  /** @param {string} uuid */
  #tiedTo(uuid) {
    return Object.values(this.#gm.state.characters).find(({ actor_uuid }) => actor_uuid === uuid);
  }

  /**
   * The tracker hides a combatant, or keeps one on another scene in play, only for as long as it lists them.
   * @param {Combatant.Implementation[]} combatants
   */
  #release(combatants) {
    for (const { hidden, token } of combatants)
      if (token?.actor && (hidden || !token.parent?.active)) this.#due.set(token.actor.uuid, hidden);
    this.#follow();
  }

  /** @type {(token: TokenDocument.Implementation, name: string) => void} */
  #name(token, name) {
    this.#step(async () => {
      const character = !token.actorLink && characterOf(token.actor);
      if (character && publicName(character) !== name)
        await this.#gm.send({ type: "edit_character", character: character.id, changes: renaming(character, name) });
    });
  }

  /** A token that was on the map before its actor had a character gets one when somebody targets it. */
  #copyTargeted() {
    for (const { actor } of game.users.contents.flatMap((user) => [...user.targets])) {
      if (actor?.token && !characterOf(actor) && characterOf(actor.token.baseActor))
        attempt(() => ensureCharacter(actor));
    }
  }

  /** @param {() => Promise<unknown>} step */
  #step(step) {
    attempt(() => inTurn(step), "map");
  }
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
