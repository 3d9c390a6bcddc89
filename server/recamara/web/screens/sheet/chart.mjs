/** The sheet's chart of wounds: the figure, and beside it each wound with what the GM can do about it. */

import { h } from "../../kit/dom.mjs";
import { commandButton } from "../../kit/forms/acting.mjs";
import { t } from "../../kit/i18n.mjs";
import { notesView } from "../cards/cards.mjs";
import { foldView } from "../rolls/roll-fields.mjs";
import { bodyFigure } from "../status/body.mjs";
import { SEVERITY_TONES, woundName, woundNotes } from "../status/wound-words.mjs";

/** @typedef {import("../../panel/panel.mjs").PanelContext} PanelContext */

/** @param {PanelContext} context */
export function woundChart(context) {
  const { character, rulebook } = context;
  const { located = [], wound_points = 0 } = character.wounds ?? {};
  if (located.length === 0 && wound_points === 0) return null;
  const tallies = t("body.tallies", { blows: (character.max_hp ?? 0) - (character.hp ?? 0), wounds: wound_points });
  if (located.length === 0) return h("p", { class: "rc-notes", key: "tallies" }, tallies);
  const list = h(
    "ol",
    { class: "rc-wounds" },
    located.map((wound) => woundView(context, wound)),
  );
  const chart = h("div", { class: "rc-wound-chart" }, bodyFigure(located, rulebook, "large"), list);
  return foldView("body", tallies, chart, { open: true });
}

/**
 * @param {PanelContext} context
 * @param {Wire.LocatedWoundView} wound
 */
function woundView(context, wound) {
  const { rulebook, gm, host } = context;
  const [name, tone] = [woundName(wound, rulebook), SEVERITY_TONES[wound.severity]];
  /** @type {(key: "stanch" | "remove", label: string, look: object) => HTMLElement} */
  const button = (key, label, look) => {
    const read = () => ({ wound: wound.id, remove: key === "remove" });
    return commandButton(context, "treat_wound", label, read, { key, "data-treat": key, ...look });
  };
  const remove = t("common.remove", { text: name });
  return h(
    "li",
    { class: ["rc-wound", tone && `rc-${tone}`], key: wound.id },
    h(
      "div",
      { class: "rc-wound-name" },
      h("strong", null, name),
      gm &&
        !host.readOnly && [
          Boolean(wound.bleeds_every) && button("stanch", t("body.stanch"), { class: "rc-small" }),
          button("remove", "×", { class: "rc-quiet rc-small", "aria-label": remove, title: remove }),
        ],
    ),
    notesView([t("body.points", { count: wound.points }), ...woundNotes(wound, rulebook)]),
  );
}
