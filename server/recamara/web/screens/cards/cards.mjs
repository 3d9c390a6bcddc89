/** An entry as a card, which each page draws for itself, and as plain text. */

import { h } from "../../kit/dom.mjs";
import { has, hourText, rich, t, term, traitName, word } from "../../kit/i18n.mjs";
import { faceView } from "../../kit/pictures/views.mjs";
import { fold } from "../../kit/text.mjs";
import { dots, tag } from "../../kit/widgets.mjs";
import { NARRATORS } from "./narration.mjs";

/** @import { Words } from "../../kit/i18n.mjs" */
/** @import { Line } from "./narration.mjs" */

/**
 * @typedef {Pick<Wire.Entry, "seq" | "events" | "names" | "undone"> & {at?: string}} Entry
 * @typedef {{rulebook?: Words | null, time?: boolean}} Context
 * @typedef {{event: Wire.AnyEvent, line: Line, key: string, params: Record<string, string | number>, rulebook: Words | null, face?: string}} Told
 */

const PEOPLE = new Set(["character", "target", "source", "winner", "loser"]);

/**
 * @param {Entry} entry
 * @param {Context} [context] With `time`, the card shows the hour.
 * @returns {HTMLElement | null} Null if there is no event that we know.
 */
export function entryCard(entry, context = {}) {
  const told = tell(entry, context);
  if (told.length === 0) return null;
  const labels = entryLabels(entry);
  const thin = isTurnMarker(entry);
  return h(
    "article",
    { class: ["recamara", "rc-card", thin && "rc-thin", entry.undone && "rc-undone"], "data-seq": entry.seq },
    context.time && !thin && entry.at && h("span", { class: "rc-time" }, hourText(entry.at)),
    byBullet(thin ? told : withFace(told)).map((part) => {
      const views = byAudience(part).map(audienceView);
      return part[0].event.type === "bullet_fired" ? h("div", { class: "rc-bullet" }, views) : views;
    }),
    labels.length > 0 &&
      h(
        "div",
        { class: "rc-labels" },
        labels.map((label) => tag(label, "warn")),
      ),
  );
}

/**
 * The same as plain text, one line for each event.
 * @param {Entry} entry
 * @param {Context} [context]
 */
export function entryText(entry, context = {}) {
  return tell(entry, context)
    .map(({ event, line, key, params }) => {
      const roll = event.type === "rolled" ? event : null;
      const facts = [roll && `${roll.faces.join(" ")}: ${outcome(roll)}`, ...(line.notes ?? []), ...(line.items ?? [])];
      const labels = [roll?.supplied && t("card.supplied"), audienceLabel(event), ...entryLabels(entry)];
      const pieces = [
        line.shout,
        sentenceText(key, params),
        facts.some(Boolean) && `(${facts.filter(Boolean).join("; ")})`,
        line.quote && t("common.quoted", { text: line.quote }),
        ...labels.map((label) => label && `[${label}]`),
      ];
      return pieces.filter(Boolean).join(" ").replace(/\s+/g, " ");
    })
    .join("\n");
}

/**
 * As much of the rulebook as this entry's card needs, to be stored with it and drawn with no connection.
 * @param {Entry} entry
 * @param {Wire.RulebookResult} rulebook
 * @returns {Words}
 */
export function cardRulebook({ events }, { traits, words, dice_labels }) {
  const said = JSON.stringify(events);
  const folded = fold(said);
  // A word is needed if the events have its id or, like a talent, its text in any language.
  const needed = (/** @type {string} */ key) =>
    dice_labels.includes(key) ||
    said.includes(key.slice(key.indexOf(".") + 1)) ||
    Object.values(words).some((each) => folded.includes(fold(each[key])));
  /** @type {<T>(all: Record<string, T>, keep: (key: string) => boolean) => Record<string, T>} */
  const only = (all, keep) => Object.fromEntries(Object.entries(all).filter(([key]) => keep(key)));
  return {
    traits: only(traits, (id) => said.includes(`"${id}"`)),
    words: Object.fromEntries(Object.entries(words).map(([tongue, each]) => [tongue, only(each, needed)])),
    dice_labels,
  };
}

/**
 * What an entry is, in one sentence.
 * @param {Entry} entry
 * @param {Context} [context]
 */
