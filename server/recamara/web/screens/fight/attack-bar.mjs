/** The attack that is ready to go: its odds, its dice and its button, which stay in sight at the foot of the panel. */

import { h } from "../../kit/dom.mjs";
import { commandButton } from "../../kit/forms/acting.mjs";
import { t, term } from "../../kit/i18n.mjs";
import { formLine } from "../../kit/widgets.mjs";
import { oddsView } from "../rolls/odds.mjs";
import { damageField, diceField } from "../rolls/roll-fields.mjs";
import { aimOf, firesBullets, ONE_ATTACK, readShot, readStrike, wielded } from "./targeting.mjs";
import { reloadButton } from "./weapons.mjs";

/**
 * Enter in the box for the dice fires once, however long it is held.
 * @param {KeyboardEvent} event
 */
const onkeydown = (event) => event.key === "Enter" && event.repeat && event.preventDefault();

/** @param {import("./targeting.mjs").Fighter} context */
export function attackBar(context) {
  const { character, state, rulebook, draft, odds } = context;
  const weapon = wielded(context);
  const { target } = aimOf(context);
  const type = weapon?.ranged ? "shoot" : "strike";
  const read = () => (weapon?.ranged ? readShot(context, weapon) : readStrike(context, weapon));
  const command = () => /** @type {Wire.Shoot | Wire.Strike} */ ({ type, character: character.id, ...read() });
  const outlook = type === "shoot" || target ? odds.of(`attack ${character.id} ${weapon?.id ?? ""}`, command) : null;

  const manoeuvre = !weapon && draft.text("manoeuvre");
  const verb = manoeuvre
    ? term("manoeuvre", manoeuvre)
    : firesBullets(context, weapon)
      ? term("burst", "full", rulebook)
      : t(`panel.${type}`);
  const whom = target ? state.characters[target].name : t("panel.no_target");
  const label = [h("span", null, verb), h("small", null, `${weapon?.name ?? t("card.unarmed")} → ${whom}`)];
  const look = { class: "rc-primary", type: "submit", key: "attack", "data-press": "attack", forget: ONE_ATTACK };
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
      commandButton(context, type, label, read, look),
    ),
  );
}
