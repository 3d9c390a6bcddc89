/** The attributes as they were rolled, and the professions that they open. */

import { h } from "../../kit/dom.mjs";
import { labelled, language, t, term, traitName } from "../../kit/i18n.mjs";
import { moneyText } from "../sheet/dossier.mjs";
import { throwsView } from "./dice.mjs";

/**
 * @typedef {import("./screen.mjs").Making} Making
 * @typedef {import("./screen.mjs").Screen} Screen
 */

/** @type {(making: Making) => Screen} */
export function attributesScreen({ creation, rulebook }) {
  const rolls = (creation.rolls ?? []).filter(({ of }) => rulebook.attributes.includes(of));
  return { body: throwsView(rolls, rulebook) };
}

/** @type {(making: Making) => Screen} */
export function professionScreen({ creation, offer: { professions = [] }, draft, rulebook }) {
  const name = (/** @type {string} */ id) => term("profession", id, rulebook);
  const profession = draft.text("profession");
  const barred = rulebook.professions.length - professions.length;

  /** @param {Wire.ProfessionView} each */
  function card({ id, groups: [main, ...others], talents, salary }) {
    const chosen = id === profession;
    const pay = Number(salary) ? moneyText(Number(salary), rulebook) : salary;
    return h(
      "button",
      {
        class: "rc-profession",
        key: id,
        "data-profession": id,
        "aria-pressed": chosen,
        onclick: () => draft.set("profession", id),
      },
      h("strong", null, name(id)),
      h("span", null, skillsText(main, rulebook)),
      chosen && [
        others.map((group) =>
          h("small", null, labelled(term("skill_group", group.id, rulebook), skillsText(group, rulebook))),
        ),
        h("small", null, labelled(t("field.talents"), String(talents)), " · ", labelled(t("field.salary"), pay)),
      ],
    );
  }

  const sorted = professions.toSorted((one, other) => name(one.id).localeCompare(name(other.id), language()));
  return {
    body: [
      h("div", { class: "rc-professions" }, sorted.map(card)),
      barred > 0 && h("p", { class: "rc-hint" }, t("creation.barred", { count: barred })),
    ],
    action: profession ? t("creation.become", { profession: name(profession) }) : undefined,
    chosen: profession ? { profession } : {},
    unfinished: !profession,
    command: () => ({ type: "choose_profession", user: creation.id, profession }),
  };
}

/** @type {(group: Wire.SkillGroup, rulebook: Wire.RulebookResult) => string} */
function skillsText({ skills, size }, rulebook) {
  const electives = size > skills.length ? [t("creation.electives", { count: size - skills.length })] : [];
  return [...skills.map((skill) => traitName(skill, rulebook)), ...electives].join(", ");
}
