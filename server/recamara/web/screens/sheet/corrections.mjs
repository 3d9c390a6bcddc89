/** Setting things right by hand. Each control shows what the server holds, and changing it is the command. */

import { h } from "../../kit/dom.mjs";
import { commandButton } from "../../kit/forms/acting.mjs";
import { asSetting } from "../../kit/forms/choosing.mjs";
import { option } from "../../kit/forms/form-state.mjs";
import { bounds } from "../../kit/forms/limits.mjs";
import { wholeNumber } from "../../kit/forms/numbers.mjs";
import { t, term } from "../../kit/i18n.mjs";
import { foldView, formLine } from "../../kit/widgets.mjs";
import { notesView } from "../cards/cards.mjs";
import { bodyFigure, SEVERITY_TONES, woundName, woundNotes } from "../status/body.mjs";
import { DEFENCES } from "./fields.mjs";

/** @import { Acting } from "../../kit/forms/acting.mjs" */
/** @typedef {Record<`${"marks" | "rounds"}_${string}`, number>} CountFields */

/** @param {Acting<{minutes: number}>} context */
export function woundsView(context) {
  const { character, rulebook, draft } = context;
  const { id, condition, wounds } = character;
  /** @type {(flag: "dead" | "unconscious" | "penalised" | "needs_first_aid", label: string) => HTMLElement} */
  const box = (flag, label) =>
    checkbox(context, flag, label, flag === "dead" ? condition === "dead" : wounds?.[flag], (checked) => ({
      type: "set_wounds",
      character: id,
      [flag]: checked,
    }));
  const clocked = condition !== "dead" && rulebook.features.includes("wound_clock");
  const readDeadline = () => ({
    luck_check_in: wholeNumber(draft.text("minutes"), "minutes", bounds(rulebook, "set_wounds.luck_check_in")),
  });
  return foldView("wounds", t("panel.correct_wounds"), [
    h(
      "div",
      { class: "rc-checks" },
      box("dead", t("condition.dead")),
      condition !== "dead" && box("unconscious", t("state.unconscious")),
      clocked && [box("penalised", t("state.penalised")), box("needs_first_aid", t("state.needs_first_aid"))],
    ),
    clocked &&
      formLine(
        draft.field("minutes", t("panel.luck_check_in"), { inputmode: "numeric" }),
        commandButton(context, "set_wounds", t("common.save"), readDeadline, { type: "submit", forget: ["minutes"] }),
      ),
  ]);
}

/**
 * The name of the box that holds a gun's count.
 * @param {Wire.WeaponView} weapon
 * @returns {keyof CountFields}
 */
export function countField({ id, ammo }) {
  return `${ammo?.counter ? "marks" : "rounds"}_${id}`;
}

/**
 * @param {Acting<CountFields>} context
 * @param {Wire.WeaponView} gun
 */
export function counterView(context, gun) {
  const { id: weapon, ammo, capacity } = gun;
  const { character, draft } = context;
  const counter = ammo?.counter;
  const [field, now] = counter ? ["marks", counter.marks] : ["rounds", ammo?.rounds];
  const name = countField(gun);
  const count = () =>
    wholeNumber(draft.text(name, String(now)), field, { min: 0, max: counter?.needed ?? capacity ?? 0 });
  const read = () => ({ weapon, ...(counter ? { marks: count() } : { rounds: count() }) });
  /** @type {(flag: "dry" | "last_magazine", label: string) => HTMLElement} */
  const box = (flag, label) =>
    checkbox(context, flag, label, counter?.[flag], (checked) => ({
      type: "set_counter",
      character: character.id,
      weapon,
      [flag]: checked,
    }));
  return [
    formLine(
      draft.field(name, term("field", field), { value: String(now), inputmode: "numeric" }),
      commandButton(context, "set_counter", t("panel.correct"), read, { type: "submit", forget: [name] }),
    ),
    counter &&
      h(
        "div",
        { class: "rc-checks" },
        box("dry", t("ammo_status.empty")),
        box("last_magazine", t("ammo.last_magazine")),
      ),
  ];
}

