/** What is inside a prompt's card. */

import { Refusal } from "../../kit/client/refusal.mjs";
import { h } from "../../kit/dom.mjs";
import { parseFaces } from "../../kit/forms/numbers.mjs";
import { has, listText, refusalText, t, term, traitName } from "../../kit/i18n.mjs";
import { faceView } from "../../kit/pictures/views.mjs";
import { foldView } from "../../kit/widgets.mjs";
import { notesView, sentenceView } from "../cards/cards.mjs";
import { blowNotes } from "../cards/narration.mjs";
import { chanceView, oddsView } from "../rolls/odds.mjs";
import {
  activeRollFields,
  diceField,
  modifierField,
  readRoll,
  traitOptions,
  untrainedField,
} from "../rolls/roll-fields.mjs";
import { searchView } from "./search-prompt.mjs";

/**
 * @typedef {import("../rolls/roll-fields.mjs").RollFields & {clues: string[]} & Record<`hit_${string}`, boolean>
 *   & Record<"title" | "text" | "trait" | `${"trait" | "damage"}_${string}`, string>} AnswerFields
 *
 * @typedef {import("../../kit/forms/acting.mjs").Form<AnswerFields> & {
 *   prompt: Wire.PromptView,
 *   odds: import("../rolls/odds.mjs").OddsWatch,
 *   send: (build: () => Wire.AnyCommand) => unknown,
 * }} PromptForm
 */

const ROLLING = new Set(["roll", "dodge", "parry", "finish"]);

/** @param {PromptForm} form */
export function promptView(form) {
  const { prompt, state, rulebook, gm, send } = form;
  const { id, kind, character, source, trait, visibility = "public", peril, candidates = [], text } = prompt;
  const params = {
    character: nameOf(character, state),
    source: nameOf(source, state),
    trait: traitName(trait ?? "", rulebook),
  };
  const title = `prompt.title.${kind}`;
  const dismiss = () => send(() => ({ type: "cancel_prompt", prompt: id }));
  return [
    h(
      "div",
      { class: "rc-prompt-kind" },
      h("span", { class: "rc-heading" }, term("prompt_kind", kind)),
      // Dismissing a question of life or death would spare the character, which has a plainer button.
      gm &&
        !prompt.options.includes("spared") &&
        h("button", { class: "rc-quiet rc-small", "data-do": "cancel_prompt", onclick: dismiss }, t("prompt.dismiss")),
    ),
    h(
      "div",
      { class: "rc-words" },
      faceView(source ?? character),
      h("div", { class: "rc-prompt-title" }, has(title) ? sentenceView(title, params) : params.character),
      notesView([
        ...(kind === "defence" ? blowNotes(prompt, source) : [prompt.weapon_name]),
        visibility !== "public" && term("visibility", visibility),
        kind === "death" && peril && term("peril", peril),
        kind === "group" && t("prompt.waiting_for", { names: listText(candidates.map((each) => nameOf(each, state))) }),
      ]),
      text && h("div", { class: "rc-quote" }, text),
    ),
    answersView(form),
  ];
}

/** @param {PromptForm} form */
function answersView(form) {
  const { kind, options } = form.prompt;
  if (options.length === 0) return kind !== "group" && h("p", { class: "rc-aside" }, t("prompt.waiting_for_gm"));
  if (kind === "search") return searchView(form);
  if (options.includes("hit")) return victimsView(form);
  if (options.some((choice) => ROLLING.has(choice))) return rollingView(form);
  return h(
    "div",
    { class: "rc-row rc-choices" },
    options.map((choice) => choiceButton(form, choice)),
  );
}

/**
 * @param {PromptForm} form
 * @param {string} choice
 */
function choiceButton({ prompt, send }, choice, label = term("option", choice)) {
  const onclick = () => send(() => ({ type: "answer", prompt: prompt.id, choice }));
  return h("button", { class: [choice === "dies" && "rc-danger"], key: choice, "data-choice": choice, onclick }, label);
}

