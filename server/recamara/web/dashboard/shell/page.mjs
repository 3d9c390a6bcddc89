/** The page's frame: the masthead, the state of the link, and the views that this role has. */

import { outboxOf } from "../../kit/client/outbox.mjs";
import { h, patch } from "../../kit/dom.mjs";
import { draftsBy, draftsOf, keepDrafts } from "../../kit/forms/drafts.mjs";
import { clockText, refusalText, term } from "../../kit/i18n.mjs";
import { mountClock } from "../../screens/evenings/clock.mjs";
import { mountOutbox } from "../../screens/unfinished/outbox.mjs";
import { mountUnfinished } from "../../screens/unfinished/unfinished.mjs";
import { fragment, table } from "./address.mjs";
import { mountCapacity } from "./capacity.mjs";
import { userNames } from "./connection.mjs";
import { damageNotice } from "./damage.mjs";
import { showView } from "./dialogs.mjs";
import { rememberHand } from "./hand.mjs";
import { preferenceButtons } from "./preferences.mjs";
import { waitingCount } from "./waiting.mjs";
import { icon } from "./widgets.mjs";
import { say } from "./words.mjs";

/** @import { Connection } from "./connection.mjs" */

/**
 * A view is mounted when it is first shown and then kept, with whatever is typed in it. It returns how to redraw it.
 * @typedef {(root: HTMLElement, connection: Connection) => () => void} View
 */

const MOST_NAMES = 6;
const FOR_EVERYONE = ["table", "board"];

/**
 * @param {HTMLElement} root
 * @param {Connection} connection
 * @param {Record<string, View>} views All but `table` and `board` are the GM's.
 */
export function mountPage(root, connection, views) {
  const { client } = connection;
  const header = h("header", { class: "masthead" });
  const banner = h("div", { class: "banner", role: "alert" });
  const main = h("main", { class: "views" });
  /** @type {Map<string, {element: HTMLElement, draw: () => void}>} */
  const mounted = new Map();
  const drafts = h("section");
  // The dice statistics are opened from the log.
  const tabs = Object.keys(views).filter((name) => name !== "charts");
  root.replaceChildren(header, h("div", null, banner, drafts), main);

  /** @param {string} name */
  function show(name) {
    const mount = views[name];
    if (mount && !mounted.has(name)) {
      const element = main.appendChild(h("div", { class: ["view", `view-${name}`] }));
      mounted.set(name, { element, draw: mount(element, connection) });
    }
    for (const [each, { element }] of mounted) element.hidden = each !== name;
    mounted.get(name)?.draw();
  }

  /** @param {string} name Under View as, the address is the GM's own page's. */
  function turnTo(name) {
    if (connection.impersonating) root.dataset.view = name;
    else location.hash = `view=${name}`;
    connection.redraw();
  }

  if (!connection.impersonating) addEventListener("hashchange", connection.redraw);
  connection.watch(() => {
    if (client.status === "refused") return showClosedDoor(root, refusalText(client.refusal));
    const asked = connection.impersonating ? root.dataset.view : fragment("view");
    const view = (connection.isGm ? Object.keys(views) : FOR_EVERYONE).find((name) => name === asked) ?? "table";
    root.dataset.status = client.status;
    patch(header, masthead(connection, tabs, view, turnTo));
    patch(banner, client.status === "offline" ? offlineNotice(connection) : damageNotice(connection));
    if (!client.state) return;
    if (!connection.impersonating && !draftsOf(client)) {
      showDrafts(drafts, connection);
      if (connection.isGm) mountCapacity(drafts.appendChild(h("div")), connection);
    }
    show(view);
  });
}

/**
 * All that someone without a working link gets.
 * @param {HTMLElement} root
 * @param {string} reason
 */
export function showClosedDoor(root, reason) {
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
  root.dataset.status = "refused";
  root.replaceChildren(
    h(
      "main",
      { class: "door" },
      h("img", { src: "/web/dashboard/icon.svg", alt: "", width: 72, height: 72 }),
      h("h1", null, say("door.title")),
      h("p", { role: "alert" }, reason),
      h("p", { class: "rc-muted" }, say("door.help")),
      preferenceButtons(),
    ),
  );
}

/**
 * @param {Connection} connection
 * @param {string[]} views
 * @param {string} view The one on show.
 * @param {(view: string) => void} turnTo
 */
