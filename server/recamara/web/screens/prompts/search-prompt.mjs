/** The GM's side of a search: the prepared clues that it could turn up, and room to make one up. */

import { required } from "../../kit/client/refusal.mjs";
import { h } from "../../kit/dom.mjs";
import { fewEnough, textLimit } from "../../kit/forms/limits.mjs";
import { listText, t, talentName, traitName } from "../../kit/i18n.mjs";
import { foldView, tag } from "../../kit/widgets.mjs";
import { clueName } from "../casebook/folders.mjs";
import { gmNotesView } from "../casebook/parts.mjs";
import { clueText } from "../casebook/prose.mjs";
import { traitOptions } from "../rolls/roll-fields.mjs";

/** @import { PromptForm } from "./prompt-view.mjs" */

/**
 * The leads that come ticked: what the searcher's talents find here, though what a witness knows has to be asked for.
 * @type {(prompt: Wire.PromptView, state: Wire.StateView) => string[] | undefined}
 */
export function sureLeads({ leads }, { clues }) {
  const sure = leads?.filter(
    ({ clue, here, talent, named }) => here && talent && (named || !clues[clue]?.known_by?.length),
  );
  return sure?.map(({ clue }) => clue);
}

/** @param {PromptForm} form */
export function searchView(form) {
  const leads = form.prompt.leads ?? [];
  // A search seldom names the place word for word, so with no match every clue is in the running.
  const likely =
    form.state.scene || leads.some((lead) => lead.here) || leads.length > 3 ? leads.filter((lead) => lead.here) : leads;
  const others = leads.filter((lead) => !likely.includes(lead));
  const ticked = form.draft.ticked("clues").filter((id) => leads.some(({ clue }) => clue === id));
  const giveTicked = () => ({ clues: fewEnough(ticked, form.rulebook, "answer.clues") });
  return [
    likely.map((lead) => leadView(form, lead, ticked.length > 1)),
    others.length > 0 &&
      foldView(
        "leads",
        t("prompt.other_leads", { count: others.length }),
        others.map((lead) => leadView(form, lead, ticked.length > 1)),
      ),
    foldView("improvise", t("prompt.improvise"), improviseView(form), {
      open: form.state.scene ? likely.length === 0 : leads.length === 0,
    }),
    h(
      "div",
      { class: "rc-row rc-choices rc-verdicts" },
      ticked.length > 1 && button(form, "give", t("prompt.give_ticked", { count: ticked.length }), giveTicked, true),
      button(form, "nothing", t("option.nothing"), () => ({})),
    ),
  ];
}

/**
 * @param {PromptForm} form
 * @param {Wire.Lead} lead
 * @param {boolean} together Several are ticked, so the main button is the one that gives them all.
 */
function leadView(form, { clue: id, here, talent }, together) {
  const clue = form.state.clues[id];
  if (!clue) return null;
  const { skill } = clue;
  const trait = skill && traitName(skill, form.rulebook);
  const several = (form.prompt.leads ?? []).length > 1;
  const atTheScene = here && Boolean(form.state.scene);
  const knowers = (clue.known_by ?? []).map((each) => form.state.characters[each]?.name ?? "");
  const heading = h(
    "strong",
    null,
    [!atTheScene && clue.place, clue.title].filter(Boolean).join(": ") || (several && clueName(clue)),
  );
  return h(
    "div",
    { class: "rc-clue", key: id, "data-clue": id },
    h(
      "div",
      { class: "rc-row" },
      several ? form.draft.tickBox("clues", id, heading) : heading,
      here && !atTheScene && tag(t("prompt.here")),
      knowers.length > 0 && tag(`${t("casebook.known_by", { count: knowers.length })} ${listText(knowers)}`),
      talent && tag(t("prompt.no_roll", { talent: talentName(talent, form.rulebook) }), "good"),
    ),
    clueText(form.state, clue),
    gmNotesView(form.state.clue_pages?.[id]?.notes),
    h(
      "div",
      { class: "rc-row rc-choices" },
      button(form, "give", t("option.give"), () => ({ clue: id }), Boolean(talent) && !together),
      skill && button(form, "check", t("prompt.check_with", { trait }), () => ({ clue: id })),
    ),
    !skill && checkView(form, `trait_${id}`, id),
  );
}

/** @param {PromptForm} form */
function improviseView(form) {
  const { draft, state } = form;
  const place = state.places?.[state.scene ?? ""]?.title;
  const hint = place && t("scene.read_under", { place });
  return [
    draft.field("title", t("field.title"), { hint, ...textLimit(form.rulebook, "answer.title") }),
    draft.field("text", t("prompt.new_clue"), { rows: 2, ...textLimit(form.rulebook, "answer.text") }),
    button(form, "give", t("option.give"), () => ({
      title: draft.text("title"),
      text: required(draft.text("text"), "text"),
    })),
    checkView(form, "trait"),
  ];
}

/**
 * A check of whatever trait the GM picks.
 * @param {PromptForm} form
 * @param {"trait" | `trait_${string}`} field
 * @param {string} [clue]
 */
function checkView(form, field, clue) {
  const { draft, prompt, state, rulebook } = form;
  const character = state.characters[prompt.character];
  return h(
    "div",
    { class: "rc-line" },
    draft.select(field, t("field.trait"), [
      ["", t("prompt.choose_trait")],
      ...(character ? traitOptions(character, rulebook) : []),
    ]),
    button(form, "check", t("option.check"), () => ({ clue, trait: required(draft.text(field), "trait") })),
  );
}

/** @type {(form: PromptForm, choice: string, label: string, read: () => Partial<Wire.Answer>, primary?: boolean) => HTMLElement} */
function button({ prompt, send }, choice, label, read, primary) {
  const onclick = () => send(() => ({ type: "answer", prompt: prompt.id, choice, ...read() }));
  return h("button", { class: [primary && "rc-primary"], key: choice, "data-choice": choice, onclick }, label);
}
