/** The top of the panel: who it is, how they are and whose turn it is, with the GM's Wound and Heal. */

import { h } from "../kit/dom.mjs";
import { personHandle } from "../kit/dragging.mjs";
import { commandButton } from "../kit/forms/acting.mjs";
import { selectView } from "../kit/forms/form-state.mjs";
import { bounds } from "../kit/forms/limits.mjs";
import { isFormula, wholeNumber } from "../kit/forms/numbers.mjs";
import { t, word } from "../kit/i18n.mjs";
import { takingPortrait } from "../kit/pictures/picker.mjs";
import { portraitView } from "../kit/pictures/views.mjs";
import { maySituate, situationButton } from "../screens/fight/situation.mjs";
import { professionLine } from "../screens/sheet/dossier.mjs";
import { actionsLeft, hpBar, situationTags, statusTags } from "../screens/status/status.mjs";
import { characterMenu } from "./menu.mjs";

/** @typedef {import("./context.mjs").PanelContext<{amount: string, luck_roll: string, unnoticed: boolean}>} PanelContext */

/**
 * @param {PanelContext} context
 * @param {Wire.CharacterView[]} cast Those whom the viewer may act for.
 * @param {(id: string) => void} pick
 */
export function headerView(context, cast, pick) {
  const { character, state, host, gm, edit } = context;
  const tags = [...statusTags(character, context), ...situationTags(character, context.rulebook)];
  const corrects = gm && !host.readOnly;
  const editButton =
    edit && h("button", { class: "rc-quiet rc-small", "data-do": "edit", onclick: () => edit() }, t("panel.edit"));
  const tools = [editButton, corrects && characterMenu(context)];
  // The word is for a player in a fight: the GM's line has no room for it.
  const shield =
    !host.readOnly &&
    maySituate(character, context.rulebook) &&
    situationButton(character, context.setSituation, state.encounter && !gm ? t("situation.open") : undefined);
  return h(
    "div",
    { class: "rc-header rc-stack", "data-character": character.id },
    h(
      "div",
      { class: "rc-identity", ...(corrects && personHandle(character.id)) },
      photograph(context),
      h("div", null, titleView(character, cast, pick, tools), professionLine(character, context.rulebook)),
    ),
    h("div", { class: "rc-health" }, hpBar(character, context.rulebook), corrects && adjustView(context), shield),
    corrects && adjustOptions(context),
    tags.length > 0 && h("div", { class: "rc-labels" }, tags, corrects && reliefButtons(context)),
    !host.readOnly && turnView(context),
  );
}

/** @param {PanelContext} context */
function photograph({ character, edit, sender }) {
  const { portrait } = character;
  const [picture, label] = [portraitView(portrait, "large"), t(portrait ? "picture.change" : "picture.choose")];
  const kind = "rc-portrait rc-clipped";
  if (!edit) return h("div", { class: kind }, picture);
  const dropping = takingPortrait(character, (work) => sender.attempt(work));
  return h(
    "button",
    { class: kind, "aria-label": label, title: label, onclick: () => edit(["portrait"]), ...dropping },
    picture,
  );
}

/**
 * The character's name, which is a list of the others when there are any.
 * @param {Wire.CharacterView} character
 * @param {Wire.CharacterView[]} cast
 * @param {(id: string) => void} pick
 * @param {import("../kit/dom.mjs").Child} [button]
 */
export function titleView(character, cast, pick, button) {
  const chooser = () =>
    selectView(
      {
        class: "rc-name",
        name: "character",
        "aria-label": t("field.character"),
        ".value": character.id,
        onchange: (event) => pick(event.currentTarget.value),
      },
      cast.map(({ id, name }) => [id, name]),
    );
  return h(
    "div",
    { class: "rc-title" },
    cast.length > 1 ? chooser() : h("div", { class: "rc-name" }, character.name),
    button,
  );
}

/** @param {PanelContext} context */
function reliefButtons(context) {
  const { wounds, holds = [], alias } = context.character;
  return [
    Boolean(wounds?.luck_check_at) &&
      commandButton(context, "treat", t("panel.treat"), () => ({}), { class: "rc-small" }),
    typeof wounds?.true_hp === "number" &&
      commandButton(context, "reveal_harm", t("body.reveal"), () => ({}), { class: "rc-small" }),
    alias &&
      commandButton(context, "edit_character", t("panel.unmask"), () => ({ changes: { alias: null } }), {
        class: "rc-small",
      }),
    holds.length > 0 && commandButton(context, "release", t("panel.release"), () => ({}), { class: "rc-small" }),
  ];
}

/** @param {PanelContext} context */
function turnView({ character, state, sender, gm, followTurn }) {
  if (!state.encounter) return null;
  const { round, current, may_end_turn } = state.encounter;
  const acting = state.characters[current ?? ""];
  const own = current === character.id;
  const whose = own && !gm ? t("panel.your_turn") : acting && t("event.turn_started.next", { character: acting.name });
  const onclick = () => sender.run(() => ({ type: "next_turn", round, current }), followTurn);
  return h(
    "div",
    { class: ["rc-turn", own && "rc-own-turn"] },
    h(
      "div",
      { class: "rc-row" },
      h("span", { class: "rc-heading" }, t("event.round_started", { round })),
      whose && h("strong", null, whose),
      own && character.actions_left && actionsLeft(character.actions_left),
    ),
    may_end_turn && h("button", { class: "rc-small", "data-do": "next_turn", onclick }, t("panel.end_turn")),
  );
}

/** @param {PanelContext} context */
function adjustView(context) {
  const { draft, rulebook } = context;
  /** @type {(sign: number) => Omit<Wire.AdjustHp, "type" | "character">} */
  const read = (sign) => {
    const typed = draft.text("amount");
    const roll = (sign < 0 && draft.faces("luck_roll", rulebook)) || undefined;
    const how = { roll, unnoticed: draft.flag("unnoticed") || undefined };
    if (isFormula(typed)) return { [sign < 0 ? "damage" : "healing"]: typed, ...how };
    return { amount: sign * wholeNumber(typed, "amount", { ...bounds(rulebook, "adjust_hp.amount"), min: 1 }), ...how };
  };
  /** @type {(sign: number, label: string, key: string) => HTMLElement} */
  const button = (sign, label, key) =>
    commandButton(context, "adjust_hp", label, () => read(sign), {
      class: "rc-small",
      key,
      "data-adjust": key,
      forget: ["amount", "luck_roll", "unnoticed"],
    });
  return h(
    "div",
    { class: "rc-adjust", role: "group", "aria-label": t("panel.adjust_hp") },
    draft.field("amount", t("field.amount"), { placeholder: "2d6", autocapitalize: "off", spellcheck: "false" }),
    button(-1, t("panel.wound"), "wound"),
    button(1, t("panel.heal"), "heal"),
    context.host.harm !== false &&
      h("button", { class: "rc-quiet rc-small", "data-do": "harm", onclick: context.harm }, t("harm.open")),
  );
}

/**
 * What goes with a wound, shown only while one is being typed.
 * @param {PanelContext} context
 */
function adjustOptions({ character, draft, state, rulebook }) {
  if (!draft.text("amount").trim()) return null;
  const mayFall = rulebook.features.includes("wound_clock") && (character.hp ?? 0) > 0;
  return [
    state.settings.player_dice &&
      mayFall &&
      draft.field("luck_roll", t("field.luck_roll"), { placeholder: word("hint.faces", rulebook) }),
    rulebook.features.includes("unnoticed") && draft.checkbox("unnoticed", t("field.unnoticed")),
  ];
}
