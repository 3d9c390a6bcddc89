/** What each event says, apart from how it is drawn. */

import { Refusal } from "../../kit/client/refusal.mjs";
import {
  clockText,
  duration,
  has,
  labelled,
  listText,
  refusalText,
  signed,
  t,
  talentName,
  term,
  traitName,
  word,
} from "../../kit/i18n.mjs";
import { userName } from "../../kit/text.mjs";
import { SEVERITY_TONES, woundNotes } from "../status/body.mjs";
import { CONDITION_TONES, situationName } from "../status/status.mjs";
import { changeText, leftOutText, warningLine } from "./sheet-changes.mjs";

/** @import { Words } from "../../kit/i18n.mjs" */

// What the events of creation and improvement say.

/**
 * What a roll was for: an attribute, a group of skills, or a field of the sheet.
 * @type {(of: string, rulebook: Words | null) => string}
 */
export function rollName(of, rulebook) {
  return word(`skill_group.${of}`, rulebook) || term("field", traitName(of, rulebook));
}

/** @param {Wire.CreationRoll} roll */
function sumText({ faces, then, value }) {
  const thrown = faces.length > 1 ? `(${faces.join("+")})` : String(faces[0]);
  return then ? `${thrown}${then}\u00a0=\u00a0${value}` : String(value);
}

/**
 * One line for each thing that was rolled for.
 * @type {(rolls: Wire.CreationRoll[], rulebook: Words | null) => string[]}
 */
export function rollLines(rolls, rulebook) {
  const sums = (/** @type {string} */ of) => rolls.filter((roll) => roll.of === of).map(sumText);
  return [...new Set(rolls.map(({ of }) => of))].map((of) => labelled(rollName(of, rulebook), sums(of).join("; ")));
}

/** @type {Pick<Narrators, "creation_changed" | "creation_approved" | "improvement_granted" | "improved">} */
const CREATION_NARRATORS = {
  creation_changed: ({ user, how, rolls = [], profession, text }, { rulebook }) => ({
    key: `event.creation_changed.${how}`,
    params: { player: userName(user) },
    notes: [profession && term("profession", profession, rulebook)],
    items: rollLines(rolls, rulebook),
    quote: text,
    tone: how === "restarted" ? "warn" : undefined,
  }),
  creation_approved: () => ({ weight: "lead" }),
  improvement_granted: ({ level, experience, skill_points, attribute_points, talents }) => ({
    notes: [
      typeof level === "number" && labelled(term("field", "level"), String(level)),
      ...Object.entries({ experience, skill_points, attribute_points, talents }).map(([field, amount]) =>
        amount ? labelled(term("field", field), signed(amount)) : null,
      ),
    ],
    tone: "good",
  }),
  improved: ({ changes = [] }, { rulebook }) => ({
    items: changes.map((change) => changeText(change, rulebook)),
    tone: "good",
  }),
};

/**
 * @typedef {object} Line
 * @property {string} [key] The sentence, if it is not simply `event.TYPE`.
 * @property {Record<string, string | number>} [params] Besides `character`, `target` and `weapon`.
 * @property {(string | false | null | undefined)[]} [notes] Short facts, shown in a row.
 * @property {string[]} [items] Longer facts, shown one under another.
 * @property {string} [quote] What someone typed.
 * @property {string} [shout] Said aloud, above the sentence.
 * @property {string} [figure] The number that matters, shown large.
 * @property {{marks: number, needed: number}} [counter]
 * @property {import("../../kit/widgets.mjs").Tone} [tone]
 * @property {"lead" | "marker" | "aside"} [weight]
 *
 * @typedef {{name: (id?: string | null) => string, trait: (id: string) => string, rulebook: Words | null}} Names
 * @typedef {{[Event in Wire.AnyEvent as Event["type"]]: (event: Event, names: Names) => Line}} Narrators
 */

/**
 * @param {Wire.Modifier} modifier
 * @param {Words | null} rulebook
 */
