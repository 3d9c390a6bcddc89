/** Users, actors, scenes and tokens. */

import { classes, collection, Document } from "./documents.mjs";
import { Hooks } from "./hooks.mjs";
import { fault, onlyKnown, strict } from "./strict.mjs";
import { getProperty, merge } from "./utils.mjs";

export const online = new Set();

export class User extends Document {
  static documentName = "User";
  static defaults = { name: "", role: 1, character: null };
  targets = new Set();

  get isGM() {
    return this.role >= 3;
  }
  get active() {
    return online.has(this.id);
  }
  get character() {
    return game.actors.get(this._source.character) ?? null;
  }
}

function barOf(actor, attribute) {
  const found = attribute && actor ? getProperty(actor.system, attribute) : undefined;
  if (Number.isFinite(found)) return { type: "value", attribute, value: found, editable: true };
  if (found?.max === undefined) return null;
  return { type: "bar", attribute, value: Number(found.value), max: Number(found.max), editable: true };
}

export class Actor extends Document {
  static documentName = "Actor";
  static defaults = {
    name: "",
    type: "character",
    img: "",
    system: {},
    items: [],
    effects: [],
    ownership: { default: 0 },
    prototypeToken: { actorLink: false, bar1: { attribute: "health" } },
  };

  /** An unlinked token's actor is the world's with the token's delta on top, and has the same id. */
  get _source() {
    return this.parent ? merge(this.parent.baseActor.stored, this.parent.delta) : this.stored;
  }
  apply(changes) {
    if (this.parent) this.parent.apply({ delta: changes });
    else super.apply(changes);
  }
  get token() {
    return this.parent;
  }
  get isOwner() {
    return this.testUserPermission(game.user, "OWNER");
  }
  get statuses() {
    return new Set(collection("ActiveEffect", this).contents.flatMap((effect) => effect.statuses));
  }
  get prototypeToken() {
    const source = this._source.prototypeToken;
    return strict("PrototypeToken", { ...source, getBarAttribute: (bar) => barOf(this, source[bar].attribute) });
  }

  testUserPermission(user, level) {
    if (level !== "OWNER") fault(`The stand-in knows no ownership level "${level}"`);
    return user.isGM || (this.ownership[user.id] ?? this.ownership.default) === 3;
  }

  async toggleStatusEffect(id, { active = !this.statuses.has(id) } = {}) {
    if (!Object.values(CONFIG.statusEffects).some((status) => status.id === id)) fault(`Invalid status "${id}"`);
    const present = collection("ActiveEffect", this).filter((effect) => effect.statuses.includes(id));
    if (!active)
      await this.deleteEmbeddedDocuments(
        "ActiveEffect",
        present.map((effect) => effect.id),
      );
    else if (!present.length) await this.createEmbeddedDocuments("ActiveEffect", [{ statuses: [id] }]);
  }

  async modifyTokenAttribute(attribute, value, isDelta, isBar) {
    const bar = barOf(this, attribute);
    const wanted = isDelta ? bar.value + value : value;
    if (wanted === bar.value) return;
    const updates = isBar
      ? { [`system.${attribute}.value`]: Math.min(Math.max(wanted, 0), bar.max) }
      : { [`system.${attribute}`]: wanted };
    if (Hooks.call("modifyTokenAttribute", { attribute, value, isDelta, isBar }, updates, this))
      await this.update(updates);
  }
}

class ActiveEffect extends Document {
  static documentName = "ActiveEffect";
  static defaults = { statuses: [] };
}

export class Scene extends Document {
  static documentName = "Scene";
  static defaults = { name: "", active: false, grid: { size: 50, distance: 5, units: "ft" }, walls: [] };

  get tokens() {
    return collection("Token", this);
  }
}

export class TokenDocument extends Document {
  static documentName = "Token";
  static defaults = {
    name: "",
    actorId: null,
    actorLink: false,
    delta: {},
    x: 0,
    y: 0,
    elevation: 0,
    width: 1,
    height: 1,
    hidden: false,
    bar1: { attribute: "health" },
  };

  constructor(data, scene) {
    super(data, scene);
    if (!this.actorLink) collection("Actor", this).set(this.actorId, new Actor({}, this));
    const token = this;
    this.object = strict("Token", {
      document: token,
      get actor() {
        return token.actor;
      },
    });
  }

  get baseActor() {
    return game.actors.get(this.actorId) ?? null;
  }
  get actor() {
    return this.actorLink || !this.baseActor ? this.baseActor : collection("Actor", this).get(this.actorId);
  }
  getBarAttribute(bar, options = {}) {
    onlyKnown("bar option", options, []);
    return barOf(this.actor, this[bar].attribute);
  }
  getCenterPoint({ x = this.x, y = this.y, elevation = this.elevation } = {}) {
    const { size } = this.parent.grid;
    return { x: x + (this.width * size) / 2, y: y + (this.height * size) / 2, elevation };
  }
}

Object.assign(classes, { User, Actor, ActiveEffect, Scene, Token: TokenDocument });
