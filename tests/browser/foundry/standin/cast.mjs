/** Users, actors, folders, scenes and tokens. */

import { sheetFor } from "./applications.mjs";
import { target } from "./canvas.mjs";
import { classes, collection, Document } from "./documents.mjs";
import { Hooks } from "./hooks.mjs";
import { prepareActor } from "./models.mjs";
import { fault, onlyKnown, strict } from "./strict.mjs";
import { getProperty, merge } from "./utils.mjs";

export const online = new Set();

export class User extends Document {
  static documentName = "User";
  static defaults = { name: "", role: 1, password: "", character: null };
  targets = new Set();

  get isGM() {
    return this.role >= 3;
  }
  can(permission) {
    if (permission !== "FILES_BROWSE") fault(`The stand-in knows no permission "${permission}"`);
    return this.role >= 2;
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

export const DEFAULT_TOKEN = "icons/svg/mystery-man.svg";

/** As Foundry makes a token: unlinked, hostile, with no bars drawn and no sight. */
const TOKEN_LOOKS = {
  name: "",
  actorLink: false,
  displayBars: 0,
  displayName: 0,
  disposition: -1,
  sight: { enabled: false },
  texture: { src: DEFAULT_TOKEN },
};
const LEVELS = { LIMITED: 1, OWNER: 3 };

export class Actor extends Document {
  static documentName = "Actor";
  static get TYPES() {
    return ["base", ...Object.keys(game.system.documentTypes.Actor)];
  }
  static defaults = {
    name: "",
    type: "character",
    img: "/standin/portrait.svg",
    folder: null,
    system: {},
    items: [],
    effects: [],
    ownership: { default: 0 },
    prototypeToken: { ...TOKEN_LOOKS, bar1: { attribute: "health" } },
    _stats: { duplicateSource: null },
  };
  openedSheet = null;

  async _preCreate(data, options) {
    const bar1 = { attribute: game.system.primaryTokenAttribute };
    this.apply({ prototypeToken: merge({ name: this.name, bar1 }, data.prototypeToken ?? {}) });
    await prepareActor(this, data, options);
  }

  get sheet() {
    this.openedSheet ??= sheetFor(this);
    return this.openedSheet;
  }

  /** What dragging the actor to a folder does. An open sheet is saved with it. */
  async sortRelative({ updateData }) {
    await (this.sheet?.rendered ? this.sheet.submit({ updateData }) : this.update(updateData));
  }

  async getTokenDocument(fields) {
    return new TokenDocument({ ...this._source.prototypeToken, actorId: this.id, ...fields }, null);
  }

  /** What dragging the actor to the map does. */
  async place(fields) {
    const data = { ...this._source.prototypeToken, actorId: this.id, ...fields };
    await canvas.scene.createEmbeddedDocuments("Token", [data], { keepId: "_id" in fields });
  }

  /** An unlinked token's actor is the world's with the token's delta on top, and has the same id. */
  get _source() {
    return this.parent ? merge(this.parent.baseActor?.stored ?? this.stored, this.parent.delta) : this.stored;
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
  /** v14 draws the icon of an effect with no duration only if it says so. */
  get icons() {
    const drawn = ({ showIcon }) => game.release.generation < 14 || showIcon === 2;
    return collection("ActiveEffect", this)
      .filter(drawn)
      .flatMap((effect) => effect.statuses);
  }
  get prototypeToken() {
    const source = this._source.prototypeToken;
    return strict("PrototypeToken", { ...source, getBarAttribute: (bar) => barOf(this, source[bar].attribute) });
  }

  testUserPermission(user, level) {
    if (!(level in LEVELS)) fault(`The stand-in knows no ownership level "${level}"`);
    return user.isGM || (this.ownership[user.id] ?? this.ownership.default) >= LEVELS[level];
  }

  async toggleStatusEffect(id, { active = !this.statuses.has(id) } = {}) {
    const { showIcon = 1 } =
      Object.values(CONFIG.statusEffects).find((status) => status.id === id) ?? fault(`Invalid status "${id}"`);
    const present = collection("ActiveEffect", this).filter((effect) => effect.statuses.includes(id));
    if (!active)
      await this.deleteEmbeddedDocuments(
        "ActiveEffect",
        present.map((effect) => effect.id),
      );
    else if (!present.length) await this.createEmbeddedDocuments("ActiveEffect", [{ statuses: [id], showIcon }]);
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

export class Folder extends Document {
  static documentName = "Folder";
  static defaults = { name: "", type: "" };
}

class ActiveEffect extends Document {
  static documentName = "ActiveEffect";
  static defaults = { statuses: [], showIcon: 1 };
}

export class Scene extends Document {
  static documentName = "Scene";
  static defaults = {
    name: "",
    active: false,
    width: 4000,
    height: 3000,
    padding: 0.25,
    tokenVision: true,
    grid: { size: 50, distance: 5, units: "ft" },
    walls: [],
    /** The elevations of the floors between v14's levels. */
    floors: [],
  };

  async _preCreate() {
    this.apply({ grid: game.system.grid });
  }

  /** One scene is active at a time. */
  apply(changes) {
    if (changes.active) for (const other of collection("Scene")) other.apply({ active: false });
    super.apply(changes);
  }

  async activate() {
    await this.update({ active: true });
  }

  get levels() {
    if (game.release.generation < 14) fault("v13 has no levels");
    return strict("Scene#levels", { get: (id) => ({ id }) });
  }
  testSurfaceCollision(from, to, config) {
    if (game.release.generation < 14) fault("v13 has no surfaces");
    onlyKnown("surface test option", config, ["type", "mode", "level"]);
    return this.floors.some((floor) => from.elevation < floor !== to.elevation < floor);
  }

  get tokens() {
    return collection("Token", this);
  }
}

export class TokenDocument extends Document {
  static documentName = "Token";
  static defaults = {
    ...TOKEN_LOOKS,
    actorId: null,
    level: "ground",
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
    if (!this.actorLink) collection("Actor", this).set(this.actorId, new Actor({ _id: this.actorId }, this));
    const token = this;
    this.object = strict("Token", {
      document: token,
      setTarget: () => target(token),
      nameplate: strict("Token#nameplate", { text: token.name }),
      get actor() {
        return token.actor;
      },
    });
  }

  get level() {
    return game.release.generation < 14 ? fault("v13 has no levels") : this._source.level;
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

Object.assign(classes, { User, Actor, Folder, ActiveEffect, Scene, Token: TokenDocument });