export function entrySummary(entry, context = {}) {
  const told = tell(entry, context).filter(({ event }) => event.type !== "repeated");
  const main = told.find(({ line }) => line.weight === "lead") ?? told[0];
  return main ? sentenceText(main.key, main.params) : t("card.entry", { seq: entry.seq });
}

/**
 * A sentence with the people in it in bold.
 * @param {string} key
 * @param {Record<string, string | number>} params
 */
export function sentenceView(key, params) {
  return sentence(key, params).map((piece) => (typeof piece === "string" ? piece : h("strong", null, piece.name)));
}

/** @param {Line["notes"]} notes */
export function notesView(notes = []) {
  return notes.some(Boolean) && h("div", { class: "rc-notes" }, notes.filter(Boolean).join(" · "));
}

/** @type {(key: string, params: Record<string, string | number>) => string} */
function sentenceText(key, params) {
  return sentence(key, params)
    .map((piece) => (typeof piece === "string" ? piece : piece.name))
    .join("");
}

/** @type {(key: string, params: Record<string, string | number>) => (string | {name: string})[]} */
function sentence(key, params) {
  const marked = Object.entries(params).map(([name, value]) => [name, PEOPLE.has(name) ? { name: value } : value]);
  const pieces = rich(key, Object.fromEntries(marked)).filter((piece) => piece !== "");
  // Names are left as they were typed, but our own word for a stranger takes a capital at the start.
  return pieces.with(0, pieces[0].name === t("common.someone") ? { name: t("card.someone") } : pieces[0]);
}

/** @type {(entry: Entry, context: Context) => Told[]} */
function tell({ events, names = {} }, { rulebook = null }) {
  /** @param {unknown} id */
  const name = (id) => (typeof id === "string" && Object.hasOwn(names, id) ? names[id] : t("common.someone"));
  const trait = (/** @type {string} */ id) => traitName(id, rulebook);
  return events.flatMap((event, index) => {
    if (!Object.hasOwn(NARRATORS, event.type)) return [];
    const line = NARRATORS[event.type](/** @type {never} */ (event), { name, trait, rulebook });
    // A clue that is given to several is quoted once, under the last of them.
    const next = events[index + 1];
    if (event.type === "clue_found" && next?.type === "clue_found" && next.clue === event.clue) line.quote = "";
    const usual = line.key ?? `event.${event.type}`;
    const { character, target, also = [], weapon_name = "" } = /** @type {Partial<Wire.Shot>} */ (event);
    const reflexive = target && target === character && also.length === 0 && has(`reflexive.${usual}`);
    const key = reflexive ? `reflexive.${usual}` : usual;
    const params = { character: name(character), target: name(target), weapon: weapon_name, ...line.params };
    return has(key) ? { event, line, key, params, rulebook } : [];
  });
}

/** @param {Entry} entry */
function entryLabels({ events, undone }) {
  return [...(events.some((event) => event.forced) ? [t("card.forced")] : []), ...(undone ? [t("card.undone")] : [])];
}

/**
 * A card has one face: that of whoever its first full line is about.
 * @param {Told[]} told
 */
function withFace(told) {
  const first = told.findIndex(({ line }) => line.weight !== "marker" && line.weight !== "aside");
  const face = first >= 0 && Reflect.get(told[first].event, "character");
  return face ? told.with(first, { ...told[first], face }) : told;
}

/** @param {Wire.AnyEvent} event */
function audienceLabel(event) {
  if ("visibility" in event && event.visibility === "blind") return t("visibility.blind");
  return event.seen_by ? term("seen_by", event.seen_by) : "";
}

/**
 * Neighbouring events with the same audience, which share one label.
 * @param {Told[]} told
 */
function byAudience(told) {
  /** @type {Told[][]} */
  const runs = [];
  for (const each of told) {
    const run = runs.at(-1);
    if (run && audienceLabel(run[0].event) === audienceLabel(each.event)) run.push(each);
    else runs.push([each]);
  }
  return runs;
}

/** @param {Told[]} run */
function audienceView(run) {
  const [{ event }] = run;
  const label = audienceLabel(event);
  if (!label) return run.map(eventView);
  return h(
    "div",
    { class: "rc-private", "data-seen-by": event.seen_by },
    h("div", { class: "rc-private-label" }, label),
    run.map(eventView),
  );
}

