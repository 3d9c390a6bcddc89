/**
 * The ways to stock the armoury: one weapon in the same boxes as on a sheet, or rows from a spreadsheet, which are
 * shown first as the server reads them.
 */

import { Refusal } from "../../kit/client/refusal.mjs";
import { randomId } from "../../kit/client/requests.mjs";
import { h } from "../../kit/dom.mjs";
import { mountForm } from "../../kit/forms/form.mjs";
import { hintView } from "../../kit/forms/form-state.mjs";
import { textLimit } from "../../kit/forms/limits.mjs";
import { labelled, listText, reasonText, refusalText, t, word } from "../../kit/i18n.mjs";
import { traitNames } from "../rolls/roll-fields.mjs";
import { weaponsTable } from "../sheet/dossier.mjs";
import { boxesOf, readWeapon, weaponBoxes } from "../sheet/weapon-fields.mjs";

/** @typedef {import("../../kit/forms/form-state.mjs").FormState<{text: string, hidden: boolean}>} Draft */

/**
 * @param {Element} root
 * @param {import("../../kit/client/client.mjs").Client} client
 * @param {{id?: string, onclose: () => void}} options Without an `id` that is in stock, a new one is added.
 */
export function mountWeaponForm(root, client, { id = randomId(), onclose }) {
  const table = /** @type {{state: Wire.StateView, rulebook: Wire.RulebookResult}} */ (client);
  const stocked = table.state.armoury?.[id];
  /** @type {(draft: Pick<Draft, "row">) => import("../sheet/weapon-fields.mjs").WeaponRow} */
  const rowOf = (draft) => {
    const now = table.state.armoury?.[id] ?? stocked;
    return draft.row("weapons", id, 0, now && boxesOf(now.weapon, table.rulebook));
  };
  const remove = () => client.send({ type: "unstock_weapons", stocked: [id] });
  return mountForm(root, client, {
    subject: { form: "weapon", id },
    initial: { hidden: stocked?.hidden },
    body: (draft) => [
      weaponBoxes(table, rowOf(draft), traitNames(table)),
      hintView(word("hint.damage", table.rulebook)),
      draft.checkbox("hidden", t("armoury.hidden")),
    ],
    others: (_, finish) =>
      stocked &&
      h("button", { class: "rc-danger", "data-do": "unstock", onclick: () => finish(remove) }, t("common.delete")),
    send: (draft) =>
      // With an id of its own, a new weapon is refused a name that is taken, and so never replaces another unasked.
      client.send({
        type: "stock_weapons",
        weapons: [readWeapon(table, id, rowOf(draft))],
        hidden: draft.flag("hidden"),
      }),
    action: t("common.save"),
    laborious: true,
    onclose,
  });
}

const PAUSE_MS = 250;

/**
 * @param {Element} root
 * @param {import("../../kit/client/client.mjs").Client} client
 * @param {{onclose: () => void}} options
 */
export function mountPaste(root, client, { onclose }) {
  const table = /** @type {{rulebook: Wire.RulebookResult}} */ (client);
  let asked = "";
  /** @type {Wire.PreviewArmouryResult | Refusal | null} */
  let preview = null;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  let timer;

  /** @param {string} text */
  async function show(text) {
    const answer = await client.ask({ type: "preview_armoury", text }).catch((refusal) => refusal);
    if (text !== asked) return;
    preview = answer;
    form.redraw();
  }

  /** @param {Draft} draft */
  function follow(draft) {
    if (draft.text("text") === asked) return;
    asked = draft.text("text");
    clearTimeout(timer);
    timer = setTimeout(show, PAUSE_MS, asked);
  }

  /** @param {Draft} draft */
  function body(draft) {
    const look = {
      rows: 6,
      wrap: "off",
      hint: t("armoury.paste_hint"),
      ...textLimit(table.rulebook, "preview_armoury.text"),
    };
    return [
      draft.field("text", t("armoury.rows"), look),
      preview instanceof Refusal
        ? h("p", { class: "rc-doubt", role: "status" }, reasonText(preview, client))
        : preview && previewView(preview, table.rulebook),
      draft.checkbox("hidden", t("armoury.hidden")),
    ];
  }

  /** @param {Draft} draft */
  async function send(draft) {
    const text = draft.text("text");
    const seen = JSON.stringify(preview && !(preview instanceof Refusal) ? preview.bad_rows : []);
    const read = await client.ask({ type: "preview_armoury", text });
    preview = read;
    if (read.weapons.length === 0) throw new Refusal("no_weapons_read");
    // No row is passed over before the GM has been shown it.
    if (read.bad_rows.length > 0 && JSON.stringify(read.bad_rows) !== seen) throw new Refusal("bad_rows");
    await client.send({ type: "stock_weapons", weapons: read.weapons, hidden: draft.flag("hidden") || null });
  }

  const form = mountForm(root, client, {
    subject: { form: "weapons" },
    follow,
    body,
    send,
    action: t("armoury.stock"),
    laborious: true,
    onclose,
  });
  return form;
}

/** @type {(preview: Wire.PreviewArmouryResult, rulebook: Wire.RulebookResult) => HTMLElement} */
function previewView({ weapons, bad_rows, ignored, replaces }, rulebook) {
  const doubts = [
    ...bad_rows.map(({ line, ...cause }) =>
      labelled(t("armoury.bad_row", { line }), refusalText(new Refusal("invalid", cause), { rulebook })),
    ),
    ...(ignored.length > 0 ? [t("armoury.ignored", { headings: listText(ignored) })] : []),
    ...(replaces.length > 0 ? [t("armoury.replaces", { names: listText(replaces) })] : []),
  ];
  return h(
    "div",
    { class: "rc-stack", "data-preview": true },
    h(
      "div",
      { class: "rc-stack", role: "status" },
      doubts.map((doubt) => h("p", { class: "rc-doubt" }, doubt)),
    ),
    weaponsTable(weapons, rulebook),
  );
}
