/** Combats, and the tracker in the sidebar. */

import { classes, collection, Document } from "./documents.mjs";
import { Hooks } from "./hooks.mjs";
import { button, element, redraw } from "./utils.mjs";

export class Combatant extends Document {
  static documentName = "Combatant";
  static defaults = {
    name: "",
    actorId: null,
    tokenId: null,
    sceneId: null,
    initiative: null,
    hidden: false,
    defeated: false,
  };

  async _preCreate() {
    const { scene } = this.parent;
    if (scene && this.sceneId && this.sceneId !== scene) throw new Error("The combat is linked to another scene");
  }

  get token() {
    return game.scenes.get(this.sceneId)?.tokens.get(this.tokenId) ?? null;
  }
  get actor() {
    return this.token?.actor ?? game.actors.get(this.actorId) ?? null;
  }
  get name() {
    return this._source.name || (this.token ?? this.actor)?.name;
  }
}

export class Combat extends Document {
  static documentName = "Combat";
  static defaults = { scene: null, active: false, round: 0, turn: null };

  get combatants() {
    return collection("Combatant", this);
  }
  get started() {
    return this.round > 0;
  }
  /** Highest initiative first, none last, and ties by id. */
  get turns() {
    const rank = (combatant) => combatant.initiative ?? -Number.MAX_VALUE;
    return this.combatants.contents.sort((a, b) => rank(b) - rank(a) || (a.id > b.id ? 1 : -1));
  }
  get combatant() {
    return this.turn === null ? null : this.turns[this.turn];
  }

  #move(round, turn, direction) {
    return this.update({ round, turn }, { direction, worldTime: { delta: 6 * (round - this.round) } });
  }
  startCombat() {
    return this.update({ round: 1, turn: 0 });
  }
  nextTurn() {
    const turn = (this.turn ?? -1) + 1;
    return turn < this.turns.length ? this.#move(this.round, turn, 1) : this.nextRound();
  }
  nextRound() {
    return this.#move(this.round + 1, this.turn === null ? null : 0, 1);
  }
  previousTurn() {
    return this.turn === 0 ? this.previousRound() : this.#move(this.round, (this.turn ?? this.turns.length) - 1, -1);
  }
  previousRound() {
    return this.#move(this.round - 1, this.round === 1 || this.turn === null ? null : this.turns.length - 1, -1);
  }

  toggleSceneLink() {
    return this.update({ scene: this.scene ? null : canvas.scene.id });
  }

  /** The combatants change on this page first, with no hook, so a cancelled update does not bring their numbers back. */
  async resetAll() {
    const { combatant } = this;
    const reset = this.combatants.map(({ id }) => ({ _id: id, initiative: null }));
    for (const each of this.combatants) each.updateSource({ initiative: null });
    await this.update({ turn: combatant && this.turns.indexOf(combatant) });
    drawTracker();
    await this.updateEmbeddedDocuments("Combatant", reset, { diff: false });
  }
  rollAll() {
    return this.rollInitiative(this.combatants.filter(({ initiative }) => initiative === null).map(({ id }) => id));
  }
  /** With no formula, as under our system, every roll is a 0. */
  async rollInitiative(ids) {
    const rolled = ids.map((_id) => ({ _id, initiative: 0 }));
    await this.updateEmbeddedDocuments("Combatant", rolled);
    for (const id of ids)
      await ChatMessage.create({ content: `${this.combatants.get(id).name} rolls for Initiative!` });
  }

  /** A deleted token's combatant goes too, or else over to the token that has replaced it. A deleted scene's stay. */
  static async _onDeleteTokens(tokens, { replacements = {} }) {
    const combatants = game.combats.contents.flatMap((combat) => combat.combatants.contents);
    for (const combatant of combatants.filter(({ tokenId }) => tokens.some(({ id }) => id === tokenId))) {
      const [, sceneId, , tokenId] = replacements[combatant.tokenId]?.split(".") ?? [];
      await (tokenId ? combatant.update({ sceneId, tokenId }) : combatant.delete());
    }
  }
}

Object.assign(classes, { Combat, Combatant });

/** A combat that is linked to a scene shows on no other. */
const viewed = () =>
  game.combats.contents.findLast(({ active, scene }) => active && (!scene || scene === canvas.scene?.id));

export async function toggleCombatant(token) {
  const combat = viewed() ?? (await Combat.create({ scene: token.parent.id, active: true }));
  const present = combat.combatants.find((combatant) => combatant.token === token);
  if (present) return present.delete();
  const data = { tokenId: token.id, sceneId: token.parent.id, actorId: token.actorId, hidden: token.hidden };
  return combat.createEmbeddedDocuments("Combatant", [data]);
}

async function toggleDefeated(combatant) {
  const defeated = !combatant.defeated;
  await combatant.update({ defeated });
  await combatant.actor?.toggleStatusEffect(CONFIG.specialStatusEffects.DEFEATED, { active: defeated });
}

function row(combatant) {
  const initiative = element("input", {
    ariaLabel: "Initiative",
    value: combatant.initiative ?? "",
    disabled: !game.user.isGM,
    onchange: () => combatant.update({ initiative: Number(initiative.value) }),
  });
  const dataset = { combatantId: combatant.id, initiative: combatant.initiative };
  const item = element("li.combatant", { dataset }, element("span.name", {}, combatant.name), initiative);
  item.classList.toggle("active", combatant === combatant.parent.combatant);
  item.classList.toggle("defeated", combatant.defeated);
  if (game.user.isGM) {
    item.append(
      button("Hide", () => combatant.update({ hidden: !combatant.hidden }), combatant.hidden ? "◌" : "◍"),
      button("Defeated", () => toggleDefeated(combatant), "†"),
      button("Re-roll", () => combatant.parent.rollInitiative([combatant.id]), "⚄"),
      button("Remove", () => combatant.delete(), "×"),
    );
  }
  return item;
}

function controls(combat) {
  if (!game.user.isGM) return combat.combatant?.actor?.isOwner ? [button("End Turn", () => combat.nextTurn())] : [];
  if (!combat.started) return [button("Begin Combat", () => combat.startCombat())];
  return [
    button("Previous Round", () => combat.previousRound(), "«"),
    button("Previous Turn", () => combat.previousTurn(), "‹"),
    button("End Combat", () => combat.delete()),
    button("Next Turn", () => combat.nextTurn(), "›"),
    button("Next Round", () => combat.nextRound(), "»"),
    button("Roll All", () => combat.rollAll(), "⚄"),
    button("Reset Initiative", () => combat.resetAll(), "↺"),
    button("Link to Scene", () => combat.toggleSceneLink(), "⚭"),
  ];
}

export function drawTracker() {
  const combat = viewed();
  const tracker = document.getElementById("combat");
  if (!combat) return tracker.replaceChildren();
  redraw(
    tracker,
    element("strong.round", {}, combat.started ? `Round ${combat.round}` : "Not started"),
    element("ol", {}, ...combat.turns.filter((combatant) => game.user.isGM || !combatant.hidden).map(row)),
    element("nav", { dataset: { combatId: combat.id } }, ...controls(combat)),
  );
  Hooks.callAll("renderCombatTracker", {}, tracker, {}, {});
}