/** @param {PromptForm} form */
function rollingView(form) {
  const { prompt, state, rulebook, draft, odds, send } = form;
  const character = state.characters[prompt.character];
  const blind = prompt.visibility === "blind";
  const rolling = prompt.options.filter((choice) => ROLLING.has(choice));

  /** @type {(choice: string) => Wire.Answer} */
  const answer = (choice) => ({
    type: "answer",
    prompt: prompt.id,
    choice,
    trait: draft.text("trait") || undefined,
    ...readRoll(form, blind),
  });
  const outlook = (/** @type {string} */ choice) =>
    odds.of(choice, () => answer(choice), [prompt, character, state.settings]);
  /** @type {Map<string, Refusal>} The choices whose skill is not on the sheet. Another can be picked in the fold. */
  const lacking = new Map();
  for (const choice of rolling) {
    const refusal = outlook(choice);
    if (refusal instanceof Refusal && refusal.code === "unknown_trait") lacking.set(choice, refusal);
  }
  const button = (/** @type {string} */ choice) => {
    if (!ROLLING.has(choice)) return choiceButton(form, choice);
    const onclick = () => send(() => answer(choice));
    return h(
      "button",
      { class: "rc-primary", key: choice, "data-choice": choice, disabled: lacking.has(choice), onclick },
      term("option", choice),
      rolling.length > 1 && chanceView(outlook(choice)),
    );
  };
  const onkeydown = (/** @type {KeyboardEvent} */ event) => {
    if (event.key !== "Enter" || rolling.length > 1 || !draft.text("roll").trim()) return;
    event.preventDefault();
    send(() => answer(rolling[0]));
  };
  const typedDice = diceField(form, "open", blind);
  const ownWay = character && (prompt.kind === "defence" || prompt.kind === "oppose");
  const more = h(
    "div",
    { class: "rc-pairs" },
    ownWay &&
      draft.select("trait", t("field.trait"), [["", t("common.automatic")], ...traitOptions(character, rulebook)]),
    modifierField(form),
    !["deadline", "group", "luck"].includes(prompt.kind) && untrainedField(form),
    diceField(form, "folded", blind),
  );
  return [
    rolling.length === 1 && oddsView(outlook(rolling[0]), rulebook),
    typedDice && h("div", { key: "dice", onkeydown }, typedDice),
    h("div", { class: "rc-row rc-choices" }, prompt.options.map(button)),
    rolling.length > 1 && notesView([...lacking.values()].map((refusal) => refusalText(refusal, form))),
    foldView(
      "answer",
      t("prompt.more"),
      [more, rolling.length > 1 && rolling.map((choice) => oddsView(outlook(choice), rulebook))],
      {
        active: [draft.text("trait") && traitName(draft.text("trait"), rulebook), ...activeRollFields(form)],
      },
    ),
  ];
}

/** @param {PromptForm} form */
function victimsView(form) {
  const { prompt, state, draft, send } = form;
  const candidates = prompt.candidates ?? [];
  const alone = candidates.length === 1;
  const targets = candidates.filter((id) => draft.flag(`hit_${id}`, alone));
  const damageRolls = () =>
    Object.fromEntries(
      targets
        .map((id) => [id, parseFaces(draft.text(`damage_${id}`), null, "damage_rolls")])
        .filter(([, faces]) => faces),
    );
  const onclick = () =>
    send(() => ({ type: "answer", prompt: prompt.id, choice: "hit", targets, damage_rolls: damageRolls() }));
  return [
    h(
      "div",
      { class: "rc-checks" },
      candidates.map((id) => draft.checkbox(`hit_${id}`, nameOf(id, state), alone)),
    ),
    state.settings.player_dice &&
      targets.map((id) => draft.field(`damage_${id}`, t("prompt.damage_dice", { name: nameOf(id, state) }))),
    h(
      "div",
      { class: "rc-row rc-choices" },
      h(
        "button",
        { class: "rc-primary", "data-choice": "hit", disabled: targets.length === 0, onclick },
        t("option.hit"),
      ),
      choiceButton(form, "none", t("option.nobody")),
    ),
  ];
}

/** @type {(id: string | null | undefined, state: Wire.StateView) => string} */
function nameOf(id, state) {
  return state.characters[id ?? ""]?.name ?? t("common.someone");
}
