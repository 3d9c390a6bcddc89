/** Every setting, with a line on what it does. Each is saved as it is changed. */

import { h, patch } from "../../kit/dom.mjs";
import { keep } from "../../kit/forms/drafts.mjs";
import { FormState } from "../../kit/forms/form-state.mjs";
import { bounds } from "../../kit/forms/limits.mjs";
import { Sender } from "../../kit/forms/sender.mjs";
import { labelled, t, term, traitName, word } from "../../kit/i18n.mjs";
import { skillList } from "../../screens/sheet/traits.mjs";
import { notify } from "../shell/toasts.mjs";
import { folder, switchView, viewHead } from "../shell/widgets.mjs";
import { say, sortedBy } from "../shell/words.mjs";

/** @import { Connection } from "../shell/connection.mjs" */

/**
 * A table's own skill list, as text with a line for each attribute.
 * @type {Control}
 */
const skillListControl = {
  typed: true,
  shown(connection) {
    const said = (/** @type {string} */ trait) => traitName(trait, connection.rulebook);
    const lines = Object.entries(skillList(connection)).map(([attribute, skills]) =>
      labelled(said(attribute), skills.map(said).join(", ")),
    );
    return lines.join("\n");
  },
  draw: (draft, name) => draft.field(name, t(`setting.${name}`), { rows: 12, spellcheck: "false" }),
  /** Only the skills that were added or removed here change, so those of another tab stay. */
  read(draft, name) {
    const [base, typed, now] = [draft.base(name), draft.text(name), draft.initial[name]].map(parse);
    for (const attribute of new Set([...base.keys(), ...now.keys()])) {
      const [had, own, has] = [base, typed, now].map((list) => list.get(attribute) ?? []);
      const kept = own.filter((skill) => has.includes(skill) || !had.includes(skill));
      const added = has.filter((skill) => !had.includes(skill) && !own.includes(skill));
      if (typed.has(attribute) || added.length > 0) typed.set(attribute, [...kept, ...added]);
    }
    return Object.fromEntries(typed);
  },
};

/**
 * @param {string} text
 * @returns {Map<string, string[]>} The skills of each attribute.
 */
function parse(text) {
  const lines = text
    .split("\n")
    .map((line) => line.split(/[:,;\t]/).flatMap((each) => each.trim() || []))
    .filter((names) => names.length > 0);
  const byAttribute = Map.groupBy(lines, ([attribute]) => attribute);
  return new Map([...byAttribute].map(([attribute, own]) => [attribute, own.flatMap((names) => names.slice(1))]));
}

/**
 * @typedef {Exclude<keyof Wire.Settings, "calendar">} Name
 * @typedef {FormState<Record<Name, any>>} Draft What a setting holds is up to its control.
 *
 * @typedef {object} Control
 * @property {(draft: Draft, name: Name, connection: Connection) => import("../../kit/dom.mjs").Child} draw
 * @property {(draft: Draft, name: Name, connection: Connection) => unknown} read
 * @property {(value: unknown, connection: Connection) => Wire.SettingsChanges} [along] What changes with it.
 * @property {(connection: Connection) => string} [shown] Its text, if that is not simply the setting.
 * @property {boolean} [typed] What is refused stays, to be corrected.
 * @property {string} [feature] What a game needs for the setting to matter.
 */

/** @type {Control} */
const toggle = {
  draw: (draft, name) =>
    switchView(name, say(draft.flag(name) ? "settings.on" : "settings.off"), {
      "aria-label": label(name),
      ".checked": draft.flag(name),
      onchange: (event) => draft.set(name, event.currentTarget.checked),
    }),
  read: (draft, name) => draft.flag(name),
};

/** @type {(...options: string[]) => Control} */
const oneOf = (...options) => ({
  draw: (draft, name) =>
    options.map((value) =>
      h(
        "label",
        { class: "option", key: value },
        h("input", {
          type: "radio",
          name,
          value,
          ".checked": draft.text(name) === value,
          onchange: () => draft.set(name, value),
        }),
        h("span", null, described(term(`setting_value.${name}`, value), say(`settings.${name}.${value}`))),
      ),
    ),
  read: (draft, name) => draft.text(name),
});

/** @type {Control} */
const number = {
  typed: true,
  draw: (draft, name) => draft.numberField(name, label(name)),
  read: (draft, name, { rulebook }) =>
    draft.whole(name, bounds(rulebook, /** @type {Wire.PlaceWith["max"]} */ (`settings_changes.${name}`))) ??
    draft.refuse(name, "blank"),
};

/** @type {Control} */
const skills = {
  draw(draft, name, connection) {
    const onSheets = Object.values(connection.state.characters).flatMap(({ skills }) => Object.keys(skills ?? {}));
    const all = [...new Set([...connection.rulebook.skills, ...onSheets, ...draft.ticked(name)])];
    const box = (/** @type {string} */ skill) => draft.tickBox(name, skill, connection.traitName(skill));
    return h("div", { class: "rc-boxes" }, sortedBy(all, (skill) => connection.traitName(skill)).map(box));
  },
  read: (draft, name) => draft.ticked(name),
};

