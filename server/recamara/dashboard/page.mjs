/** The page's frame: the masthead, the state of the link, and the views that this role has. */

import { h, patch } from "/module/ui/dom.mjs";
import { clockText, refusalText, term } from "/module/ui/i18n.mjs";
import { fragment } from "./address.mjs";
import { icon } from "./icons.mjs";
import { preferenceButtons } from "./preferences.mjs";
import { openClock } from "./table/clock.mjs";
import { mountTable } from "./table/table.mjs";
import { waitingCount } from "./table/waiting.mjs";
import { mountAccess } from "./views/access.mjs";
import { mountCasebook } from "./views/casebook.mjs";
import { mountCharts } from "./views/charts.mjs";
import { mountSettings } from "./views/settings.mjs";
import { say } from "./words.mjs";

/** @typedef {import("./seat.mjs").Seat} Seat */

/** Each is mounted when it is first shown and then kept, with whatever is typed in it. It returns how to redraw it. */
const VIEWS = new Map([
  ["table", mountTable],
  ["casebook", mountCasebook],
  ["charts", mountCharts],
  ["access", mountAccess],
  ["settings", mountSettings],
]);
const MOST_NAMES = 6;

/**
 * @param {HTMLElement} root
 * @param {Seat} seat
 */
export function mountPage(root, seat) {
  const { client } = seat;
  const header = h("header", { class: "masthead" });
  const banner = h("div", { class: "banner", role: "alert" });
  const main = h("main", { class: "views" });
  /** @type {Map<string, {element: HTMLElement, draw: () => void}>} */
  const mounted = new Map();
  root.replaceChildren(header, banner, main);

  /** @param {string} name */
  function show(name) {
    const mount = VIEWS.get(name);
    if (mount && !mounted.has(name)) {
      const element = main.appendChild(h("div", { class: ["view", `view-${name}`] }));
      mounted.set(name, { element, draw: mount(element, seat) });
    }
    for (const [each, { element }] of mounted) element.hidden = each !== name;
    mounted.get(name)?.draw();
  }

  client.on("welcome", () => seat.isGm && addEventListener("hashchange", redraw));
  const redraw = () => seat.redraw();
  seat.watch(() => {
    if (client.status === "refused") return showClosedDoor(root, refusalText(client.refusal));
    const asked = (seat.isGm && fragment("view")) || "table";
    const view = VIEWS.has(asked) ? asked : "table";
    root.dataset.status = client.status;
    patch(header, masthead(seat, view));
    patch(banner, client.status === "offline" && offlineNotice(seat));
    if (client.state) show(view);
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
      h("img", { src: "/dashboard/icon.svg", alt: "", width: 72, height: 72 }),
      h("h1", null, say("door.title")),
      h("p", { role: "alert" }, reason),
      h("p", { class: "rc-muted" }, say("door.help")),
      preferenceButtons(),
    ),
  );
}

/**
 * @param {Seat} seat
 * @param {string} view
 */
function masthead(seat, view) {
  const { table, state, status, role } = seat.client;
  const tab = (/** @type {string} */ name) =>
    h(
      "a",
      { href: `#view=${name}`, "aria-current": name === view ? "page" : null },
      say(`views.${name}`),
      name === "table" && view !== name && waitingCount(seat),
    );
  const about = state && [term("game", state.game), role && !seat.isGm && term("role", role)];
  return [
    h("img", { class: "logo", src: "/dashboard/icon.svg", alt: "Recámara", width: 28, height: 28 }),
    h("div", { class: "title" }, h("h1", null, table || "Recámara"), h("p", null, about?.filter(Boolean).join(" · "))),
    seat.isGm && h("nav", { "aria-label": say("views.label") }, [...VIEWS.keys()].map(tab)),
    seat.isGm && status === "connected" && whoIsHere(seat),
    state && clock(seat),
    h("p", { class: "status", role: "status" }, term("status", status)),
    preferenceButtons(),
  ];
}

/** @param {Seat} seat */
function clock(seat) {
  const face = [icon("clock"), clockText(seat.state.clock)];
  if (!seat.isGm) return h("p", { class: "clock" }, face);
  const attributes = { class: "clock", title: say("clock.title"), "data-open": "clock" };
  return h("button", { ...attributes, onclick: () => openClock(seat) }, face);
}

/** @param {Seat} seat */
function whoIsHere(seat) {
  const seats = seat.presence?.seats ?? [];
  const players = seat.users.filter((user) => seat.isOnline(user)).map((user) => seat.userName(user));
  const watching = seats.find(({ role }) => role === "observer")?.connections ?? 0;
  const names = [
    ...(seat.presence?.bridge ? ["Foundry"] : []),
    ...players.slice(0, MOST_NAMES),
    ...(players.length > MOST_NAMES ? [`+${players.length - MOST_NAMES}`] : []),
    ...(watching ? [say("presence.observers", { count: watching })] : []),
  ];
  const text = names.length ? say("presence.here", { names: names.join(", ") }) : say("presence.nobody");
  return h("a", { class: "presence", href: "#view=access", title: text }, text);
}

/** @param {Seat} seat */
function offlineNotice({ client }) {
  return h(
    "div",
    { class: "offline" },
    h("p", null, h("strong", null, say("offline.title")), " ", say("offline.text")),
    h("button", { class: "rc-small", onclick: () => client.retry() }, say("offline.retry")),
  );
}
