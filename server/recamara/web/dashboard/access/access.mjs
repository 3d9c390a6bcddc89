/** Who may sit at the table, how they reach it, and what each of them sees. */

import { h, patch } from "../../kit/dom.mjs";
import { refusalText } from "../../kit/i18n.mjs";
import { showPictures } from "../../kit/pictures/element.mjs";
import { tag } from "../../kit/widgets.mjs";
import { Asked, Connection } from "../shell/connection.mjs";
import { askFirst, openDialog } from "../shell/dialogs.mjs";
import { mountPage } from "../shell/page.mjs";
import { folder, viewHead } from "../shell/widgets.mjs";
import { dateAndTime, say } from "../shell/words.mjs";
import { owner } from "../table/character-row.mjs";
import { mountTable } from "../table/table.mjs";
import { foundryStatus, foundrySteps } from "../views/foundry.mjs";
import { invite } from "./invite.mjs";
import { keepingView, picturesView } from "./keeping.mjs";
import { PhoneSwitch } from "./phones.mjs";

/** @type {(name: string, label: string, onclick: () => unknown, kind?: string) => HTMLElement} */
const button = (name, label, onclick, kind) => h("button", { class: kind, "data-open": name, onclick }, label);

/** @param {string} text */
const hint = (text) => h("p", { class: "hint" }, text);

/**
 * @param {HTMLElement} root
 * @param {Connection} connection
 */
export function mountAccess(root, connection) {
  const links = new Asked(connection, { type: "list_links" });
  const backup = new Asked(connection, { type: "last_backup" });
  const pictures = new Asked(connection, { type: "picture_usage" });
  const phoneSwitch = new PhoneSwitch(connection);
  const foundry = foundrySteps(connection, links.refresh);

  function refresh() {
    for (const part of [links, backup, pictures, phoneSwitch]) part.refresh();
  }

  /** @param {Wire.Link["role"]} role */
  function invitation(role) {
    const open = () => invite(connection, role, phoneSwitch.phones, links.refresh);
    return button(`link_${role}`, say(`access.invite.${role}`), open, role === "player" ? "rc-primary" : undefined);
  }

  addEventListener("hashchange", refresh);
  connection.client.on("welcome", refresh);
  refresh();
  return () => {
    const ways = [
      folder(say("foundry.title"), hint(say("foundry.text")), h("p", null, foundryStatus(connection)), foundry()),
      folder(
        say("access.links"),
        hint(say("access.links_text")),
        phoneSwitch.view(),
        h("div", { class: "rc-row" }, invitation("player"), invitation("observer"), invitation("gm")),
        !!links.error && h("p", { class: "rc-notice rc-bad" }, refusalText(links.error)),
        h(
          "ul",
          { class: "ledger links" },
          links.result?.links.map((link) => linkRow(connection, link, links.refresh)),
        ),
      ),
    ];
    const people = [
      folder(
        say("access.players"),
        hint(say("access.players_text")),
        h(
          "ul",
          { class: "ledger" },
          connection.users.map((user) => playerRow(connection, user)),
        ),
        h(
          "div",
          { class: "rc-row" },
          button("view_as_observer", say("access.view_as_observer"), () => viewAs(connection)),
        ),
      ),
      folder(
        say("access.keeping"),
        keepingView(connection, backup.result),
        picturesView(connection, pictures.result, pictures.refresh),
      ),
    ];
    patch(root, viewHead("access"), h("div", { class: "columns" }, h("div", null, ways), h("div", null, people)));
  };
}

/**
 * @param {Connection} connection
 * @param {Wire.Link} link
 * @param {() => unknown} onrevoke
 */
function linkRow(connection, { id, role, user, label, created, current }, onrevoke) {
  const name = label || (user && connection.userName(user)) || say(`access.roles.${role}`);
  const revoke = () =>
    askFirst(connection, {
      title: say("access.revoke_title", { name }),
      consequence: say(current ? "access.revoke_own" : "access.revoke_text"),
      action: say("access.revoke"),
      send: () => connection.ask({ type: "revoke_link", link: id }).then(onrevoke),
    });
  const about = `${say(`access.roles.${role}`)} · ${dateAndTime(created)}`;
  return h(
    "li",
    { key: id },
    h("span", { class: "grow" }, h("strong", null, name), h("small", null, about)),
    current && tag(say("access.current")),
    button("revoke", say("access.revoke"), revoke, "rc-small"),
  );
}

/**
 * @param {Connection} connection
 * @param {string} user
 */
function playerRow(connection, user) {
  const plays = Object.values(connection.state.characters).filter(({ owners }) => owners.includes(user));
  const characters = plays.map(({ name }) => name).join(", ") || say("access.no_character");
  const label = say("access.view_as", { name: connection.userName(user) });
  return h(
    "li",
    { key: user },
    h("span", { class: "grow" }, owner(connection, user), h("small", null, characters)),
    button("view_as", label, () => viewAs(connection, user), "rc-small"),
  );
}

/**
 * A player's own page, on a second connection that the server treats as theirs.
 * @param {Connection} connection
 * @param {string} [user] Without one, what an observer sees.
 */
function viewAs(connection, user) {
  const theirs = new Connection({ token: connection.token, ...(user ? { as_user: user } : { as_role: "observer" }) });
  const page = h("div", { class: "page" });
  const title = user
    ? say("access.viewing_as", { name: connection.userName(user) })
    : say("access.viewing_as_observer");
  openDialog(title, page, "whole").addEventListener("close", () => {
    showPictures(connection.client);
    theirs.close();
  });
  showPictures(theirs.client);
  mountPage(page, theirs, { table: mountTable });
}
