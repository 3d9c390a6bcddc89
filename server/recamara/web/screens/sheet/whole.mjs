/** A whole sheet as one page to read or print. It never has the GM's notes, nor wounds or ammunition. */

import { h } from "../../kit/dom.mjs";
import { t } from "../../kit/i18n.mjs";
import { portraitView } from "../../kit/pictures/views.mjs";
import { byName } from "../rolls/roll-fields.mjs";
import { personSections, professionLine } from "./dossier.mjs";
import { weaponsTable } from "./dossier-weapons.mjs";
import { figuresView } from "./figures.mjs";
import { sectionOf } from "./parts.mjs";
import { attributesView, talentsView, training, traitView } from "./traits.mjs";

/**
 * @param {import("./parts.mjs").Subject} subject
 * @param {Wire.RulebookResult} rulebook
 */
export function wholeSheet(subject, rulebook) {
  const { name, portrait, max_hp, attributes = {}, skills = {}, talents = [], weapons = [] } = subject;
  /** @type {(kind: string, traits: string[], scores: Record<string, number>) => import("../../kit/dom.mjs").Child} */
  const list = (kind, traits, scores) =>
    traits.length > 0 &&
    h(
      "div",
      { class: kind },
      traits.map((trait) => traitView(trait, scores[trait], rulebook)),
    );
  const trained = byName(training(skills, rulebook).trained, rulebook).map(([id]) => id);
  return h(
    "div",
    { class: "rc-dossier rc-stack" },
    h(
      "div",
      { class: "rc-letterhead" },
      h("div", { class: "rc-clipped" }, portraitView(portrait, "large")),
      h("div", null, h("div", { class: "rc-name" }, name), professionLine(subject, rulebook)),
      h("div", { class: "rc-stamp" }, h("span", null, t("field.max_hp")), h("strong", null, max_hp)),
    ),
    attributesView(subject, rulebook, (row) => list("rc-attributes", row, attributes)),
    figuresView(subject, rulebook),
    sectionOf("skills", t("field.skills"), [list("rc-skills", trained, skills)]),
    sectionOf("talents", t("field.talents"), [talentsView(talents, rulebook)]),
    sectionOf("weapons", t("field.weapons"), [weaponsTable(weapons, rulebook)]),
    personSections(subject, rulebook),
  );
}
