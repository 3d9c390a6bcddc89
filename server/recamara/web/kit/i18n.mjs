/** Spanish and English. Everything here gives plain text, to be put in text nodes. */

import { Refusal } from "./client/refusal.mjs";
import { fold } from "./text.mjs";

/**
 * @typedef {{[key: string]: string | Catalogue}} Catalogue
 * @typedef {Pick<Wire.RulebookResult, "traits"> & Partial<Pick<Wire.RulebookResult, "words" | "dice_labels">>} Words
 *   The part of a rulebook that has words. A card stored in Foundry's chat may have only `traits`.
 * @typedef {{rulebook?: Words | null, state?: Wire.StateView | null}} Table Names traits and characters. A client is one.
 */

/** @type {"es" | "en"} */
let current = "en";
/** @type {Map<string, string>} */
let messages = new Map();

const formats = {
  number: perLanguage((locale) => new Intl.NumberFormat(locale, { useGrouping: false, maximumFractionDigits: 2 })),
  percent: perLanguage((locale) => new Intl.NumberFormat(locale, { style: "percent", maximumFractionDigits: 1 })),
  list: perLanguage((locale) => new Intl.ListFormat(locale)),
  storyDate: perLanguage((locale) => new Intl.DateTimeFormat(locale, { dateStyle: "medium", timeZone: "UTC" })),
  hour: perLanguage((locale) => new Intl.DateTimeFormat(locale, { timeStyle: "short" })),
};

/**
 * Intl's objects are slow to make, so each is made when it is first used in a language.
 * @template T
 * @param {(locale: string) => T} make
 * @returns {() => T}
 */
export function perLanguage(make) {
  /** @type {Record<string, T>} */
  const made = {};
  return () => (made[current] ??= make(current));
}

/**
 * @param {Catalogue} catalogue
 * @returns {[string, string][]}
 */
function flatten(catalogue, prefix = "") {
  return Object.entries(catalogue).flatMap(([key, value]) =>
    typeof value === "string" ? [[prefix + key, value]] : flatten(value, `${prefix}${key}.`),
  );
}

/** @param {string} tag A language tag, such as "es-MX". */
export function pickLanguage(tag) {
  return /^es\b/i.test(tag) ? "es" : "en";
}

export function language() {
  return current;
}

/**
 * @param {string} tag
 * @param {...(string | URL)} extras Further catalogues in that language.
 */
export async function loadLanguage(tag, ...extras) {
  const picked = pickLanguage(tag);
  const urls = [new URL(`../lang/${picked}.json`, import.meta.url), ...extras];
  const catalogues = await Promise.all(urls.map(async (url) => (await fetch(url)).json()));
  messages = new Map(catalogues.flatMap((catalogue) => flatten(catalogue)));
  current = picked;
}

/** @param {string} key */
export function has(key) {
  return messages.has(key);
}

/**
 * A message in pieces, so that its parameters may be elements. A `count` chooses between `one` and `other`.
 * @template T
 * @param {string} key
 * @param {Record<string, T>} [params]
 * @returns {(string | T)[]}
 */
export function rich(key, params = {}) {
  const message = messages.get(key) ?? messages.get(`${key}.${params.count === 1 ? "one" : "other"}`) ?? key;
  return message.split(/\{(\w+)\}/).map((piece, index) => {
    const value = index % 2 ? (params[piece] ?? "") : piece;
    return typeof value === "number" ? formats.number().format(value).replace("-", "−") : value;
  });
}

/**
 * @param {string} key
 * @param {Record<string, unknown>} [params]
 */
export function t(key, params) {
  return rich(key, params).join("");
}

/** @type {(label: string, text: string) => string} */
export function labelled(label, text) {
  return t("common.labelled", { label, text });
}

/**
 * One of the game's own words, or nothing if the game has no such thing.
 * @param {string} key
 * @param {Words | null} [rulebook]
 */
export function word(key, rulebook) {
  return rulebook?.words?.[current]?.[key] ?? "";
}

/**
 * The word for a value from the server, the game's own first. One that we do not know, or that a GM typed, shows as it is.
 * @param {string} group
 * @param {string} value
 * @param {Words | null} [rulebook]
 */
export function term(group, value, rulebook) {
  return word(`${group}.${value}`, rulebook) || (messages.get(`${group}.${value}`) ?? value);
}

/**
 * @param {string} trait
 * @param {Words | null} [rulebook]
 */
export function traitName(trait, rulebook) {
  const listed = rulebook && Object.hasOwn(rulebook.traits, trait) ? rulebook.traits[trait] : undefined;
  return listed?.[current] ?? trait;
}

/** @type {(talent: string, rulebook?: Words | null) => string} */
export function talentName(talent, rulebook) {
  return translated("talent", talent, rulebook);
}

/** @type {(counter: string, rulebook?: Words | null) => string} */
export function counterName(counter, rulebook) {
  return translated("counter", counter, rulebook);
}

/** @type {(profession: string, rulebook?: Words | null) => string} */
export function professionName(profession, rulebook) {
  return translated("profession", profession, rulebook);
}

/**
 * A damage formula, with the dice that it names in the reader's language.
 * @type {(formula: string, rulebook?: Words | null) => string}
 */
export function formulaText(formula, rulebook) {
  const named = (/** @type {string} */ words) =>
    words
      .split(/\s+/)
      .map((each) => word(`formula.${fold(each)}`, rulebook))
      .find(Boolean) ?? words;
  return formula.replace(/\p{L}{2,}(\s+\p{L}{2,})?/gu, named);
}

