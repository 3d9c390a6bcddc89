/** A shot's range and named modifiers. */

import { Refusal } from "../../kit/client/refusal.mjs";
import { h } from "../../kit/dom.mjs";
import { bounds } from "../../kit/forms/limits.mjs";
import { signed, t, term } from "../../kit/i18n.mjs";

/** @import { FormState, Option } from "../../kit/forms/form-state.mjs" */

/**
 * @typedef {Record<"distance" | "band" | `distance_${string}`, string> & Record<`preset_${string}`, any>} ShotFields
 *   A preset's field is a list for its line, or a checkbox if it stacks.
 * @typedef {FormState<ShotFields>} Draft
 */

/**
 * @typedef {object} Further One of a shot's further targets.
 * @property {string} id
 * @property {string} name
 * @property {number} [distance] Until another is typed.
 * @property {boolean} [needed] Left blank, it would be taken for the first target's.
 */

export const ONCE = "preset_once";

/** @type {(target: string) => `distance_${string}`} */
export const distanceName = (target) => `distance_${target}`;

/**
 * @param {Draft} draft
 * @param {Wire.RulebookResult} rulebook
 * @param {number | null} [measured] The distance until another is typed.
 * @param {Wire.WeaponView | null} [weapon] For one that is about to be fired, a game's range presets count as bands.
 */
export function rangeFields(draft, rulebook, measured, weapon) {
  const bands = Object.entries(rulebook.bands).map(
    ([band, value]) => /** @type {Option} */ ([band, `${term("band", band, rulebook)} (${signed(value)})`]),
  );
  const measurable = bands.length > 0 || Boolean(weapon?.range_edges?.length);
  for (const preset of rulebook.presets) {
    if (weapon && rulebook.range_presets.includes(preset.id)) bands.push([preset.id, presetText(preset, rulebook)]);
  }
  const known = typeof measured === "number";
  const value = known ? t("common.number", { value: measured }) : "";
  return [
    (measurable || known) &&
      draft.field("distance", t("field.distance"), {
        value,
        inputmode: "decimal",
        disabled: draft.text("band") !== "",
      }),
    bands.length > 0 &&
      draft.select("band", t("field.band"), [["", measurable ? t("common.automatic") : "—"], ...bands]),
  ];
}

/**
 * @param {Draft} draft
 * @param {Wire.RulebookResult} rulebook
 * @param {number | null} [measured]
 * @returns {Pick<Wire.Shoot, "distance" | "band">}
 */
export function readRange(draft, rulebook, measured) {
  const band = /** @type {Wire.Shoot["band"] | ""} */ (draft.text("band"));
  if (band) return { band };
  return {
    distance:
      (draft.has("distance") ? draft.number("distance", bounds(rulebook, "shoot.distance")) : measured) ?? undefined,
  };
}

/**
 * @param {Draft} draft
 * @param {Further[]} further
 */
export function distanceFields(draft, further) {
  return further.map(({ id, name, distance }) =>
    draft.field(distanceName(id), t("fight.distance_to", { name }), {
      value: distance === undefined ? "" : t("common.number", { value: distance }),
      inputmode: "decimal",
    }),
  );
}

/**
 * @param {Draft} draft
 * @param {Wire.RulebookResult} rulebook
 * @param {Further[]} further
 */
export function readDistances(draft, rulebook, further) {
  /** @type {Record<string, number>} */
  const distances = {};
  for (const { id, distance, needed } of further) {
    const field = distanceName(id);
    const metres = draft.has(field) ? draft.number(field, bounds(rulebook, "shoot.distance")) : distance;
    if (typeof metres === "number") distances[id] = metres;
    else if (needed) throw new Refusal("distance_needed", { field });
  }
  return distances;
}

/**
 * A list for each line of presets, and a box for each one that stacks. Those that the rules pick are left out.
 * @param {Draft} draft
 * @param {Wire.RulebookResult} rulebook
 * @param {string[]} [initial]
 * @param {(preset: Wire.Preset) => boolean} [offered]
 */
export function presetFields(draft, rulebook, initial = [], offered = () => true) {
  const presets = rulebook.presets.filter((preset) => !preset.implied && offered(preset));
  const lines = Map.groupBy(
    presets.filter((preset) => !preset.stacks),
    (preset) => preset.line,
  );
  const stacking = presets.filter((preset) => preset.stacks);
  const list = (/** @type {[string, Wire.Preset[]]} */ [line, members]) => {
    const options = members.map((preset) => /** @type {Option} */ ([preset.id, presetText(preset, rulebook)]));
    const picked = members.find(({ id }) => initial.includes(id))?.id;
    return draft.select(`preset_${line}`, term("preset_line", line, rulebook), [["", "—"], ...options], picked);
  };
  const box = (/** @type {Wire.Preset} */ preset) =>
    draft.checkbox(`preset_${preset.id}`, presetText(preset, rulebook), initial.includes(preset.id));
  return [
    lines.size > 0 && h("div", { class: "rc-pairs", key: "presets" }, [...lines].map(list)),
    stacking.length > 0 && h("div", { class: "rc-checks" }, stacking.map(box)),
  ];
}

/**
 * One list for all that usually stays on the target, for the shot from an angle where it is otherwise.
 * @param {Draft} draft
 * @param {Wire.RulebookResult} rulebook
 */
export function onceField(draft, rulebook) {
  const options = rulebook.presets
    .filter(({ situation }) => situation)
    .map((preset) => /** @type {Option} */ ([preset.id, presetText(preset, rulebook)]));
  return options.length > 0 && draft.select(ONCE, t("fight.once"), [["", "—"], ...options]);
}

/** @type {(preset: Wire.Preset, rulebook: Wire.RulebookResult) => string} */
function presetText({ id, value }, rulebook) {
  return `${term("preset", id, rulebook)} (${signed(value)})`;
}

/**
 * @param {Draft} draft
 * @param {Wire.RulebookResult} rulebook
 * @param {string[]} [initial]
 */
export function readPresets(draft, { presets }, initial = []) {
  const picked = (/** @type {Wire.Preset} */ { id, line, stacks }) =>
    stacks
      ? draft.flag(`preset_${id}`, initial.includes(id))
      : draft.text(`preset_${line}`, initial.includes(id) ? id : "") === id;
  return presets.filter((preset) => picked(preset) || preset.id === draft.text(ONCE)).map(({ id }) => id);
}

/**
 * The names of the fields that `presetFields` and `onceField` draw.
 * @param {Wire.RulebookResult} rulebook
 * @returns {`preset_${string}`[]}
 */
export function presetNames({ presets }) {
  return [ONCE, ...presets.map(({ id, line, stacks }) => /** @type {const} */ (`preset_${stacks ? id : line}`))];
}