/** @param {Told} told */
function eventView({ event, line, key, params, rulebook, face }) {
  const said = h("div", { class: "rc-said" }, face && faceView(face, "small"), sentenceView(key, params));
  if (event.type === "rolled") return rollView(event, line, said, rulebook);
  const { shout, figure, counter, notes, items = [], quote, tone, weight } = line;
  return h(
    "div",
    {
      class: ["rc-event", weight && `rc-${weight}`, tone && `rc-toned rc-${tone}`, shout && "rc-shouted"],
      "data-event": event.type,
      "data-prompt": event.type === "prompted" ? event.prompt : null,
    },
    figure && h("span", { class: "rc-figure" }, figure),
    counter && h("span", { class: "rc-pips" }, dots(counter.marks, counter.needed)),
    h(
      "div",
      { class: "rc-words" },
      shout && h("div", { class: "rc-shout" }, shout),
      said,
      notesView(notes),
      items.map((item) => h("div", { class: "rc-notes" }, item)),
      quote && h("div", { class: "rc-quote" }, quote),
    ),
  );
}

/** @type {(roll: Wire.Rolled, line: Line, said: HTMLElement, rulebook: Words | null) => HTMLElement} */
function rollView(roll, { notes, items = [] }, said, rulebook) {
  const loud = roll.grade === "critical" || roll.grade === "fumble";
  const tags = [...items.map((item) => tag(item)), roll.supplied && tag(t("card.supplied"), "warn")];
  return h(
    "div",
    { class: "rc-roll", "data-event": "rolled" },
    said,
    h(
      "div",
      { class: "rc-throw" },
      h(
        "span",
        { class: "rc-dice" },
        roll.faces.map((face, index) => dieView(face, word(rulebook?.dice_labels?.[index] ?? "", rulebook))),
      ),
      h("span", { class: ["rc-outcome", roll.success ? "rc-good" : "rc-bad", loud && "rc-loud"] }, outcome(roll)),
    ),
    notesView(notes),
    tags.some(Boolean) && h("div", { class: "rc-labels" }, tags),
  );
}

/**
 * A die that the game has a name for is set apart from the others.
 * @type {(face: number, label: string) => import("../../kit/dom.mjs").Child}
 */
function dieView(face, label) {
  return [
    h("span", { class: "rc-sr" }, label ? ` ${label} ` : " "),
    h("span", { class: ["rc-die", label && "rc-die-shadow"] }, face),
  ];
}

/** @param {Wire.Rolled} roll */
function outcome({ success, grade }) {
  const result = success ? "success" : "failure";
  return t(`outcome.${result}.${has(`outcome.${result}.${grade}`) ? grade : "normal"}`);
}

// How the card of a burst is laid out, when each of its bullets has a roll.

/**
 * Each bullet with all that came of it, apart from what goes before them and from a click that cuts them short.
 * @param {Told[]} told
 */
function byBullet(told) {
  /** @type {Told[][]} */
  const parts = [];
  for (const each of withSharedModifiersOnce(told)) {
    const part = parts.at(-1);
    if (part && !["bullet_fired", "clicked"].includes(each.event.type)) part.push(each);
    else parts.push([each]);
  }
  return parts;
}

/**
 * What every bullet's roll has in common goes with the shot, so that a row says only what is its own.
 * @param {Told[]} told
 * @returns {Told[]}
 */
function withSharedModifiersOnce(told) {
  const rolls = told.filter((_, place) => told[place - 1]?.event.type === "bullet_fired");
  if (rolls.length === 0) return told;
  const shared = (rolls[0].line.items ?? []).filter((item) => rolls.every(({ line }) => line.items?.includes(item)));
  return told.map((each) => {
    const { notes = [], items = [] } = each.line;
    if (each.event.type === "shot") return { ...each, line: { ...each.line, notes: [...notes, ...shared] } };
    if (!rolls.includes(each)) return each;
    return { ...each, line: { ...each.line, items: items.filter((item) => !shared.includes(item)) } };
  });
}

// Telling the story from what only prepares it.

/**
 * A player's edit of their own sheet is told, since the table should know of it.
 * @param {Wire.AnyEvent} event
 * @param {Pick<Wire.RulebookResult, "preparation"> | null} rulebook
 */
export function isStory(event, rulebook) {
  return ("by_player" in event && Boolean(event.by_player)) || !rulebook?.preparation.includes(event.type);
}

/**
 * Whether an entry says no more than whose turn it is.
 * @param {Pick<Wire.Entry, "events">} entry
 */
export function isTurnMarker({ events }) {
  return events.every(({ type }) => type === "turn_started" || type === "round_started");
}