export function modifierText({ reason, value }, rulebook) {
  const keys = [
    `reason.${reason}`,
    `preset.${reason}`,
    reason.replace(/^range_/, "band.").replace(/^burst_/, "burst."),
  ];
  const own = keys.map((key) => word(key, rulebook)).find(Boolean);
  return `${own ?? term("reason", reason).replaceAll("_", " ")} ${signed(value)}`;
}

/**
 * @param {{weapon_name?: string | null, manoeuvre?: string | null}} blow
 * @param {string | null | undefined} attacker Of one who is not seen, nothing is known: not even that they are unarmed.
 */
export function blowNotes({ weapon_name, manoeuvre }, attacker) {
  return [manoeuvre && term("manoeuvre", manoeuvre), weapon_name ?? (attacker && !manoeuvre && t("card.unarmed"))];
}

/** @param {Wire.Thrown[]} [dice] */
const diceNotes = (dice = []) => dice.map(({ sides, faces }) => `${faces.length}d${sides}: ${faces.join(", ")}`);

/**
 * What is added to the dice of a hit. Someone who may not know the parts gets them as one number.
 * @type {(wound: Wire.Wounded, rulebook: Words | null) => string[]}
 */
function damageParts({ amount, dice = [], parts = [] }, rulebook) {
  const rest = dice.flatMap(({ faces }) => faces).reduce((left, face) => left - face, amount);
  const lumped = parts.length === 0 && dice.length > 0 && rest !== 0;
  return (lumped ? [{ reason: "other", value: rest }] : parts).map((part) => modifierText(part, rulebook));
}

/**
 * @param {string} setting
 * @param {unknown} value
 * @param {Names} names
 * @returns {string}
 */
function settingText(setting, value, names) {
  if (typeof value === "boolean") return t(value ? "common.yes" : "common.no");
  if (setting === "skill_list") return t("card.changed");
  if (!Array.isArray(value)) return term(`setting_value.${setting}`, String(value));
  return (
    listText(value.map((each) => (setting === "extras" ? term("extra", each, names.rulebook) : names.trait(each)))) ||
    "—"
  );
}

/** @type {(line: Wire.Narrated | Wire.RecapAdded, names: Names) => Line} */
function narration(line, { name }) {
  const { type, text, characters = [], aside } = line;
  return {
    key: `event.${type}.${aside ? "aside" : characters.length ? "to" : "told"}`,
    params: { names: listText(characters.map(name)), number: "evening" in line ? line.evening : "" },
    quote: text,
  };
}

/** @param {number | null} [points] Of none there is no figure. */
const change = (points) => (points ? signed(points) : undefined);

const plain = () => ({});
/** @type {() => Line} */
const good = () => ({ tone: "good" });