/** @type {Control} */
const extras = {
  draw: (draft, name, { rulebook }) =>
    rulebook.extras.map((extra) => {
      const source = word(`extra_source.${extra}`, rulebook);
      return draft.tickBox(name, extra, [
        described(term("extra", extra, rulebook), term("extra_about", extra, rulebook)),
        source && [" ", h("em", { class: "about", "data-source": extra }, source)],
      ]);
    }),
  read: (draft, name) => draft.ticked(name),
};

/**
 * An open count is read from the shot's own dice, which all can check. The GM's goes back to the game's own way.
 * @type {Control}
 */
const whoCounts = {
  ...oneOf("gm", "owner", "table"),
  along: (who, { rulebook }) => ({ ammo_dice: who === "gm" ? rulebook.default_settings.ammo_dice : "roll" }),
};

/** @type {Record<Name, Control>} */
const CONTROLS = {
  ammo: oneOf("narrative", "counted", "off"),
  ammo_visibility: whoCounts,
  ammo_dice: oneOf("roll", "secret"),
  announce_last_magazine: toggle,
  high_threshold: number,
  enforce: oneOf("strict", "warn"),
  player_dice: toggle,
  players_edit: toggle,
  light_wound: { ...number, feature: "located_wounds" },
  serious_wound: { ...number, feature: "located_wounds" },
  ask_luck: { ...toggle, feature: "wound_clock" },
  critical_width: { ...number, feature: "critical_width" },
  physical_skills: { ...skills, feature: "wound_clock" },
  extras: { ...extras, feature: "extras" },
  skill_list: { ...skillListControl, feature: "skill_list" },
};

/** @type {Record<string, Name[]>} */
const GROUPS = {
  ammunition: ["ammo", "ammo_visibility", "ammo_dice", "announce_last_magazine", "high_threshold"],
  players: ["enforce", "player_dice", "ask_luck", "players_edit"],
  rules: ["critical_width", "physical_skills", "extras", "skill_list", "light_wound", "serious_wound"],
};

/** @param {Name} name */
const label = (name) => t(`setting.${name}`);

/** @type {(title: string, about: string) => import("../../kit/dom.mjs").Child} */
const described = (title, about) => [h("strong", null, title), " ", h("span", { class: "about" }, about)];

/**
 * @param {Connection} connection
 * @param {Name} name
 * @returns {() => HTMLElement} Draws the control as it now is.
 */
export function settingControl(connection, name) {
  const { draw, read, along, shown, typed } = CONTROLS[name];
  /** @returns {Draft["initial"]} */
  const initial = () => (shown ? { [name]: shown(connection) } : connection.state.settings);
  const draft = new FormState(connection.redraw, initial);
  const sender = new Sender(connection.client, connection.redraw);
  if (typed) keep(connection.client, { form: "setting", id: name }, draft, [name]);
  /** A box is saved as it is left, so what comes back in it after a reload needs buttons. */
  let restored = draft.touched;

  function discard() {
    draft.forget(name);
    restored = false;
    connection.redraw();
  }

  async function save() {
    const followTheTable = draft.holding(name);
    const saved = await sender.attempt(() => {
      const value = read(draft, name, connection);
      return connection.send({ type: "configure", settings: { [name]: value, ...along?.(value, connection) } });
    });
    if (saved) notify(say("settings.saved"));
    if (saved || !typed) followTheTable();
    restored &&= !saved;
  }

  return () => {
    const remark = typed && sender.remark();
    draft.remarks = remark ? [remark] : [];
    return h(
      "div",
      { class: "options", key: name, role: "group", "aria-label": label(name), onchange: save },
      draw(draft, name, connection),
      restored &&
        h(
          "div",
          { class: "rc-row" },
          h(
            "button",
            { class: "rc-primary", "data-do": "save", disabled: sender.busy, onclick: save },
            t("common.save"),
          ),
          h("button", { "data-do": "discard", onclick: discard }, t("drafts.discard")),
        ),
      !remark && sender.notice(),
    );
  };
}

/**
 * @param {HTMLElement} root
 * @param {Connection} connection
 */
export function mountSettings(root, connection) {
  const controls = new Map(
    Object.values(GROUPS)
      .flat()
      .map((name) => [name, settingControl(connection, name)]),
  );
  const applies = (/** @type {Name} */ name) =>
    [undefined, ...connection.rulebook.features].includes(CONTROLS[name].feature);
  const setting = (/** @type {Name} */ name) =>
    h(
      "div",
      { class: "setting", "data-setting": name },
      h(
        "div",
        null,
        h("h4", null, label(name)),
        h("p", { class: "hint" }, word(`setting_about.${name}`, connection.rulebook) || say(`settings.${name}.about`)),
      ),
      controls.get(name)?.(),
    );
  return () =>
    patch(
      root,
      viewHead("settings"),
      Object.entries(GROUPS).map(
        ([group, names]) =>
          names.some(applies) && folder(say(`settings.groups.${group}`), names.filter(applies).map(setting)),
      ),
    );
}