/** @type {WeakMap<Words, Map<string, string>>} The key of each of a game's words, by its group and folded text. */
const keysByText = new WeakMap();

/**
 * Text that is stored as it was typed, in whichever language, and may be one of the game's words.
 * @type {(group: string, typed: string, rulebook?: Words | null) => string}
 */
function translated(group, typed, rulebook) {
  if (!rulebook?.words) return typed;
  if (!keysByText.has(rulebook)) {
    const words = Object.values(rulebook.words).flatMap((each) => Object.entries(each));
    keysByText.set(rulebook, new Map(words.map(([key, text]) => [`${key.split(".")[0]} ${fold(text)}`, key])));
  }
  return word(keysByText.get(rulebook)?.get(`${group} ${fold(typed)}`) ?? "", rulebook) || typed;
}

/**
 * A refusal, under the name of the field that it is about.
 * @param {unknown} error
 * @param {Table | null} [table]
 */
export function refusalText(error, table) {
  if (!(error instanceof Refusal)) return t("error.unexpected", { message: String(error) });
  const reason = reasonText(error, table);
  const label = `field.${fieldName(error)}`;
  const typed = error.code === "invalid" || (error.value !== null && !has(`error_about.${error.code}`));
  return typed && has(label) ? labelled(t(label), reason) : reason;
}

/**
 * A field is a path such as "weapons[2].damage", of which people know the last part.
 * @param {Refusal} refusal
 */
function fieldName({ field }) {
  return field?.match(/(\w+)(\[\d+\])?$/)?.[1];
}

/**
 * A refusal as it reads beside its field, with whom and what it is about.
 * @param {Refusal} refusal
 * @param {Table | null} [table]
 */
export function reasonText(refusal, table) {
  const { code, cause, character, message } = refusal;
  const name = character && table?.state?.characters[character]?.name;
  const value = valueText(refusal, table?.rulebook);
  const about = (/** @type {string} */ reason) => (name ? labelled(name, reason) : reason);
  if (has(`cause.${cause}`)) {
    const exact = `cause_in.${fieldName(refusal)}.${cause}`;
    const reason = has(exact) ? t(exact) : word(`hint.${cause}`, table?.rulebook) || t(`cause.${cause}`);
    return about(value && value !== name ? `${reason} (${t("common.quoted", { text: value })})` : reason);
  }
  if (value && has(`error_about.${code}`)) return about(t(`error_about.${code}`, { value }));
  return about(has(`error.${code}`) ? t(`error.${code}`, { message, value }) : message);
}

/**
 * A refusal's value as the reader would have typed it, or nothing where it is only the server's id for something.
 * @type {(refusal: Refusal, rulebook?: Words | null) => string}
 */
function valueText({ code, cause, field, value }, rulebook) {
  if (!value || cause === "wrong_game" || field === "link") return "";
  const aTrait = ["unknown_trait", "attribute_needed", "not_qualified", "not_offered", "too_high"].includes(
    cause ?? code,
  );
  if (aTrait || field === "talents") return talentName(traitName(value, rulebook), rulebook);
  if (cause === "bad_faces") return value.replace(/^\[(.*)\]$/, (_, faces) => faces.replaceAll(",", ""));
  if (cause === "extra_off") return term("extra", value, rulebook);
  const group = { burst: "burst", presets: "preset", choice: "option" }[field ?? ""];
  return group ? term(group, value, rulebook) : value;
}

/** @param {number} value */
export function signed(value) {
  return `${value < 0 ? "−" : "+"}${Math.abs(value)}`;
}

/**
 * @param {number} chance From 0 to 1.
 * @param {number} [step] What it is rounded to.
 */
export function percent(chance, step = 0.001) {
  // Only what is certain reads 0 or 100, give or take the error of a sum of fractions.
  const shown = Math.min(chance, 1 - chance) < 1e-12 ? chance : Math.max(step, Math.min(chance, 1 - step));
  return formats.percent().format(Math.round(shown * (1 / step)) * step);
}

/** @param {string} at A time from the server. */
export function hourText(at) {
  return formats.hour().format(new Date(at));
}

/** @param {string[]} items */
export function listText(items) {
  return formats.list().format(items);
}

/** @param {number} minutes */
export function duration(minutes) {
  const [days, hours, rest] = [Math.floor(minutes / 1440), Math.floor(minutes / 60) % 24, minutes % 60];
  const parts = [
    days > 0 && t("time.days", { count: days }),
    hours > 0 && t("time.hours", { count: hours }),
    (rest > 0 || minutes <= 0) && t("time.minutes", { count: Math.max(rest, 0) }),
  ];
  return parts.filter(Boolean).join(" ");
}

/**
 * @param {number} clock Minutes on the game clock.
 * @param {number | null} [calendar] The table's setting, once its clock has a date.
 */
export function clockText(clock, calendar = null) {
  const moment = storyTime(clock, calendar);
  const time = moment.toISOString().slice(-13, -8);
  if (calendar === null) return t("time.clock", { day: Math.floor(clock / 1440) + 1, time });
  return t("time.dated", { date: formats.storyDate().format(moment), time });
}

/**
 * The story has no time zone, so this is to be read as UTC.
 * @type {(clock: number, calendar?: number | null) => Date}
 */
export const storyTime = (clock, calendar) => new Date((clock + (calendar ?? 0)) * 60_000);