/** @type {Narrators} */
export const NARRATORS = {
  rolled: ({ trait, purpose, target, total, untrained, modifiers }, names) => ({
    params: { trait: names.trait(trait) },
    notes: [
      !["check", "shot", "strike", "aid"].includes(purpose) && term("purpose", purpose),
      typeof total === "number" && t("card.total", { total }),
      typeof target === "number" && t("card.needs", { target }),
    ],
    items: [
      ...(untrained ? [t("card.untrained", { attribute: names.trait(untrained) })] : []),
      ...(modifiers ?? []).map((modifier) => modifierText(modifier, names.rulebook)),
    ],
  }),
  opposed: ({ character, target, winner }, { name }) => ({
    key: winner ? "event.opposed.won" : "event.opposed.tied",
    params: { winner: name(winner), loser: name(winner === character ? target : character) },
    weight: "lead",
  }),
  prompted: ({ kind, trait, text }, names) => ({
    key: `event.prompted.${kind}`,
    params: { trait: names.trait(trait ?? "") },
    quote: text,
    weight: "aside",
  }),
  prompt_dismissed: ({ kind, withdrawn }) => {
    const key = `event.prompt_dismissed.${withdrawn ? "withdrawn" : kind}`;
    return { key: has(key) ? key : "event.prompt_dismissed.any", params: { kind: term("prompt_kind", kind) } };
  },
  passed_over: ({ reason }) => ({ key: `event.passed_over.${reason}`, weight: "aside" }),
  contest_started: ({ gap, length }) => ({ notes: [t("contest.gap", { gap, length })], weight: "lead" }),
  contest_moved: ({ gap, length, step }) => ({
    key: `event.contest_moved.${["closer", "level", "further"][Math.sign(step) + 1]}`,
    notes: [t("contest.gap", { gap, length })],
    weight: "lead",
  }),
  contest_ended: ({ character, winner }) => ({
    key: `event.contest_ended.${winner ? (winner === character ? "caught" : "escaped") : "called_off"}`,
    tone: winner ? "warn" : undefined,
    weight: "lead",
  }),
  contest_cleared: plain,

  shot: ({ weapon_name, target, also = [], distance, distances = {}, band, burst }, { name, rulebook }) => ({
    key: target || also.length ? "event.shot.at" : "event.shot.alone",
    params: { target: listText((target ? [target, ...also] : also).map(name)) },
    notes: [
      weapon_name,
      typeof distance === "number" ? t("common.metres", { metres: distance }) : band && term("band", band, rulebook),
      ...Object.entries(distances).map(([id, metres]) =>
        t("common.labelled", { label: name(id), text: t("common.metres", { metres }) }),
      ),
      burst && term("burst", burst, rulebook),
    ],
    weight: "lead",
  }),
  bullet_fired: ({ number, target }) => ({ key: `event.bullet_fired.${target ? "at" : "alone"}`, params: { number } }),
  strike_declared: (event) => ({ notes: blowNotes(event, event.character), weight: "lead" }),
  struck: (event) => ({
    key: `event.struck.${(event.manoeuvre ? ["failed", "manoeuvre"] : ["missed", "hit"])[Number(event.hit)]}`,
    notes: [...blowNotes(event, event.character), term("event.struck.against", event.defence)],
    weight: "lead",
  }),
  aimed: plain,
  acted: ({ action, cost, text }, { rulebook }) => ({
    params: { action: term(has(`manoeuvre.${action}`) ? "manoeuvre" : "action", action, rulebook) },
    notes: [cost && action !== `${cost}_action` && term("cost", cost)],
    quote: text,
  }),
  situation_set: ({ presets }, { rulebook }) => ({
    key: presets.length ? "event.situation_set.set" : "event.situation_set.cleared",
    params: { situation: presets.map((id) => situationName(id, rulebook)).join(", ") },
  }),
  released: plain,
  warned: ({ code }) => ({ params: { reason: refusalText(new Refusal(code)) }, tone: "warn" }),
  weapon_moved: ({ how }) => ({ key: `event.weapon_moved.${how}` }),
  encounter_started: ({ order, surprised = [] }, { name }) => ({
    notes: [order.map(name).join(" → ")],
    items: surprised.length ? [t("card.surprised", { names: listText(surprised.map(name)) })] : [],
    weight: "lead",
  }),
  encounter_reordered: ({ order }, { name }) => ({ notes: [order.map(name).join(" → ")] }),
  encounter_ended: () => ({ weight: "marker" }),
  joined: plain,
  left: plain,
  round_started: ({ round }) => ({ params: { round }, weight: "marker" }),
  turn_started: ({ rewound }) => ({ key: rewound ? "event.turn_started.rewound" : "event.turn_started.next" }),

  harmed: ({ characters, damage, text }, { name }) => ({
    params: { names: listText(characters.map(name)) },
    notes: [damage && labelled(t("field.damage"), damage)],
    quote: text,
    weight: "lead",
  }),
  wounded: (wound, { rulebook }) => ({
    key: `event.wounded.${wound.amount ? "some" : "none"}`,
    params: { count: wound.amount },
    figure: change(-wound.amount),
    notes: [
      wound.location && term("location", wound.location),
      ...diceNotes(wound.dice),
      ...damageParts(wound, rulebook),
      typeof wound.hp === "number" && t("card.hp_left", { hp: wound.hp }),
      wound.supplied && t("card.supplied"),
    ],
    tone: wound.amount ? "bad" : undefined,
  }),
  hp_adjusted: ({ amount, hp, dice }) => {
    if (amount === 0) return { key: "event.hp_adjusted.none" };
    return {
      key: amount < 0 ? "event.hp_adjusted.lost" : "event.hp_adjusted.gained",
      params: { count: Math.abs(amount) },
      figure: change(amount),
      notes: [...diceNotes(dice), t("card.hp_left", { hp })],
      tone: amount < 0 ? "bad" : "good",
    };
  },
  condition_changed: ({ condition, peril }) => ({
    key: `event.condition_changed.${condition}`,
    notes: [peril && term("peril", peril)],
    tone: CONDITION_TONES[condition],
  }),
  knocked_out: ({ minutes }) => ({ params: { time: duration(minutes) } }),
  woke: plain,
  aided: ({ kind, saved, healed, dice, stanched }) => ({
    key: `event.aided.${saved ? "saved" : healed ? "healed" : stanched ? "stanched" : "failed"}`,
    figure: change(healed),
    notes: [term("aid", kind), ...diceNotes(dice)],
    tone: saved || healed || stanched ? "good" : undefined,
  }),
  treated: ({ peril }) => ({
    key: peril === "no_first_aid" ? "event.treated.in_time" : "event.treated.medically",
    tone: "good",
  }),
  spared: good,
  wounds_set: plain,
  wound_taken: (wound, { rulebook }) => ({
    params: { severity: term("severity", wound.severity, rulebook) },
    notes: [term("location", wound.location), ...woundNotes(wound, rulebook)],
    tone: SEVERITY_TONES[wound.severity],
  }),
  bled: ({ amount, hp }) => ({
    params: { count: amount },
    figure: change(-amount),
    notes: [t("card.hp_left", { hp })],
    tone: "bad",
  }),
  wound_treated: ({ location, removed }) => ({
    key: `event.wound_treated.${removed ? "removed" : "stanched"}`,
    notes: [term("location", location)],
    tone: "good",
  }),
  hp_unnoticed: ({ amount, true_hp, dice }) => ({
    key: `event.hp_unnoticed.${amount < 0 ? "lost" : amount > 0 ? "gained" : "none"}`,
    params: { count: Math.abs(amount) },
    figure: change(amount),
    notes: [...diceNotes(dice), t("card.true_hp", { hp: true_hp })],
    tone: "secret",
  }),
  harm_noticed: ({ amount, hp }) => ({
    figure: change(-amount),
    notes: [typeof hp === "number" && t("card.hp_left", { hp })],
    tone: "bad",
  }),

  ammo_marked: ({ marks, needed, dry, last_magazine }) => ({
    counter: { marks, needed },
    notes: [t("ammo.marks", { marks, needed }), dry && t("ammo.dry"), last_magazine && t("ammo.last_magazine")],
  }),
  ammo_rolled: ({ faces }) => ({ notes: [faces.join(", ")] }),
  counter_set: plain,
  ran_dry: ({ out }) => ({ notes: [out && t("ammo_status.out")], tone: "warn" }),
  clicked: ({ out }) => ({ shout: t("card.click"), notes: [out && t("ammo_status.out")], tone: "bad" }),
  reloaded: plain,
  resupplied: plain,
  last_magazine: () => ({ shout: t("card.last_magazine"), tone: "warn" }),

  searched: ({ text }) => ({ quote: text }),
  found_nothing: plain,
  clue_found: ({ title, place, text, talent }, { rulebook }) => ({
    notes: [title, place, talent && t("card.with_talent", { talent: talentName(talent, rulebook) })],
    quote: text,
    weight: "lead",
  }),
  clue_shared: ({ character, title, place, text }) => ({
    key: character ? "event.clue_shared.by" : "event.clue_shared.alone",
    notes: [title, place],
    quote: text,
    weight: "lead",
  }),
  clue_shown: ({ character, title }) => ({ key: `event.clue_shown.${character ? "to" : "all"}`, notes: [title] }),
  met: ({ people }, { name }) => ({ params: { people: people.map((id) => name(id)).join(", ") }, weight: "lead" }),
  person_forgotten: ({ name }) => ({ params: { name } }),
  note_written: ({ erased }) => ({ key: `event.note_written.${erased ? "erased" : "saved"}` }),
  tracks_covered: ({ talent, text }, { rulebook }) => ({
    params: { talent: talentName(talent, rulebook) },
    quote: text,
  }),
  clue_saved: ({ title, place, asides }) => ({
    notes: [title, place, !!asides && t("card.asides", { count: asides })],
  }),
  clue_deleted: ({ title, place }) => ({ notes: [title, place] }),
  case_saved: ({ title }) => ({ params: { title } }),
  case_imported: ({ title, created, people, clues }) => ({
    key: created ? "event.case_imported.created" : "event.case_imported.updated",
    params: { title },
    notes: [t("card.people", { count: people }), t("card.clues", { count: clues })],
  }),
  case_deleted: ({ title }) => ({ params: { title } }),
  case_closed: ({ title }) => ({ params: { title }, weight: "lead" }),
  case_reopened: ({ title }) => ({ params: { title } }),
  place_saved: ({ title, asides }) => ({ params: { title }, notes: [!!asides && t("card.asides", { count: asides })] }),
  scene_set: ({ place, title = "" }) => ({
    key: place ? "event.scene_set.at" : "event.scene_set.nowhere",
    params: { title },
  }),
  place_deleted: ({ title }) => ({ params: { title } }),
  archived: ({ characters = [], clues = [], back }, { name }) => ({
    key: back ? "event.archived.back" : "event.archived.away",
    notes: [...characters.map((id) => name(id)), clues.length > 0 && t("card.clues", { count: clues.length })],
  }),

  ...CREATION_NARRATORS,
  character_saved: ({ created, by_player, changes = [], warnings = [] }, { rulebook }) => ({
    key: created ? "event.character_saved.created" : "event.character_saved.changed",
    notes: [by_player && t("card.by_player")],
    items: [
      ...changes.map((change) => changeText(change, rulebook)),
      ...warnings.map((warning) => warningLine(warning, rulebook)),
    ],
  }),
  character_deleted: plain,
  unmasked: ({ alias }) => ({ params: { alias }, weight: "lead", tone: "warn" }),
  alias_warned: ({ reason }) => ({ key: `event.alias_warned.${reason}`, tone: "warn" }),
  actor_imported: ({ left_out, needs_trait }, { rulebook }) => ({
    notes: [needs_trait.length > 0 && t("card.needs_trait", { count: needs_trait.length })],
    items: left_out.map((each) => leftOutText(each, rulebook)),
  }),
  armoury_changed: ({ added, replaced, removed, weapon_name }) => ({
    notes: [
      weapon_name,
      added ? t("card.added", { count: added }) : null,
      replaced ? t("card.replaced", { count: replaced }) : null,
      removed ? t("card.removed", { count: removed }) : null,
    ],
  }),
  configured: ({ settings }, names) => ({
    items: Object.entries(settings).map(([key, value]) =>
      labelled(term("setting", key), settingText(key, value, names)),
    ),
  }),
  clock_advanced: ({ minutes, clock, waiting = 0, calendar }) => ({
    params: { time: duration(minutes) },
    notes: [clockText(clock, calendar), waiting > 0 && t("card.clock_waiting", { time: duration(waiting) })],
  }),
  date_set: ({ clock, calendar }) => ({ params: { time: clockText(clock, calendar) } }),
  narrated: narration,
  recap_added: narration,
  evening_ended: ({ number }) => ({ params: { number }, weight: "marker" }),
  rested: ({ days, daily = [], healed, hp }) => ({
    params: { time: duration(days * 24 * 60) },
    figure: change(healed),
    notes: [daily.join(" + "), typeof hp === "number" && t("card.hp_left", { hp })],
    tone: "good",
  }),
  undone: () => ({ tone: "warn" }),
  repeated: () => ({ tone: "warn" }),
};
