/** Making a link, and showing it for the only time. */

import { h, svg } from "../../kit/dom.mjs";
import { openDialog, showForm } from "../shell/dialogs.mjs";
import { copyField } from "../shell/widgets.mjs";
import { say } from "../shell/words.mjs";

/** @import { Connection } from "../shell/connection.mjs" */

/**
 * @typedef {import("../../kit/forms/form-state.mjs").FormState<Record<"user" | "character" | "label", string>>} Draft
 */

const QUIET_ZONE = 4;

/**
 * @param {Connection} connection
 * @param {Wire.Link["role"]} role
 * @param {Wire.Phones | null} phones
 * @param {() => unknown} onlink
 */
export function invite(connection, role, phones, onlink) {
  /** @returns {[string, string][]} */
  const characters = () => [["", say("access.later")], ...connection.characterOptions];

  /** @param {Draft} draft */
  const playerFields = (draft) => [
    draft.field("user", say("access.player_name"), {
      suggestions: connection.users.map((user) => connection.userName(user)),
    }),
    draft.select("character", say("access.character"), characters()),
  ];

  /** @param {Draft} draft */
  async function send(draft) {
    const user = role === "player" ? connection.findUser(draft.required("user")) : null;
    const label = user ? connection.userName(user) : draft.text("label").trim() || null;
    const character = connection.state.characters[draft.choice("character", characters())];
    if (user && character && !character.owners.includes(user)) {
      const changes = { owners: [...character.owners, user], hidden: false };
      await connection.send({ type: "edit_character", character: character.id, changes });
    }
    const origin = phones?.url ?? location.origin;
    showLink(await connection.ask({ type: "create_link", role, user, label, origin }), phones);
    onlink();
  }

  showForm(connection, {
    title: say(`access.invite.${role}`),
    body: (draft) => [
      h("p", { class: "hint" }, say(`access.grants.${role}`)),
      phones && !phones.url && h("p", { class: "rc-notice rc-warn" }, say("phones.first")),
      role === "player" ? playerFields(draft) : draft.field("label", say("access.label")),
    ],
    action: say("access.create"),
    send,
  });
}

/**
 * @param {Wire.CreateLinkResult} made
 * @param {Wire.Phones | null} phones
 */
function showLink({ link, url, qr, local_only }, phones) {
  openDialog(
    say("links.title", { name: link.label || say(`access.roles.${link.role}`) }),
    h(
      "div",
      { class: "dialog-body" },
      qrCode(qr),
      local_only &&
        h(
          "p",
          { class: "rc-notice rc-warn" },
          say("links.local_only"),
          " ",
          say(phones ? "links.use_switch" : "links.use_start"),
        ),
      copyField("url", say("links.link"), url),
      h("p", { class: "hint" }, say(link.role === "gm" ? "links.gm_warning" : "links.once")),
    ),
  );
}

/** @param {string[]} rows */
function qrCode(rows) {
  const squares = rows.flatMap((row, y) => [...row].map((cell, x) => (cell === "1" ? `M${x} ${y}h1v1h-1z` : "")));
  const size = rows.length + 2 * QUIET_ZONE;
  return svg(
    "svg",
    {
      class: "qr",
      viewBox: `${-QUIET_ZONE} ${-QUIET_ZONE} ${size} ${size}`,
      role: "img",
      "aria-label": say("links.qr"),
    },
    svg("path", { d: squares.join("") }),
  );
}