function masthead(connection, views, view, turnTo) {
  const { table, state, status, role } = connection.client;
  const tab = (/** @type {string} */ name) =>
    h(
      "a",
      { href: `#view=${name}`, "aria-current": name === view ? "page" : null },
      say(`views.${name}`),
      name === "table" && view !== name && waitingCount(connection),
    );
  const about = state && [
    term("game", state.game, connection.rulebook),
    role && !connection.isGm && term("role", role),
  ];
  return [
    h("img", { class: "logo", src: "/web/dashboard/icon.svg", alt: "Recámara", width: 28, height: 28 }),
    h("div", { class: "title" }, h("h1", null, table || "Recámara"), h("p", null, about?.filter(Boolean).join(" · "))),
    connection.isGm && h("nav", { "aria-label": say("views.label") }, views.map(tab)),
    state && !connection.isGm && otherViewButton(connection, view, turnTo),
    connection.isGm && status === "connected" && whoIsHere(connection),
    state && clock(connection),
    h("p", { class: "status", role: "status" }, term("status", status)),
    preferenceButtons(),
  ];
}

/**
 * Players and observers have two views, which one button does for.
 * @type {(connection: Connection, view: string, turnTo: (view: string) => void) => HTMLElement}
 */
function otherViewButton(connection, view, turnTo) {
  const other = view === "board" ? "table" : "board";
  return h(
    "button",
    { class: "rc-small", key: "other view", "data-turn": other, "data-repeat": true, onclick: () => turnTo(other) },
    say(`views.${other}`),
    other === "table" && waitingCount(connection),
  );
}

/** @param {Connection} connection */
function clock(connection) {
  const face = [icon("clock"), clockText(connection.state.clock, connection.state.settings.calendar)];
  if (!connection.isGm) return h("p", { class: "clock" }, face);
  const attributes = { class: "clock", title: say("clock.title"), "data-open": "clock" };
  const onclick = () =>
    showView(say("clock.title"), (root, onclose) => mountClock(root, connection.client, { onclose }));
  return h("button", { ...attributes, onclick }, face);
}

/** @param {Connection} connection */
function whoIsHere(connection) {
  const seats = connection.presence?.seats ?? [];
  const players = connection.users.filter((user) => connection.isOnline(user)).map((user) => connection.userName(user));
  const watching = seats.find(({ role }) => role === "observer")?.connections ?? 0;
  const names = [
    ...(connection.presence?.bridge ? ["Foundry"] : []),
    ...players.slice(0, MOST_NAMES),
    ...(players.length > MOST_NAMES ? [`+${players.length - MOST_NAMES}`] : []),
    ...(watching ? [say("presence.observers", { count: watching })] : []),
  ];
  const text = names.length ? say("presence.here", { names: names.join(", ") }) : say("presence.nobody");
  return h("a", { class: "presence", href: "#view=access", title: text }, text);
}

/** @param {Connection} connection */
function offlineNotice({ client }) {
  return h(
    "div",
    { class: "offline" },
    h("p", null, h("strong", null, say("offline.title")), " ", say("offline.text")),
    h("button", { class: "rc-small", onclick: () => client.retry() }, say("offline.retry")),
  );
}

// This page's drafts, and the way from their list to each one's form.

/**
 * To be called at the first welcome, before any form is mounted.
 * @param {HTMLElement} root
 * @param {Connection} connection
 */
function showDrafts(root, connection) {
  const { client } = connection;
  keepDrafts(client, draftsBy({ table, role: client.role, user: client.user }));
  if (client.role === "player" && client.user) {
    const outbox = outboxOf({ table, user: client.user });
    client.keepWork(outbox);
    client.on("state", mountOutbox(root, outbox, { client: () => client }).redraw);
  }
  mountUnfinished(root.appendChild(h("div")), client, {
    users: () => userNames(connection),
    open: (title, mount) => showView(title, mount, "wide"),
    goTo(subject) {
      if ("character" in subject) rememberHand(connection, subject.character);
      // The page may be on that view already, and the browser would then say nothing.
      history.replaceState(null, "", subject.form === "setting" ? "#view=settings" : "#view=table");
      dispatchEvent(new HashChangeEvent("hashchange"));
    },
  });
}
