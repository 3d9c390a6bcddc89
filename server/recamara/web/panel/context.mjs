/** What each part of the panel draws from: its character, its own draft, and all that the parts share. */

import { KeptForms } from "../kit/forms/drafts.mjs";
import { FormState } from "../kit/forms/form-state.mjs";
import { Sender } from "../kit/forms/sender.mjs";
import { keepArchive } from "../screens/casebook/findings.mjs";
import { keepEvenings } from "../screens/evenings/recaps.mjs";
import { keepAim } from "../screens/fight/kept-aim.mjs";
import { Ranges } from "../screens/fight/ranges.mjs";
import { followAim, ONE_ATTACK } from "../screens/fight/targeting.mjs";
import { OddsWatch } from "../screens/rolls/odds.mjs";

/**
 * What only the page around the panel knows. It is read at each redraw, and again at the click.
 * @typedef {import("../kit/forms/acting.mjs").Surroundings & PanelOptions} Host
 *
 * @typedef {object} PanelOptions
 * @property {string} [character] Pins the panel to one character.
 * @property {() => Record<string, string>} [users] The names of those who could own a character, by id.
 * @property {string[]} [managed] Sheet fields that the host looks after, and the editor leaves out.
 * @property {boolean} [editing] Opens in the editor.
 * @property {(character: string) => unknown} [onSelect]
 * @property {(targets: import("../screens/fight/targets.mjs").Target[]) => unknown} [onTargets] For a host that draws them too.
 * @property {(character: Wire.CharacterView | null) => import("../kit/dom.mjs").Child} [extras] Goes at the foot.
 * @property {(character: Wire.CharacterView) => import("../kit/dom.mjs").Child} [menu] Further `menuItem`s for the GM.
 * @property {boolean} [prompts] False leaves out the waiting prompts.
 * @property {boolean} [status] False leaves out the state of the connection.
 * @property {boolean} [harm] False leaves out the button for harm, which the page has elsewhere.
 *
 * What a part can have the panel do.
 * @typedef {{redraw: () => void, followTurn: () => void, aimAt: (target: string) => void}} Controls
 */

/**
 * @template Fields Those of the part's draft.
 * @typedef {import("../kit/forms/acting.mjs").Acting<Fields> & ReturnType<typeof sharedBy> & Controls
 *   & ReturnType<import("./insets.mjs").Insets["openers"]> & {host: Host}} PanelContext
 */

/** @type {Record<string, {form: "search" | "action", texts: string[]}>} The tabs whose words outlast the page. */
const KEPT = {
  clues: { form: "search", texts: ["text", "how"] },
  actions: { form: "action", texts: ["text", "action"] },
};

/**
 * @param {import("../kit/client/client.mjs").Client} client
 * @param {() => void} redraw
 * @param {() => void} edited
 */
function sharedBy(client, redraw, edited) {
  return {
    client,
    sender: new Sender(client, redraw),
    odds: new OddsWatch(client, redraw),
    ranges: new Ranges(client, redraw),
    rollMode: /** @type {FormState<{visibility: string}>} */ (new FormState(edited)),
    kept: new KeptForms(client, edited),
    evenings: keepEvenings(client),
    archive: keepArchive(client, redraw),
  };
}

/**
 * @param {import("../kit/client/client.mjs").Client} client
 * @param {Host} host
 * @param {import("./insets.mjs").Insets} insets
 * @param {Controls & {edited: () => void}} controls
 */
export function keepContexts(client, host, insets, { edited, ...controls }) {
  const shared = sharedBy(client, controls.redraw, edited);
  const stop = shared.ranges.listen();
  /** @type {Map<string, FormState<any>>} */
  const drafts = new Map();

  /** @type {(part: string, character: string) => FormState<any>} */
  function draftOf(part, character) {
    const { form, texts } = KEPT[part] ?? {};
    if (form) return shared.kept.of({ form, character }, texts);
    const known = drafts.get(`${part} ${character}`);
    if (known) return known;
    const draft = new FormState(edited);
    if (part === "combat") keepAim(client, host, character, draft);
    drafts.set(`${part} ${character}`, draft);
    return draft;
  }

  /** @type {(part: string, character: Wire.CharacterView) => PanelContext<any>} */
  function of(part, character) {
    const { state, rulebook } = /** @type {{state: Wire.StateView, rulebook: Wire.RulebookResult}} */ (client);
    return {
      ...{ ...shared, ...controls, ...insets.openers(character), character, state, rulebook, host },
      gm: client.role === "gm",
      draft: draftOf(part, character.id),
      mayTypeDice: (blind) => Boolean(character.rights?.type_dice.includes(blind ? "blind" : "public")),
    };
  }

  return {
    sender: shared.sender,
    of,
    /** @param {string} character Their turn is over, and what was typed for an attack in it must not serve another. */
    endTurn: (character) => drafts.get(`combat ${character}`)?.forget(...ONE_ATTACK),
    /** @param {import("../screens/fight/targeting.mjs").Fighter | null} fighter */
    followHost(fighter) {
      // A "public" that was picked in the panel must not outlive the host's switch to private.
      shared.rollMode.follow("host", host.visibility?.() ?? "public", ["visibility"]);
      if (fighter) followAim(fighter);
    },
    destroy() {
      stop();
      shared.kept.release();
      shared.evenings.destroy();
    },
  };
}
