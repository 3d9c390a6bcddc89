/** Days of rest, with who would die meanwhile shown first. */

import { Refusal } from "../../kit/client/refusal.mjs";
import { activeCast } from "../../kit/client/state.mjs";
import { h } from "../../kit/dom.mjs";
import { mountForm } from "../../kit/forms/form.mjs";
import { bounds, fewEnough, textLimit } from "../../kit/forms/limits.mjs";
import { listText, percent, t, term } from "../../kit/i18n.mjs";

/** @typedef {import("../../kit/forms/form-state.mjs").FormState} FormState */

/** @type {import("./clock.mjs").Page} */
export function mountRest(root, client, onclose) {
  /** @type {{key: string, state: Wire.StateView, answer: Promise<unknown>, atRisk?: Wire.AtRisk[]} | null} */
  let preview = null;

  /** @param {FormState} draft */
  const daysOf = (draft) => draft.whole("days", bounds(client.rulebook, "rest.days")) ?? draft.refuse("days", "blank");

  /**
   * A formula that cannot be read yet heals nothing.
   * @param {Omit<Wire.PreviewRest, "type">} query
   */
  const ask = (query) =>
    client.ask({ type: "preview_rest", ...query }).catch((error) => {
      if (error.field !== "healing") throw error;
      return client.ask({ type: "preview_rest", days: query.days });
    });

  /** @param {FormState} draft */
  function previewOf(draft) {
    const characters = fewEnough(draft.ticked("characters"), client.rulebook, "rest.characters");
    const query = { days: daysOf(draft), characters, healing: draft.text("healing").trim() || undefined };
    const key = JSON.stringify(query);
    if (preview?.key === key && preview.state === client.state) return preview;
    /** @type {NonNullable<typeof preview>} */
    const asked = { key, state: client.state, answer: ask(query) };
    const show = (/** @type {any} */ { at_risk }) => {
      asked.atRisk = at_risk;
      form.redraw();
    };
    // A failure is shown when the form is sent, which waits for the same answer.
    asked.answer.then(show, () => null);
    preview = asked;
    return asked;
  }

  /** @param {FormState} draft */
  function risksView(draft) {
    try {
      const { atRisk } = previewOf(draft);
      if (!atRisk?.length) return atRisk && h("p", { class: "rc-notice rc-good", role: "status" }, t("rest.safe"));
      return h("ul", { class: "rc-notice rc-bad rc-rest-risks", "aria-live": "polite" }, atRisk.map(riskView));
    } catch (error) {
      if (error instanceof Refusal) return null;
      throw error;
    }
  }

  /** @param {Wire.AtRisk} risk */
  function riskView({ character, peril, chance }) {
    const facts = {
      name: client.state.characters[character]?.name,
      peril: term("peril", peril),
      chance: percent(chance),
    };
    return h("li", { "data-character": character }, t(chance === 1 ? "rest.dies" : "rest.may_die", facts));
  }

  /**
   * The guns that those who rest know to be empty.
   * @param {FormState} draft
   */
  function emptyGuns(draft) {
    return activeCast(client.state)
      .filter(({ id }) => draft.ticked("characters").includes(id))
      .flatMap(({ name, weapons = [] }) =>
        weapons
          .filter(({ ammo, dropped }) => !dropped && (ammo?.status === "empty" || ammo?.status === "out"))
          .map((weapon) => t("rest.gun", { weapon: weapon.name, name })),
      );
  }

  /** @param {FormState} draft */
  function body(draft) {
    const living = activeCast(client.state).filter(({ condition }) => condition !== "dead");
    const offered = living.filter(({ owners, hp = 0, max_hp = 0 }) => owners.length > 0 || hp < max_hp);
    draft.initial.characters = living.filter(({ owners }) => owners.length > 0).map(({ id }) => id);
    const guns = emptyGuns(draft);
    const box = (/** @type {Wire.CharacterView} */ { id, name, hp, max_hp }) =>
      draft.tickBox("characters", id, [name, h("span", { class: "rc-hint" }, ` ${hp}/${max_hp}`)]);
    return [
      h(
        "div",
        { class: "rc-fields" },
        draft.numberField("days", t("field.days")),
        draft.field("healing", t("rest.healing"), {
          placeholder: "1d4",
          ...textLimit(client.rulebook, "rest.healing"),
        }),
      ),
      h("p", { class: "rc-hint" }, t("rest.hint")),
      draft.group("characters", t("rest.who"), h("div", { class: "rc-boxes" }, offered.map(box))),
      guns.length > 0 && draft.checkbox("reload", t("rest.reload", { guns: listText(guns) })),
      risksView(draft),
    ];
  }

  /** @type {import("../../kit/forms/form.mjs").Send} */
  async function send(draft, remedy) {
    const characters = fewEnough(draft.ticked("characters"), client.rulebook, "rest.characters");
    if (characters.length === 0) draft.refuse("characters", "none_picked");
    const [days, healing] = [daysOf(draft), draft.required("healing")];
    const { atRisk: seen, answer } = previewOf(draft);
    await answer.catch((error) => {
      preview = null;
      throw error;
    });
    // Someone who was quicker than the answer has not been shown it yet.
    if (!seen && previewOf(draft).atRisk?.length !== 0) throw new Refusal("lives_at_risk");
    const reload = draft.flag("reload") && emptyGuns(draft).length > 0;
    return client.send({ type: "rest", characters, days, healing, reload, ...remedy });
  }

  const form = mountForm(root, client, {
    initial: { days: 1, reload: true },
    body,
    send,
    action: t("rest.action"),
    onclose,
  });
  return form;
}
