/** The attack that is ready to go: its odds, its dice and its button, which stay in sight at the foot of the panel. */

import { h } from "../../kit/dom.mjs";
import { listText, t, term } from "../../kit/i18n.mjs";
import { formLine } from "../../kit/widgets.mjs";
import { oddsView } from "../rolls/odds.mjs";
import { damageField, diceField } from "../rolls/roll-fields.mjs";
import { isOut } from "../status/status.mjs";
import { aimOf, attackCommand, firesBullets, wielded } from "./targeting.mjs";
import { attackButton, reloadButton } from "./weapons.mjs";

/**
 * Enter in the box for the dice fires once, however long it is held.
 * @param {KeyboardEvent} event
 */
const onkeydown = (event) => event.key === "Enter" && event.repeat && event.preventDefault();

/** @param {import("./targeting.mjs").Fighter} context */
export function attackBar(context) {
  const { character, state, rulebook, draft, odds } = context;
  // The GM may overrule that, as anything else.
  if (isOut(character) && !context.gm) return null;
  const weapon = wielded(context);
  const { target, also } = aimOf(context);
  const type = weapon?.ranged ? "shoot" : "strike";
  const command = () => attackCommand(context, type, weapon);
  const outlook = type === "shoot" || target ? odds.of(`attack ${character.id} ${weapon?.id ?? ""}`, command) : null;

  const manoeuvre = !weapon && draft.text("manoeuvre");
  const verb = manoeuvre
    ? term("manoeuvre", manoeuvre)
    : firesBullets(context, weapon)
      ? term("burst", "full", rulebook)
      : t(`panel.${type}`);
  const targets = type === "shoot" ? [target, ...also] : [target];
  const whom = target ? listText(targets.map((id) => state.characters[id].name)) : t("panel.no_target");
  const label = [h("span", null, verb), h("small", null, `${weapon?.name ?? t("card.unarmed")} → ${whom}`)];
  const look = { class: "rc-primary", type: "submit", key: "attack", "data-press": "attack" };
  return h(
    "div",
    { class: "rc-attack", role: "group", "aria-label": t("fight.attack"), onkeydown },
    oddsView(outlook, rulebook),
    firesBullets(context, weapon) &&
      diceField(context, "open") &&
      h("p", { class: "rc-notes" }, t("fight.bullet_dice")),
    weapon?.ammo?.status === "empty" &&
      h(
        "div",
        { class: "rc-row" },
        reloadButton(context, weapon),
        h("p", { class: "rc-notes" }, t("panel.reloads_first")),
      ),
    formLine(
      diceField(context, "open"),
      damageField(context, weapon, "open"),
      attackButton(context, type, weapon, label, look),
    ),
  );
}