/**
 * The standing answer to melee attacks, as a choice for whoever may edit the sheet.
 * @param {Acting} context
 */
export function defenceView({ character, client, sender }) {
  const { id, defence } = character;
  if (!character.rights?.edit.includes("defence")) {
    const text = defence && t("common.labelled", { label: t("field.defence"), text: term("defence", defence) });
    return text && h("p", { class: "rc-notes", key: "defence" }, text);
  }
  const [shown, save] = sender.setting(`${id} defence`, /** @type {string} */ (defence ?? ""), (value) => {
    const changes = { defence: DEFENCES.find((each) => each === value) ?? null, defence_trait: null };
    return client.send({ type: "edit_character", character: id, changes });
  });
  const options = DEFENCES.map((each) => option([each, term("defence", each)]));
  return h(
    "label",
    { class: "rc-field", key: "defence" },
    h("span", null, t("field.defence")),
    h("select", { name: "defence", ...asSetting(shown, save) }, option(["", t("panel.ask_defence")]), options),
  );
}

/** @type {(context: Acting, name: string, label: string, now: boolean | undefined, build: (checked: boolean) => Wire.AnyCommand) => HTMLElement} */
function checkbox({ client, sender }, name, label, now, build) {
  // The command that ticks it also names the character and the gun that it is for.
  const [checked, save] = sender.setting(JSON.stringify(build(true)), Boolean(now), (value, remedy) =>
    client.send({ ...build(value), ...remedy }),
  );
  return h(
    "label",
    { class: "rc-check", key: name },
    h("input", { type: "checkbox", name, ".checked": checked, onchange: (event) => save(event.currentTarget.checked) }),
    label,
  );
}

/**
 * The sheet's chart of wounds: the figure, and beside it each wound with what the GM can do about it.
 * @param {Acting} context
 */
export function woundChart(context) {
  const { character, rulebook } = context;
  const { located = [], wound_points = 0 } = character.wounds ?? {};
  if (located.length === 0 && wound_points === 0) return null;
  const tallies = t("body.tallies", { blows: (character.max_hp ?? 0) - (character.hp ?? 0), wounds: wound_points });
  if (located.length === 0) return h("p", { class: "rc-notes", key: "tallies" }, tallies);
  const list = h(
    "ol",
    { class: "rc-wounds" },
    located.map((wound) => woundView(context, wound)),
  );
  const chart = h("div", { class: "rc-wound-chart" }, bodyFigure(located, rulebook, "large"), list);
  return foldView("body", tallies, chart, { open: true });
}

/**
 * @param {Acting} context
 * @param {Wire.LocatedWoundView} wound
 */
function woundView(context, wound) {
  const { rulebook, gm, host } = context;
  const [name, tone] = [woundName(wound, rulebook), SEVERITY_TONES[wound.severity]];
  /** @type {(key: "stanch" | "remove", label: string, look: import("../../kit/dom.mjs").Attributes) => HTMLElement} */
  const button = (key, label, look) => {
    const read = () => ({ wound: wound.id, remove: key === "remove" });
    return commandButton(context, "treat_wound", label, read, { key, "data-treat": key, ...look });
  };
  const remove = t("common.remove", { text: name });
  return h(
    "li",
    { class: ["rc-wound", tone && `rc-${tone}`], key: wound.id },
    h(
      "div",
      { class: "rc-wound-name" },
      h("strong", null, name),
      gm &&
        !host.readOnly && [
          Boolean(wound.bleeds_every) && button("stanch", t("body.stanch"), { class: "rc-small" }),
          button("remove", "×", { class: "rc-quiet rc-small", "aria-label": remove, title: remove }),
        ],
    ),
    notesView([t("body.points", { count: wound.points }), ...woundNotes(wound, rulebook)]),
  );
}
