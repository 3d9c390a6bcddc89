/** What someone has typed and picked so far. It is kept apart from the page, so it outlasts redraws and tabs. */

import { Refusal, required } from "../client/refusal.mjs";
import { numberText, parseFaces, parseNumber } from "./numbers.mjs";

/**
 * @typedef {[value: string, label: string]} Option
 * @typedef {{whole?: boolean, min?: number, max?: number}} Limits
 * @typedef {string | boolean | string[] | Map<string, boolean>} Value
 *
 * @typedef {object} Entered All that has been entered, as JSON takes it.
 * @property {Record<string, Exclude<Value, Map<string, boolean>>>} values
 * @property {Record<string, [string, boolean][]>} ticks
 * @property {Record<string, string>} bases
 */

/**
 * A form declares its fields as a type: a string or a number for a box or a list, a boolean for a checkbox, and an array
 * of strings for a set. These are the names of those that hold `Held`.
 * @template Fields
 * @template [Held=unknown]
 * @typedef {keyof {[Name in keyof Fields as NonNullable<Fields[Name]> extends Held ? Name : never]: 0} & string} Named
 */

/**
 * @template Fields
 * @typedef {Named<Fields, string | number>} Box
 */

/**
 * @template Fields
 * @typedef {{readonly [Name in keyof Fields]?: Fields[Name] | null}} Initial
 */

/**
 * @template Held
 * @typedef {Held extends boolean ? boolean : Held extends string[] ? string[] | Map<string, boolean> : string} Entry
 */

let frozen = false;

/**
 * Draw with every draft frozen. What has to follow the table does so beforehand.
 * @template Drawn
 * @param {() => Drawn} draw
 */
export function drawing(draw) {
  const before = frozen;
  frozen = true;
  try {
    return draw();
  } finally {
    frozen = before;
  }
}

function refuseIfFrozen() {
  if (frozen) throw new Error("A draft cannot change while it is drawn.");
}

/** @template Fields */
export class FormValues {
  /** @type {any} */
  #initial;
  /** @type {any} */
  #stored = null;
  /** @type {() => void} Told of every change to what has been entered. */
  edited = () => {};
  /** Goes before a field's name in a refusal, such as "weapons[1]." for a row of a list. */
  prefix = "";
  /** @type {Map<string, any>} */
  #values = new Map();
  /** @type {Map<string, string>} What the table held for each text when it was first typed in. */
  #bases = new Map();
  /** @type {Map<string, string>} */
  #sources = new Map();

  /**
   * @param {() => void} changed Redraws the fields.
   * @param {Initial<Fields> | (() => Initial<Fields>)} [initial] A function is asked at every reading.
   */
  constructor(changed, initial = {}) {
    this.changed = changed;
    this.#initial = initial;
  }

  /** @returns {Initial<Fields>} What each field holds until it is changed. */
  get initial() {
    return typeof this.#initial === "function" ? this.#initial() : this.#initial;
  }

  /**
   * @param {Initial<Fields>} initial
   * @param {Initial<Fields> | null} [stored] What the table holds, where `initial` shows more than that.
   */
  startFrom(initial, stored = null) {
    refuseIfFrozen();
    [this.#initial, this.#stored] = [initial, stored];
  }

  /** @type {(name: string) => any} */
  #first(name) {
    return Reflect.get(this.initial, name);
  }

  /** @param {Named<Fields>} name */
  has(name) {
    return this.#values.has(name);
  }

  /**
   * @template {Named<Fields>} Name
   * @param {Name} name
   * @param {Entry<NonNullable<Fields[Name & keyof Fields]>>} value
   */
  set(name, value) {
    this.put(name, value);
  }

  /**
   * @protected
   * @param {string} name
   * @param {Value} value
   */
  put(name, value) {
    refuseIfFrozen();
    if (typeof value === "string") this.#bases.set(name, this.base(/** @type {Box<Fields>} */ (name)));
    this.#values.set(name, value);
    this.edited();
    this.changed();
  }

  /** @param {...Named<Fields>} names */
  forget(...names) {
    refuseIfFrozen();
    for (const name of names) {
      this.#values.delete(name);
      this.#bases.delete(name);
    }
    this.edited();
  }

