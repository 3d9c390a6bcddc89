/** Improvement: the GM's form for granting it, and the player's for spending it. */

import { h } from "../../kit/dom.mjs";
import { mountForm } from "../../kit/forms/form.mjs";
import { bounds, fewEnough } from "../../kit/forms/limits.mjs";
import { labelled, t } from "../../kit/i18n.mjs";
import { pickedOf, poolView, sharesOf, strideView, talentsChooser } from "./choosers.mjs";
import { training } from "./traits.mjs";

/** @import { Client } from "../../kit/client/client.mjs" */
/** @import { Draft } from "./choosers.mjs" */

/**
 * @typedef {{state: Wire.StateView, rulebook: Wire.RulebookResult}} Table
 * @typedef {{character: string, onclose: (sent: boolean) => unknown}} Options
 */

const REWARDS = /** @type {const} */ (["skill_points", "attribute_points", "talents"]);
const GRANTED = /** @type {const} */ (["levels", "experience", ...REWARDS]);

/**
 * What is waiting to be spent, if anything is.
 * @param {Wire.CharacterView} character
 * @param {() => void} onclick
 */
export function rewardsNotice({ rewards }, onclick) {
  if (!rewards) return null;
  const held = REWARDS.filter((kind) => rewards[kind]).map((kind) => labelled(t(`field.${kind}`), `${rewards[kind]}`));
  return h(
    "div",
    { class: "rc-notice rc-closable rc-good", key: "rewards" },
    h("p", null, held.join(" · ")),
    h("button", { class: "rc-primary", "data-do": "improve", onclick }, t("improvement.spend")),
  );
}

/** @type {(root: Element, client: Client, options: Options) => import("../../kit/forms/form.mjs").Mounted} */
export function mountGrant(root, client, { character, onclose }) {
  const table = /** @type {Table} */ (client);
  const candidates = () =>
    Object.values(table.state.characters).filter(
      ({ id, owners, condition }) => id === character || (owners.length > 0 && condition !== "dead"),
    );

  /** @param {import("../../kit/forms/form-state.mjs").FormState<Omit<Wire.GrantImprovement, "type">>} draft */
  function send(draft) {
    const ticked = draft.ticked("characters").filter((id) => id in table.state.characters);
    const characters = fewEnough(ticked, table.rulebook, "grant_improvement.characters");
    if (characters.length === 0) draft.refuse("characters", "none_picked");
    const amounts = GRANTED.map((field) => [
      field,
      draft.whole(field, bounds(table.rulebook, `grant_improvement.${field}`)) ?? 0,
    ]);
    return client.send({ type: "grant_improvement", characters, ...Object.fromEntries(amounts) });
  }

  return mountForm(root, client, {
    initial: { characters: [character] },
    body: (draft) => [
      draft.group(
        "characters",
        t("improvement.for"),
        h(
          "div",
          { class: "rc-boxes" },
          candidates().map(({ id, name }) => draft.tickBox("characters", id, name)),
        ),
      ),
      h(
        "div",
        { class: "rc-fields" },
        GRANTED.map((field) => draft.numberField(field, t(`field.${field}`), { placeholder: "+0", inputmode: null })),
      ),
      h("p", { class: "rc-hint" }, t("improvement.hint")),
    ],
    send,
    action: t("improvement.grant_action"),
    onclose,
  });
}

/** @type {(root: Element, client: Client, options: Options) => import("../../kit/forms/form.mjs").Mounted} */
export function mountImprove(root, client, { character, onclose }) {
  const table = /** @type {Table} */ (client);
  let sheet = table.state.characters[character];

  function traitsOf() {
    const { trained, untrained } = training(sheet.skills ?? {}, table.rulebook);
    return { skills: [...trained, ...untrained], attributes: table.rulebook.attributes };
  }

  /** @param {Draft} draft */
  function body(draft) {
    sheet = table.state.characters[character] ?? sheet;
    const { skill_points = 0, attribute_points = 0, talents = 0, options = [] } = sheet.rewards ?? {};
    /** @type {(id: "skills" | "attributes", points: number) => import("../../kit/dom.mjs").Child} */
    const pool = (id, points) => {
      const base = (/** @type {string} */ trait) => sheet[id]?.[trait] ?? 0;
      const score = (/** @type {string} */ trait) => base(trait) + Number(draft.text(`${id}.${trait}`));
      const known = (/** @type {string} */ trait) => id === "attributes" || base(trait) > 0;
      const title = t(`field.${id}`);
      return points > 0 && poolView(draft, { id, title, points, traits: traitsOf()[id], score, known }, table.rulebook);
    };
    return [
      h("p", { class: "rc-question" }, t("improvement.title", { name: sheet.name })),
      skill_points + attribute_points > 0 && strideView(draft),
      pool("attributes", attribute_points),
      pool("skills", skill_points),
      talents > 0 && talentsChooser(draft, { picks: talents, options }, table.rulebook),
      h("p", { class: "rc-hint", key: "rest" }, t("improvement.rest")),
    ];
  }

  /** @param {Draft} draft */
  function send(draft) {
    return client.send({
      type: "improve",
      character,
      skills: sharesOf(draft, "skills", traitsOf().skills),
      attributes: sharesOf(draft, "attributes", traitsOf().attributes),
      talents: pickedOf(draft, { options: sheet.rewards?.options ?? [] }),
    });
  }

  return mountForm(root, client, { initial: { stride: "1" }, body, send, action: t("improvement.spend"), onclose });
}
