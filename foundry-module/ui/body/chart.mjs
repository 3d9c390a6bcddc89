/** The sheet's chart of wounds: the figure, and beside it each wound with what the GM can do about it. */

import { h } from "../dom.mjs";
import { t } from "../i18n.mjs";
import { commandButton, section } from "../panel/parts.mjs";
import { bodyFigure } from "./figure.mjs";
import { SEVERITY_TONES, woundName, woundNotes } from "./wound-words.mjs";

/** @typedef {import("../panel/panel.mjs").PanelContext} PanelContext */

/** @param {PanelContext} context */
export function woundChart(context) {
  const { character, rulebook } = context;
  const wounds = character.wounds?.located ?? [];
  const points = character.wounds?.wound_points ?? 0;
  if (wounds.length === 0 && points === 0) return null;
  const tallies = t("body.tallies", { blows: (character.max_hp ?? 0) - (character.hp ?? 0), wounds: points });
  const list = h(
    "ol",
    { class: "rc-wounds" },
    wounds.map((wound) => woundView(context, wound)),
  );
  return section(
    t("body.title"),
    h("p", { class: "rc-notes" }, tallies),
    wounds.length > 0 && h("div", { class: "rc-wound-chart" }, bodyFigure(wounds, rulebook, "large"), list),
  );
}

/**
 * @param {PanelContext} context
 * @param {Wire.LocatedWoundView} wound
 */
function woundView(context, wound) {
  const { rulebook, gm, host } = context;
  const tone = SEVERITY_TONES[wound.severity];
  /** @type {(key: "stanch" | "remove") => HTMLElement} */
  const button = (key) =>
    commandButton(context, "treat_wound", t(`body.${key}`), () => ({ wound: wound.id, remove: key === "remove" }), {
      class: "rc-small",
      key,
      "data-treat": key,
    });
  return h(
    "li",
    { class: ["rc-wound", tone && `rc-${tone}`], key: wound.id },
    h(
      "div",
      null,
      h("strong", null, woundName(wound, rulebook)),
      " ",
      h("span", { class: "rc-muted" }, t("body.points", { count: wound.points })),
    ),
    woundNotes(wound, rulebook).map((note) => h("div", { class: "rc-notes" }, note)),
    gm &&
      !host.readOnly &&
      h("div", { class: "rc-row" }, Boolean(wound.bleeds_every) && button("stanch"), button("remove")),
  );
}
