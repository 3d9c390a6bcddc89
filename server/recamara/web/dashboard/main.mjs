/** Start the page: the link and the language together, and then the table. */

import { showPictures } from "../kit/pictures/element.mjs";
import { ClickMoment } from "../screens/click/click.mjs";
import { mountAccess } from "./access/access.mjs";
import { fragment, rememberToken, takeFragment, takeToken } from "./shell/address.mjs";
import { Connection } from "./shell/connection.mjs";
import { mountPage, showClosedDoor } from "./shell/page.mjs";
import { applyPreferences, wantsClick } from "./shell/preferences.mjs";
import { notify } from "./shell/toasts.mjs";
import { say } from "./shell/words.mjs";
import { mountTable } from "./table/table.mjs";
import { mountCharts } from "./views/charts.mjs";
import {
  acceptDrops,
  editSheet,
  mountArmouryView,
  mountBoardView,
  mountCasebookView,
  showHandouts,
} from "./views/screens.mjs";
import { mountSettings } from "./views/settings.mjs";

const VIEWS = {
  table: mountTable,
  casebook: mountCasebookView,
  board: mountBoardView,
  armoury: mountArmouryView,
  charts: mountCharts,
  access: mountAccess,
  settings: mountSettings,
};

const root = /** @type {HTMLElement} */ (document.querySelector(".page"));
const { token, fromLink } = takeToken();

// A link pasted over this one differs only in its fragment, so the browser does not load the page again.
addEventListener("hashchange", () => fragment("token") && location.reload());

const connection = token ? new Connection({ token }) : null;
const welcomed = new Promise((resolve) => connection?.client.on("welcome", resolve));
await applyPreferences();
if (connection) showTable(connection);
else showClosedDoor(root, say("door.no_link"));

/** @param {Connection} connection */
function showTable(connection) {
  const { client } = connection;
  showPictures(client);
  new ClickMoment(wantsClick).follow(client);
  mountPage(root, connection, VIEWS);
  showHandouts(connection);
  welcomed.then(({ table }) => {
    document.title = `${table} · Recámara`;
    if (fromLink) rememberToken(connection.token);
    if (connection.isGm) acceptDrops(connection);
    openLinkedSheet(connection);
  });
  // A phone that is picked up again should not wait for the next retry.
  for (const type of ["online", "visibilitychange"]) {
    addEventListener(type, () => client.status === "offline" && !document.hidden && client.retry());
  }
  addEventListener("hashchange", () => client.state && !fragment("token") && openLinkedSheet(connection));
}

/** @param {Connection} connection */
function openLinkedSheet(connection) {
  const id = takeFragment("character");
  if (id === null) return;
  const character = connection.state.characters[id];
  if (character && connection.mayEdit(character)) editSheet(connection, id);
  else notify(say("sheet.unavailable"));
}
