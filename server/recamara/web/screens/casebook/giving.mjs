/** Handing a clue over while the table talks: to whoever has the talent, to some, or to all. */

import { Refusal } from "../../kit/client/refusal.mjs";
import { h } from "../../kit/dom.mjs";
import { fewEnough } from "../../kit/forms/limits.mjs";
import { t, talentName, traitName } from "../../kit/i18n.mjs";
import { tag } from "../../kit/widgets.mjs";
import { clueRollButton } from "../rolls/clue-roll.mjs";
import { isFound } from "./folders.mjs";
import { commandTool, tool } from "./parts.mjs";

/** @import { Child } from "../../kit/dom.mjs" */
/** @import { Option } from "../../kit/forms/form-state.mjs" */
/** @import { Casebook } from "./book.mjs" */

/** @type {(book: Casebook, clue: Wire.ClueView) => Child} */
export function givingView(book, clue) {
  const { draft, sender } = book;
  const choosing = draft.text("choosing") === clue.id;
  const choose = () => {
    draft.forget("receivers", "others");
    draft.set("choosing", choosing ? "" : clue.id);
  };
  const show = () => sender.run(() => ({ type: "show_clue", clue: clue.id }), shown(book));
  const plain = { class: "rc-small" };
  return [
    !clue.shared && findersView(book, clue),
    h(
      "div",
      { class: "rc-row", key: "giving" },
      clueRollButton(book, clue),
      !clue.shared && commandTool(book, t("casebook.to_all"), { type: "reveal_clue", clue: clue.id }, plain),
      tool("show_clue", t("casebook.show"), show, plain),
      tool("choose", t("casebook.to_some"), choose, { "aria-expanded": choosing }),
    ),
    choosing && choiceView(book, clue),
  ];
}

/** @type {(book: Casebook, clue: Wire.ClueView) => Child} */
function findersView(book, clue) {
  const { party, talents, rulebook } = book;
  const finders = talents.findersOf(clue.id);
  const able = party.filter(({ id }) => finders.has(id) && !clue.found_by.includes(id));
  /** @type {(key: string, label: Child, people: Wire.CharacterView[]) => HTMLElement} */
  const give = (key, label, people) => {
    const [character, ...also] = people.map(({ id }) => id);
    const look = { class: "rc-small rc-finder", key };
    return commandTool(book, label, { type: "give_clue", clue: clue.id, character, also, with_talent: true }, look);
  };
  const single = (/** @type {Wire.CharacterView} */ person) => {
    const talent = h("span", null, talentName(finders.get(person.id) ?? "", rulebook));
    return give(`to ${person.id}`, [t("casebook.give_to", { name: person.name }), " ", talent], [person]);
  };
  const needs = [
    ...(clue.talents ?? []).map((talent) => talentName(talent, rulebook)),
    clue.skill && t("casebook.roll", { trait: traitName(clue.skill, rulebook) }),
  ].filter(Boolean);
  const unreachable =
    Boolean(clue.talents?.length) && talents.rows && party.length > 0 && finders.size === 0 && !isFound(clue);
  return [
    (needs.length > 0 || unreachable) &&
      h("p", { class: "rc-needs" }, needs.join(" · "), " ", unreachable && tag(t("casebook.nobody_finds"), "warn")),
    able.length > 0 &&
      h(
        "div",
        { class: "rc-row", key: "finders" },
        able.map(single),
        able.length > 1 && give("together", t("casebook.to_finders", { count: able.length }), able),
      ),
  ];
}

/** @type {(book: Casebook, clue: Wire.ClueView) => Child} */
function choiceView(book, { id: clue }) {
  const { draft, sender, party, state, rulebook } = book;
  /** @type {Option[]} */
  const others = Object.values(state.characters)
    .filter((person) => !person.put_away && !party.includes(person))
    .map(({ id, name }) => [id, name]);
  const chosen = () => {
    const picked = [...draft.ticked("receivers"), ...draft.list("others", others)];
    if (picked.length === 0) throw new Refusal("invalid", { field: "characters", cause: "blank" });
    return fewEnough(picked, rulebook, "show_clue.characters");
  };
  /** @returns {Wire.GiveClue} */
  const gift = () => {
    const [character, ...also] = chosen();
    return { type: "give_clue", clue, character, also };
  };
  const give = () => sender.run(gift, () => draft.set("choosing", ""));
  const show = () => sender.run(() => ({ type: "show_clue", clue, characters: chosen() }), shown(book));
  return h(
    "div",
    { class: "rc-leaf rc-stack", role: "group", "aria-label": t("casebook.to_some") },
    h(
      "div",
      { class: "rc-checks" },
      party.map(({ id, name }) => draft.tickBox("receivers", id, name)),
    ),
    others.length > 0 && draft.picker("others", t("casebook.someone_else"), others),
    h(
      "div",
      { class: "rc-row" },
      tool("give_chosen", t("casebook.give"), give, { class: "rc-small rc-primary" }),
      tool("show_chosen", t("casebook.show_them"), show, { class: "rc-small" }),
    ),
  );
}

/** @param {Casebook} book */
function shown({ draft, sender }) {
  return () => {
    draft.forget("choosing");
    sender.tell(t("casebook.shown"));
  };
}
