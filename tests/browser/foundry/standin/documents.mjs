/** Documents: a write runs its `pre` hook where it begins, and then reaches every page, whoever may read it. */

import { Hooks } from "./hooks.mjs";
import { fault, onlyKnown, Strict, strict } from "./strict.mjs";
import { difference, expand, getProperty, merge, randomID } from "./utils.mjs";
import { write } from "./wire.mjs";

export const classes = {};
export const collections = {};

export class Collection extends Map {
  invalidDocumentIds = new Set();

  [Symbol.iterator]() {
    return this.values();
  }
  get contents() {
    return [...this];
  }
  find(test) {
    return this.contents.find(test);
  }
  filter(test) {
    return this.contents.filter(test);
  }
  some(test) {
    return this.contents.some(test);
  }
  map(convert) {
    return this.contents.map(convert);
  }
  /** For tests: what becomes of a document whose data Foundry cannot read. */
  invalidate(id) {
    this.delete(id);
    this.invalidDocumentIds.add(id);
  }
}
Object.setPrototypeOf(
  Collection.prototype,
  strict("Collection", Object.create(null, Object.getOwnPropertyDescriptors(Map.prototype))),
);

export class Document extends Strict {
  constructor(data, parent = null) {
    super();
    const { defaults, documentName } = this.constructor;
    onlyKnown(`${documentName} field`, data, ["_id", "flags", ...Object.keys(defaults)]);
    if (data._id && !/^[A-Za-z0-9]{16}$/.test(data._id)) fault(`"${data._id}" is not a document id`);
    this.stored = merge({ _id: null, flags: {}, ...defaults }, data);
    this.parent = parent;
    this.embedded = {};
    for (const field of ["flags", ...Object.keys(defaults)]) {
      if (!(field in this)) Object.defineProperty(this, field, { get: () => this._source[field] });
    }
  }

  get _source() {
    return this.stored;
  }
  get id() {
    return this._source._id;
  }
  get uuid() {
    return `${this.parent ? `${this.parent.uuid}.` : ""}${this.constructor.documentName}.${this.id}`;
  }
  toObject() {
    return structuredClone(this._source);
  }
  getFlag(scope, key) {
    return getProperty(this.flags, `${scope}.${key}`);
  }
  apply(changes) {
    this.stored = merge(this.stored, changes);
  }
  updateSource(changes) {
    this.apply(expand(changes));
  }
  async _preCreate() {}

  static async create(data, options) {
    // biome-ignore lint/complexity/noThisInStatic: it is the subclass that is meant.
    return (await createAll(this.documentName, null, [data], options))[0];
  }
  static createDocuments(list, options) {
    // biome-ignore lint/complexity/noThisInStatic: it is the subclass that is meant.
    return createAll(this.documentName, null, list, options);
  }
  update(changes, options) {
    return updateAll(this.constructor.documentName, this.parent, [{ ...changes, _id: this.id }], options);
  }
  delete(options) {
    return deleteAll(this.constructor.documentName, this.parent, [this.id], options);
  }
  createEmbeddedDocuments(type, data, options) {
    return createAll(type, this, data, options);
  }
  updateEmbeddedDocuments(type, changes, options) {
    return updateAll(type, this, changes, options);
  }
  deleteEmbeddedDocuments(type, ids, options) {
    return deleteAll(type, this, ids, options);
  }
}

export function collection(type, parent) {
  const home = parent ? parent.embedded : collections;
  home[type] ??= new Collection();
  return home[type];
}

function fromUuidSync(uuid) {
  const parts = uuid.split(".");
  let found = null;
  while (parts.length) {
    const [type, id] = parts.splice(0, 2);
    found = collection(type, found).get(id);
    if (!found) return null;
  }
  return found;
}

async function send(action, type, parent, data, options) {
  if (data.length) await write({ action, type, parent: parent?.uuid ?? null, data, options });
}

function existing(type, parent, id) {
  const found = collection(type, parent).get(id);
  if (!found) throw new Error(`${type} "${id}" does not exist`);
  return found;
}

async function createAll(type, parent, list, options = {}) {
  const drafts = list.map(
    (data) => new classes[type]({ ...expand(data), _id: options.keepId ? data._id : randomID() }, parent),
  );
  for (const [index, draft] of drafts.entries()) await draft._preCreate(expand(list[index]), options);
  const allowed = drafts.filter((draft) =>
    Hooks.call(`preCreate${type}`, draft, draft.toObject(), options, game.user.id),
  );
  await send(
    "create",
    type,
    parent,
    allowed.map((draft) => draft.toObject()),
    options,
  );
  return allowed.map((draft) => collection(type, parent).get(draft.id));
}

async function updateAll(type, parent, list, options = {}) {
  const writes = [];
  for (const update of list) {
    const target = existing(type, parent, update._id);
    const changes = expand(update);
    onlyKnown(`${type} field`, changes, Object.keys(target._source));
    if (!Hooks.call(`preUpdate${type}`, target, changes, options, game.user.id)) continue;
    const different = options.diff === false ? changes : difference(target._source, changes);
    if (Object.keys(different).length) writes.push({ ...different, _id: update._id });
  }
  await send("update", type, parent, writes, options);
}

/** No hook is told that the whole collection is going. */
export async function deleteAll(type, parent, listed, { deleteAll: everything, ...options } = {}) {
  const doomed = everything ? collection(type, parent).contents : listed.map((id) => existing(type, parent, id));
  const allowed = doomed.filter((each) => Hooks.call(`preDelete${type}`, each, options, game.user.id));
  await send(
    "delete",
    type,
    parent,
    allowed.map(({ id }) => ({ _id: id })),
    options,
  );
  if (type === "Token") await classes.Combat._onDeleteTokens(allowed, options);
}

/** Applies a write that the host has accepted, and returns the hooks that it calls for. */
export function receive({ action, type, parent: parentUuid, data, options, user }) {
  const parent = parentUuid && fromUuidSync(parentUuid);
  const home = collection(type, parent);
  return data.map((fields) => {
    if (action === "create") home.set(fields._id, new classes[type](fields, parent));
    const target = home.get(fields._id);
    if (action === "delete") home.delete(fields._id);
    if (action !== "update") return [`${action}${type}`, target, options, user];
    target.apply(fields);
    return [`update${type}`, target, fields, options, user];
  });
}
