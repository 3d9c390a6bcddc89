/** Every field of a sheet: how it is drawn and read, and where it goes in the editor. */

import { h } from "../../kit/dom.mjs";
import { bounds, textLimit } from "../../kit/forms/limits.mjs";
import { t, talentName, term, traitName } from "../../kit/i18n.mjs";
import { portraitField } from "../../kit/pictures/picker.mjs";
import { fold } from "../../kit/text.mjs";
import { belongingsField, dossierField } from "./dossier-fields.mjs";
import { BLANK_MAX_HP, lacksHitPoints } from "./sheet-of.mjs";
import { suggestedHitPoints, traitsField, typedTraits } from "./trait-fields.mjs";
import { weaponsField } from "./weapon-fields.mjs";

const PLACES = ["head", "chest", "abdomen", "arms", "legs"];

/** @param {Editing} editing */
const inPlay = ({ state }) => Boolean(state.settings.extras?.includes("armour"));

/**
 * A sheet's armour. At a table that plays without it, nothing is drawn and what the sheet has is kept.
 * @type {SheetField}
 */
const armourField = {
  initial: ({ armour }) => ({ armour: armour || "" }),
  draw: (editing) => inPlay(editing) && editing.draft.numberField("armour", t("field.armour"), { placeholder: "0" }),
  read: (editing) =>
    inPlay(editing) ? (editing.draft.whole("armour", bounds(editing.rulebook, "sheet.armour")) ?? 0) : undefined,
};

/** @type {SheetField} */
const armourCoversField = {
  draw(editing) {
    const { draft } = editing;
    if (!inPlay(editing) || !draft.text("armour").trim()) return null;
    const boxes = PLACES.map((place) => draft.tickBox("armour_covers", place, term("location", place)));
    return draft.group("armour_covers", t("editor.armour_covers"), h("div", { class: "rc-checks" }, boxes));
  },
  read: (editing) => (inPlay(editing) ? editing.draft.ticked("armour_covers") : undefined),
};

/**
 * The editor's fields for how a character looks to the others: a portrait, and an alias.
 * @type {SheetField}
 */
const portrait = {
  draw: ({ draft }) => portraitField(draft),
  read: ({ draft }) => draft.text("portrait") || null,
};

/** @type {SheetField} */
const alias = {
  draw: ({ draft, character, rulebook }) =>
    draft.field("alias", t("editor.alias"), {
      placeholder: t("editor.alias_example"),
      hint: aliasHint(character, draft.text("alias").trim()),
      ...textLimit(rulebook, "sheet.alias"),
    }),
  read: ({ draft }) => draft.text("alias").trim() || null,
};

/** @type {(character: Wire.CharacterView | null, typed: string) => string | null} */
function aliasHint(character, typed) {
  if (!character || Boolean(character.alias) === Boolean(typed)) return null;
  return typed ? t("editor.alias_late") : t("editor.alias_dropped");
}

/**
 * @typedef {Record<"name" | "portrait" | "alias" | "new_owner" | "talents" | "defence" | "defence_trait" | "notes" | "gm_notes"
 *     | "pasted" | "pasted_id" | `dossier.${keyof Wire.Dossier}` | `belongings.${keyof Wire.Belongings}`, string>
 *   & Record<"max_hp" | "hp" | "movement" | "armour" | `${"attributes" | "skills" | "level"}.${string}`, number>
 *   & Record<"owners" | "armour_covers" | "talents_list" | `${import("./rows.mjs").List}_rows`, string[]>
 *   & {hidden: boolean}} EditorFields
 * @typedef {import("../../kit/forms/form-state.mjs").FormState<EditorFields>} Draft
 *
 * @typedef {object} Editing
 * @property {Draft} draft
 * @property {Wire.CharacterView | null} character As it is now, or null for a new one.
 * @property {Wire.StateView} state
 * @property {Wire.RulebookResult} rulebook
 * @property {Record<string, string>} users Names by id.
 * @property {string[]} names The fields on show.
 *
 * @typedef {object} SheetField
 * @property {(editing: Editing) => import("../../kit/dom.mjs").Child} draw
 * @property {(editing: Editing) => unknown} read Throws a Refusal of what cannot be read.
 * @property {(character: Wire.CharacterView, rulebook: Wire.RulebookResult) => Record<string, unknown>} [initial]
 *   What its boxes hold, if that is not simply the character's field of the same name.
 */

export const DEFENCES = /** @type {const} */ (["dodge", "parry", "none"]);

/** The editor from top to bottom. Fields in one list share a line. */
export const LAYOUT = [
  ["portrait", "name"],
  ["max_hp", "hp", "movement", "armour"],
  ["armour_covers"],
  ["owners"],
  ["hidden"],
  ["alias"],
  ["dossier"],
  ["attributes"],
  ["skills"],
  ["weapons"],
  ["talents"],
  ["defence", "defence_trait"],
  ["belongings"],
  ["notes"],
  ["gm_notes"],
];

