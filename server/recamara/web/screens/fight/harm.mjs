/** Harm from a blast, a crash or poison, for several characters at once. */

import { activeCast } from "../../kit/client/state.mjs";
import { h } from "../../kit/dom.mjs";
import { mountForm } from "../../kit/forms/form.mjs";
import { bounds, fewEnough, textLimit } from "../../kit/forms/limits.mjs";
import { language, t, word } from "../../kit/i18n.mjs";
import { fold } from "../../kit/text.mjs";
import { byName } from "../rolls/roll-fields.mjs";

/** @import { FormState, Option } from "../../kit/forms/form-state.mjs" */

/**
 * @typedef {Pick<Wire.Harm, "characters" | "damage" | "text" | "resist" | "resisted_damage" | "modifier" | "unnoticed">
 *   & Record<`roll_${string}`, string>} Fields
 * @typedef {FormState<Fields>} Draft
 * @typedef {{state: Wire.StateView, rulebook: Wire.RulebookResult}} Table
 */

/**
 * @param {Element} root
 * @param {import("../../kit/client/client.mjs").Client} client
 * @param {object} options
 * @param {Partial<Wire.Harm>} [options.initial] What the fields start with.
 * @param {(sent: boolean) => unknown} options.onclose
 */
export function mountHarm(root, client, { initial = {}, onclose }) {
  const table = /** @type {Table} */ (client);
  return mountForm(root, client, {
    subject: { form: "harm", initial },
    texts: ["text"],
    initial: { ...initial, resist: initial.resist && offered(initial.resist, table) },
    body: (/** @type {Draft} */ draft) => harmFields(draft, table),
    send: (draft, remedy) => client.send({ ...readHarm(draft, table), ...remedy }),
    action: t("harm.action"),
    danger: true,
    onclose,
  });
}

/** @type {(draft: Draft, table: Table) => import("../../kit/dom.mjs").Child} */
function harmFields(draft, table) {
  const { state, rulebook } = table;
  const formula = { ...textLimit(rulebook, "harm.damage"), autocapitalize: "off", spellcheck: "false" };
  const resisted = draft.text("resist") !== "";
  const box = (/** @type {Wire.CharacterView} */ { id, name }) => draft.tickBox("characters", id, name);
  const diceOf = (/** @type {Wire.CharacterView} */ { id, name }) =>
    draft.field(`roll_${id}`, t("panel.dice_of", { name }), { placeholder: word("hint.faces", rulebook) });
  return [
    h(
      "div",
      { class: "rc-fields" },
      draft.field("damage", t("field.damage"), { ...formula, placeholder: "3d10" }),
      draft.field("text", t("harm.text"), { ...textLimit(rulebook, "harm.text"), placeholder: t("harm.example") }),
    ),
    draft.group("characters", t("harm.who"), h("div", { class: "rc-boxes" }, candidates(draft, state).map(box))),
    h(
      "div",
      { class: "rc-fields", key: "resisting" },
      draft.select("resist", t("field.resist"), resistOptions(table)),
      resisted && [
        draft.field("resisted_damage", t("field.resisted_damage"), { ...formula, placeholder: "0" }),
        draft.field("modifier", t("field.modifier"), { placeholder: "±0" }),
        state.settings.player_dice && victims(draft, state).map(diceOf),
      ],
    ),
    rulebook.features.includes("unnoticed") && draft.checkbox("unnoticed", t("field.unnoticed")),
  ];
}

/** @type {(draft: Draft, table: Table) => Wire.Harm} */
function readHarm(draft, { state, rulebook }) {
  const damage = draft.required("damage");
  const characters = fewEnough(victims(draft, state), rulebook, "harm.characters").map(({ id }) => id);
  if (characters.length === 0) draft.refuse("characters", "none_picked");
  /** @type {Wire.Harm} */
  const harm = {
    type: "harm",
    characters,
    damage,
    text: draft.text("text").trim(),
    unnoticed: draft.flag("unnoticed"),
  };
  if (!draft.text("resist")) return harm;
  const typed = characters.map((id) => [id, draft.faces(`roll_${id}`, rulebook)]).filter(([, faces]) => faces);
  return {
    ...harm,
    resist: draft.text("resist"),
    resisted_damage: draft.text("resisted_damage").trim() || undefined,
    modifier: draft.whole("modifier", bounds(rulebook, "harm.modifier")) ?? undefined,
    rolls: Object.fromEntries(typed),
  };
}

/** @type {(draft: Draft, state: Wire.StateView) => Wire.CharacterView[]} */
function victims(draft, state) {
  return draft.ticked("characters").flatMap((id) => state.characters[id] ?? []);
}

/**
 * The living and whoever is ticked: first those in the fight, then the players' characters.
 * @type {(draft: Draft, state: Wire.StateView) => Wire.CharacterView[]}
 */
function candidates(draft, state) {
  const fighting = new Set(state.encounter?.order);
  const rank = (/** @type {Wire.CharacterView} */ { id, owners }) =>
    (fighting.has(id) ? 0 : 2) + (owners.length ? 0 : 1);
  const living = activeCast(state).filter(({ condition }) => condition !== "dead");
  return [...new Set([...living, ...victims(draft, state)])].sort(
    (a, b) => rank(a) - rank(b) || a.name.localeCompare(b.name, language()),
  );
}

/**
 * The option for a trait as someone typed it, or none.
 * @type {(typed: string, table: Table) => string}
 */
function offered(typed, table) {
  return resistOptions(table).find((option) => option.map(fold).includes(fold(typed)))?.[0] ?? "";
}

/**
 * Attributes come before skills, since it is mostly they that resist.
 * @type {(table: Table) => Option[]}
 */
function resistOptions({ state, rulebook }) {
  const cast = activeCast(state);
  const onSheets = (/** @type {"attributes" | "skills"} */ kind) =>
    byName([...new Set(cast.flatMap((character) => Object.keys(character[kind] ?? {})))], rulebook);
  return [["", t("harm.unresisted")], ...onSheets("attributes"), ...onSheets("skills")];
}
