/** Sharing out points and picking talents, which creation and improvement both do. */

import { h } from "../../kit/dom.mjs";
import { language, t, term, traitName } from "../../kit/i18n.mjs";
import { foldView } from "../../kit/widgets.mjs";
import { byName } from "../rolls/roll-fields.mjs";
import { aboutNote, aboutTalent } from "./traits.mjs";

/** @import { Child } from "../../kit/dom.mjs" */

/**
 * @typedef {import("../../kit/forms/form-state.mjs").FormState<ChoiceFields>} Draft
 * @typedef {Record<"stride" | `${string}.${string}`, string> & Record<"talents" | "given", string[]>} ChoiceFields
 *
 * @typedef {object} Pool Points to share out. The form keeps each trait's share as `ID.TRAIT`.
 * @property {string} id
 * @property {string} title
 * @property {number} points
 * @property {string[]} traits
 * @property {(trait: string) => number} score With every pool's share in it.
 * @property {(trait: string) => boolean} known The rest are folded away.
 * @property {number} [ceiling]
 */

const STRIDES = ["1", "5"];

/**
 * What each trait has been given, leaving out those with nothing.
 * @type {(draft: Draft, pool: string, traits: string[]) => Record<string, number>}
 */
export function sharesOf(draft, pool, traits) {
  const shares = traits.map((trait) => [trait, Number(draft.text(`${pool}.${trait}`))]);
  return Object.fromEntries(shares.filter(([, points]) => points));
}

/** @param {Record<string, number>} shares */
export const total = (shares) => Object.values(shares).reduce((sum, points) => sum + points, 0);

/**
 * How many points one press moves.
 * @param {Draft} draft
 */
export function strideView(draft) {
  const button = (/** @type {string} */ stride) =>
    h(
      "button",
      {
        "data-stride": stride,
        "aria-pressed": draft.text("stride") === stride,
        onclick: () => draft.set("stride", stride),
      },
      stride,
    );
  return h(
    "div",
    { class: "rc-stride", role: "group", "aria-label": t("creation.stride") },
    h("span", { class: "rc-hint" }, t("creation.stride")),
    h("div", { class: "rc-steps" }, STRIDES.map(button)),
  );
}

/** @type {(draft: Draft, pool: Pool, rulebook: Wire.RulebookResult) => HTMLElement} */
export function poolView(draft, pool, rulebook) {
  const { id, title, points, traits, score, known, ceiling = Infinity } = pool;
  const shares = sharesOf(draft, id, traits);
  const [left, stride] = [points - total(shares), Number(draft.text("stride"))];

  /** @param {string} trait */
  function row(trait) {
    const [name, share] = [traitName(trait, rulebook), Number(draft.text(`${id}.${trait}`))];
    /** @type {(sign: string, label: string, by: number) => HTMLElement} */
    const stepper = (sign, label, by) => {
      const onclick = () => by !== 0 && draft.set(`${id}.${trait}`, String(share + by));
      // A button that was disabled under the finger would lose the focus.
      return h("button", { "data-repeat": true, "aria-label": label, "aria-disabled": by === 0, onclick }, sign);
    };
    return h(
      "div",
      { class: ["rc-share", share > 0 && "rc-chosen"], key: trait, "data-trait": trait },
      h("span", null, name, share > 0 && h("small", null, ` +${share}`)),
      stepper("−", t("creation.lower", { name }), -Math.min(stride, share)),
      h("strong", null, score(trait)),
      stepper("+", t("creation.raise", { name }), Math.max(0, Math.min(stride, left, ceiling - score(trait)))),
    );
  }

  const sorted = rulebook.attributes.includes(traits[0]) ? traits : byName(traits, rulebook).map(([trait]) => trait);
  const [own, others] = [sorted.filter(known), sorted.filter((trait) => !known(trait))];
  const list = (/** @type {string[]} */ some) =>
    some.length > 0 && h("div", { class: "rc-trait-choices" }, some.map(row));
  return partView(id, title, t("creation.left", { count: left }), [
    list(own),
    others.length > 0 && foldView("others", t("creation.other_skills"), list(others)),
  ]);
}

/** @type {(draft: Draft, offer: Pick<Wire.TalentOffer, "options">) => string[]} */
export function pickedOf(draft, { options }) {
  return draft.ticked("talents").filter((talent) => options.includes(talent));
}

/** @type {(draft: Draft, offer: Wire.TalentOffer, rulebook: Wire.RulebookResult) => HTMLElement} */
export function talentsChooser(draft, offer, rulebook) {
  const { picks, options, given = [], limits = [] } = offer;
  const picked = pickedOf(draft, offer);
  const name = (/** @type {string} */ talent) => term("talent", talent, rulebook);
  const full = limits.filter((limit) => pickedAmong(picked, limit) >= limit.most).flatMap(({ talents }) => talents);
  // The last picks are kept for a list that one must come from.
  const owed = limits.filter((limit) => limit.least - pickedAmong(picked, limit) >= picks - picked.length);
  const open = (/** @type {string} */ talent) =>
    picked.length < picks && !full.includes(talent) && owed.every(({ talents }) => talents.includes(talent));

  /** @param {string} talent */
  function box(talent) {
    const label = [h("strong", null, name(talent)), " ", h("small", null, aboutTalent(name(talent), rulebook))];
    if (given.includes(talent)) return draft.tickBox("given", talent, label, { disabled: true, ".checked": true });
    const disabled = !picked.includes(talent) && !open(talent);
    return draft.tickBox("talents", talent, label, { disabled });
  }

  const limitView = (/** @type {Wire.TalentLimit} */ { talents, least, most }) => {
    const names = talents.map(name).join(", ");
    const text = least
      ? t("creation.at_least", { count: least, names })
      : t("creation.at_most", { count: most, names });
    return h("p", { class: "rc-notice" }, text);
  };
  const sorted = options.toSorted((one, other) => name(one).localeCompare(name(other), language()));
  return partView("talents", t("field.talents"), t("creation.left", { count: picks - picked.length }), [
    limits.map(limitView),
    h("div", { class: "rc-talent-boxes" }, [...given, ...sorted].map(box)),
    aboutNote(),
  ]);
}

/** @type {(picked: string[], limit: Wire.TalentLimit) => number} */
function pickedAmong(picked, { talents }) {
  return picked.filter((talent) => talents.includes(talent)).length;
}

/**
 * A list of choices under a heading that stays in sight, with what is left to choose.
 * @type {(key: string, title: string, left: Child, content: Child) => HTMLElement}
 */
export function partView(key, title, left, content) {
  return h(
    "div",
    { class: "rc-choosing", key, "data-choosing": key, role: "group", "aria-label": title },
    h(
      "div",
      { class: "rc-choosing-head" },
      h("span", { class: "rc-heading" }, title),
      h("div", { class: "rc-left", "aria-live": "polite" }, left),
    ),
    content,
  );
}