/** @type {Record<string, SheetField>} */
export const FIELDS = {
  name: {
    draw: ({ draft, rulebook, character }) =>
      draft.field("name", t("field.name"), { autofocus: !character, ...textLimit(rulebook, "sheet.name") }),
    read: ({ draft }) => draft.required("name"),
  },
  portrait,
  alias,
  max_hp: {
    initial: (character, { hit_points }) => ({
      max_hp: hit_points && lacksHitPoints(character) ? "" : character.max_hp,
    }),
    draw: maxHpView,
    read: readMaxHp,
  },
  hp: {
    // Blank is unhurt, so that someone who is whole stays whole under a new maximum.
    initial: ({ hp, max_hp }) => ({ hp: hp === max_hp ? "" : hp }),
    draw: ({ draft }) => draft.numberField("hp", t("editor.hp"), { placeholder: t("editor.unhurt"), inputmode: null }),
    read(editing) {
      const max = readMaxHp(editing);
      return editing.draft.whole("hp", { ...bounds(editing.rulebook, "sheet.hp"), max }) ?? max;
    },
  },
  movement: {
    initial: ({ typed_movement }) => ({ movement: typed_movement }),
    draw: ({ draft, rulebook }) =>
      draft.numberField("movement", t("field.movement"), {
        placeholder: rulebook.features.includes("movement") ? t("common.automatic") : null,
      }),
    read: ({ draft, rulebook }) => draft.whole("movement", bounds(rulebook, "sheet.movement")),
  },
  armour: armourField,
  armour_covers: armourCoversField,
  owners: { draw: ownersView, read: readOwners },
  hidden: {
    // A new character is hidden for as long as it has no owner, until the GM says otherwise.
    draw: (editing) => editing.draft.checkbox("hidden", t("editor.hidden"), readOwners(editing).length === 0),
    read: (editing) => editing.draft.flag("hidden", readOwners(editing).length === 0),
  },
  attributes: traitsField("attributes"),
  skills: traitsField("skills"),
  weapons: weaponsField,
  talents: {
    initial: ({ talents }) => ({ talents_list: talents }),
    draw: ({ draft, rulebook }) =>
      draft.group(
        "talents_list",
        t("field.talents"),
        draft.namesField("talents", t("editor.talent"), talentsLook(rulebook)),
      ),
    read: ({ draft }) => draft.names("talents"),
  },
  defence: {
    draw: ({ draft }) =>
      draft.select("defence", t("editor.defence"), [
        ["", t("panel.ask_defence")],
        ...DEFENCES.map((each) => /** @type {[string, string]} */ ([each, term("defence", each)])),
      ]),
    read: ({ draft }) => draft.text("defence") || null,
  },
  defence_trait: {
    initial: ({ defence_trait }, rulebook) => ({ defence_trait: defence_trait && traitName(defence_trait, rulebook) }),
    draw: (editing) =>
      editing.draft.field("defence_trait", t("field.defence_trait"), {
        placeholder: t("editor.usual"),
        suggestions: typedTraits(editing),
        ...textLimit(editing.rulebook, "sheet.defence_trait"),
      }),
    read: ({ draft }) => draft.text("defence_trait").trim() || null,
  },
  notes: {
    draw: ({ draft, rulebook }) =>
      draft.field("notes", t("editor.notes"), { rows: 3, ...textLimit(rulebook, "sheet.notes") }),
    read: ({ draft }) => draft.text("notes"),
  },
  dossier: dossierField,
  belongings: belongingsField,
  gm_notes: {
    draw: ({ draft, rulebook }) =>
      draft.field("gm_notes", t("editor.gm_notes"), { rows: 3, ...textLimit(rulebook, "sheet.gm_notes") }),
    read: ({ draft }) => draft.text("gm_notes"),
  },
};

/**
 * For `namesField`: the game's talents are suggested, and any name will do.
 * @param {Wire.RulebookResult} rulebook
 */
export function talentsLook(rulebook) {
  const word = (/** @type {string} */ talent) => talentName(talent, rulebook);
  return { suggestions: rulebook.talents.map(word), word };
}

/** @param {Editing} editing */
function maximaOnOffer(editing) {
  const byTheRule = suggestedHitPoints(editing);
  return byTheRule.length === 0 && lacksHitPoints(editing.character) ? [BLANK_MAX_HP] : byTheRule;
}

/** @param {Editing} editing */
function maxHpView(editing) {
  const { draft, rulebook } = editing;
  if (!rulebook.hit_points) return draft.numberField("max_hp", t("field.max_hp"));
  const { attribute, times } = rulebook.hit_points;
  const rule = t("editor.hp_rule", { times: times[0], attribute: traitName(attribute, rulebook) });
  const suggestions = maximaOnOffer(editing).map(String);
  return draft.numberField("max_hp", t("field.max_hp"), { placeholder: suggestions[0], suggestions, hint: rule });
}

/**
 * Left blank, it is the figure that the box suggests.
 * @param {Editing} editing
 */
function readMaxHp(editing) {
  const { draft, rulebook } = editing;
  const typed = draft.whole("max_hp", bounds(rulebook, "sheet.max_hp"));
  return typed ?? maximaOnOffer(editing).at(0) ?? draft.refuse("max_hp", "blank");
}

/** @param {Editing} editing */
function ownersView({ draft, users, character, rulebook }) {
  const names = new Map(Object.entries(users));
  const everyone = [...new Set([...names.keys(), ...(character?.owners ?? [])])];
  const boxes = everyone.map((user) => draft.tickBox("owners", user, names.get(user) || user));
  return draft.group(
    "owners",
    t("editor.owners"),
    boxes.length > 0 && h("div", { class: "rc-checks" }, boxes),
    draft.field("new_owner", t("editor.new_owner"), textLimit(rulebook, "sheet.owners")),
  );
}

/**
 * A typed name means a known user, however it is spelt, or else a new one of that name.
 * @param {Editing} editing
 */
function readOwners({ draft, users }) {
  const typed = draft.text("new_owner").trim();
  const named = Object.keys(users).find((user) => fold(users[user]) === fold(typed)) ?? typed;
  return [...new Set([...draft.ticked("owners"), ...(typed ? [named] : [])])];
}