  /**
   * The text that a box was begun from. Sent beside it, it lets the server keep what others have written since.
   * @param {Box<Fields>} name
   */
  base(name) {
    return this.#bases.get(name) ?? String((this.#stored ?? this.initial)[name] ?? "");
  }

  get touched() {
    return this.#values.size > 0;
  }

  /** @returns {Entered} */
  snapshot() {
    const all = [...this.#values];
    return {
      values: Object.fromEntries(all.filter(([, value]) => !(value instanceof Map))),
      ticks: Object.fromEntries(all.flatMap(([name, value]) => (value instanceof Map ? [[name, [...value]]] : []))),
      bases: Object.fromEntries(this.#bases),
    };
  }

  /** @param {Entered} entered */
  restore({ values, ticks, bases }) {
    this.#values = new Map(Object.entries(values));
    for (const [name, ticked] of Object.entries(ticks)) this.#values.set(name, new Map(ticked));
    this.#bases = new Map(Object.entries(bases));
  }

  /**
   * Note some fields as a command takes them.
   * @param {...Named<Fields>} names
   * @returns {() => void} Forgets those that have not been changed while the command was on its way.
   */
  holding(...names) {
    const held = new Map(this.#values);
    return () => this.forget(...names.filter((name) => this.#values.get(name) === held.get(name)));
  }

  /**
   * Forget some fields when what they override has changed.
   * @param {string} source
   * @param {string} value What the source says now.
   * @param {Named<Fields>[]} names
   */
  follow(source, value, names) {
    refuseIfFrozen();
    if ((this.#sources.get(source) ?? value) !== value) this.forget(...names);
    this.#sources.set(source, value);
  }

  /** @type {(name: Box<Fields>, fallback?: string) => string} */
  text = (name, fallback = "") => {
    const value = this.#values.get(name) ?? this.#first(name) ?? fallback;
    return typeof value === "number" ? numberText(value) : value;
  };

  /** @type {(name: Box<Fields>) => string} */
  required = (name) => required(this.text(name), this.prefix + name);

  /** @type {(name: Named<Fields, boolean>, fallback?: boolean) => boolean} */
  flag = (name, fallback = false) => this.#values.get(name) ?? this.#first(name) ?? fallback;

  /** @type {(name: Box<Fields>, limits?: Limits) => number | null} */
  number = (name, limits) => parseNumber(this.text(name), { ...limits, field: this.prefix + name });

  /** @type {(name: Box<Fields>, limits?: Limits) => number | null} */
  whole = (name, limits) => this.number(name, { ...limits, whole: true });

  /** @type {(name: Box<Fields>, rulebook: Wire.RulebookResult) => number[] | null} */
  faces = (name, { dice }) => parseFaces(this.text(name), dice, this.prefix + name);

  /**
   * What is picked, or else the first option: the one picked may have gone since.
   * @type {(name: Box<Fields>, options: Option[], fallback?: string) => string}
   */
  choice = (name, options, fallback) => {
    const picked = this.text(name, fallback);
    return (options.find(([value]) => value === picked) ?? options[0])?.[0] ?? "";
  };

  /** @type {(name: Named<Fields, string[]>, options: Option[], fallback?: string[]) => string[]} */
  list = (name, options, fallback = []) =>
    /** @type {string[]} */ (this.#values.get(name) ?? fallback).filter((id) =>
      options.some(([value]) => value === id),
    );

  /**
   * Put an item in a set, or take it out. Only that is remembered, so the rest goes on following `initial`.
   * @param {Named<Fields, string[]>} name
   * @param {string} item
   * @param {boolean} on
   */
  tick(name, item, on) {
    this.put(name, new Map(this.#values.get(name)).set(item, on));
  }

  /**
   * @param {Named<Fields, string[]>} name
   * @param {string[]} [initial]
   * @returns {string[]}
   */
  ticked(name, initial = this.#first(name) ?? []) {
    /** @type {Map<string, boolean>} */
    const ticks = this.#values.get(name) ?? new Map();
    return [...new Set([...initial, ...ticks.keys()])].filter((item) => ticks.get(item) ?? true);
  }

  /**
   * @param {Named<Fields>} name
   * @param {string} cause
   * @returns {never}
   */
  refuse(name, cause) {
    throw new Refusal("invalid", { field: this.prefix + name, cause });
  }
}
