/** One line of the cast: who, how hurt, and the truth about each gun. */

import { h, lazy } from "../../kit/dom.mjs";
import { personHandle } from "../../kit/dragging.mjs";
import { t, term } from "../../kit/i18n.mjs";
import { takingPortrait } from "../../kit/pictures/picker.mjs";
import { portraitView } from "../../kit/pictures/views.mjs";
import { tag } from "../../kit/widgets.mjs";
import { maySituate, mountSituation, situationButton } from "../../screens/fight/situation.mjs";
import { targetButton } from "../../screens/fight/targets.mjs";
import { actionsLeft, ammoTags, hpBar, pips, situationTags, statusTags } from "../../screens/status/status.mjs";
import { showView } from "../shell/dialogs.mjs";
import { notifyRefusal } from "../shell/toasts.mjs";
import { waitingOn } from "../shell/waiting.mjs";
import { say } from "../shell/words.mjs";

/** @import { Connection } from "../shell/connection.mjs" */

/**
 * What the GM must not miss. Each is read from the state as the server sends it.
 * @param {Wire.WeaponView} weapon
 */
const isDryUnnoticed = ({ ammo }) => ammo?.status === "ready" && !!ammo.counter?.dry;

/** @param {Wire.WeaponView} weapon */
const isOnLastMagazine = ({ ammo }) => ammo?.status !== "out" && !!(ammo?.announced || ammo?.counter?.last_magazine);

/** @param {Wire.WoundsView} wounds */
const isInPeril = ({ needs_first_aid, luck_check_at, located = [] }) =>
  !!(needs_first_aid || luck_check_at) || located.some(({ bleeds_every }) => bleeds_every);

/** @type {Record<string, (character: Wire.CharacterView) => boolean>} */
export const ALARMS = {
  dry: ({ weapons = [] }) => weapons.some(isDryUnnoticed),
  last: ({ weapons = [] }) => weapons.some(isOnLastMagazine),
  peril: ({ condition, wounds }) => condition !== "dead" && !!wounds && isInPeril(wounds),
  unnoticed: ({ condition, wounds }) => condition !== "dead" && typeof wounds?.true_hp === "number",
};

/**
 * @param {Connection} connection
 * @param {Wire.CharacterView} character
 * @param {import("./cast.mjs").Hand} hand
 * @param {boolean} inHand
 * @param {import("../../screens/fight/targets.mjs").Target} [target] If the character in hand can attack this one.
 */
export function characterRow(connection, character, hand, inHand, target) {
  const { id, name, condition, weapons = [], actions_left } = character;
  const { encounter, prompts } = connection.state;
  const current = encounter?.current === id;
  const place = (encounter?.order.indexOf(id) ?? -1) + 1;
  const guns = weapons.filter(({ ammo }) => ammo);
  const tags = h(
    "div",
    { class: "tags" },
    current && actions_left && actionsLeft(actions_left),
    situationTags(character, connection.rulebook),
    statusTags(character, connection),
    Object.values(prompts)
      .filter((prompt) => prompt.character === id)
      .slice(0, 2)
      .map((prompt) => tag(`${term("prompt_kind", prompt.kind)}: ${waitingOn(connection, prompt)}`, "secret")),
  );
  const row = h("li", {
    class: ["character", current && "current", condition === "dead" && "dead", guns.some(isDryUnnoticed) && "dry"],
    key: id,
    "data-character": id,
    "aria-current": current ? "step" : null,
  });
  return lazy(
    row,
    [character, place, inHand, JSON.stringify(target), tags.textContent, connection.presence, connection.client.status],
    () => [
      h("span", { class: "place" }, place > 0 && place),
      portraitView(
        character.portrait,
        "medium",
        takingPortrait(character, (work) => work().catch(notifyRefusal)),
      ),
      h(
        "div",
        { class: "who", ...(connection.isGm && personHandle(id)) },
        connection.plays(character)
          ? h("button", { class: "name", "aria-pressed": inHand, onclick: () => hand.select(id) }, name)
          : h("span", { class: "name" }, name),
        connection.isGm && character.owners.slice(0, 2).map((user) => owner(connection, user)),
      ),
      hpBar(character, connection.rulebook),
      h(
        "ul",
        { class: "guns" },
        guns.map((weapon) => gun(connection, weapon, () => hand.showGun(id, weapon))),
      ),
      tags,
      h("div", { class: "aim" }, shield(connection, character), target && targetButton(target, hand.aimAt)),
    ],
  );
}

/** @type {(connection: Connection, character: Wire.CharacterView) => import("../../kit/dom.mjs").Child} */
function shield({ client, rulebook }, character) {
  const { id, name } = character;
  const open = () =>
    showView(t("situation.of", { name }), (root, onclose) => mountSituation(root, client, { character: id, onclose }));
  return maySituate(character, rulebook) && situationButton(character, open);
}

/**
 * @param {Connection} connection
 * @param {string} user
 */
export function owner(connection, user) {
  const online = connection.isOnline(user);
  const status = say(online ? "presence.online" : "presence.away");
  return h(
    "span",
    { class: ["owner", online && "online"], title: status },
    connection.userName(user),
    h("span", { class: "rc-sr" }, ` (${status})`),
  );
}

/**
 * @param {Connection} connection
 * @param {Wire.WeaponView} weapon
 * @param {() => void} open
 */
function gun(connection, weapon, open) {
  const attributes = { class: "gun", key: weapon.id, "data-gun": weapon.id };
  if (!connection.isGm) return h("li", attributes, h("span", { class: "gun-name" }, weapon.name), ammoTags(weapon));

  const { counter, announced, ...known } = /** @type {Wire.AmmoView} */ (weapon.ammo);
  return h(
    "li",
    attributes,
    h(
      "button",
      { class: "gun-name", title: say("weapon.open"), onclick: open },
      h("span", null, weapon.name),
      counter && pips(counter),
    ),
    ammoTags({ ...weapon, ammo: known }),
    isDryUnnoticed(weapon) && h("strong", { class: "stamp dry" }, say("stamps.dry")),
    isOnLastMagazine(weapon) &&
      h("strong", { class: "stamp last" }, say(announced ? "stamps.last_announced" : "stamps.last")),
  );
}
