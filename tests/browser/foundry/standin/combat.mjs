/** Combats, and the tracker in the sidebar. */

import { classes, collection, Document } from "./documents.mjs";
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
}

Object.assign(classes, { Combat, Combatant });

const viewed = () => game.combats.contents.findLast((combat) => combat.active);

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
}
