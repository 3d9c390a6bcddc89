/** Start the page: the language, the link, and then the table. */

import { forgetToken, fragment, rememberToken, takeFragment, takeToken } from "./address.mjs";
import { mountPage, showClosedDoor } from "./page.mjs";
import { applyPreferences } from "./preferences.mjs";
import { Seat } from "./seat.mjs";
import { editSheet } from "./sheet/editor.mjs";
import { acceptDrops } from "./sheet/import.mjs";
import { notify } from "./toasts.mjs";
import { say } from "./words.mjs";

const root = /** @type {HTMLElement} */ (document.querySelector(".page"));
const token = takeToken();

// A link pasted over this one differs only in its fragment, so the browser does not load the page again.
addEventListener("hashchange", () => fragment("token") && location.reload());

await applyPreferences();
if (token) sitDown(token);
else showClosedDoor(root, say("door.no_link"));

/** @param {string} token */
function sitDown(token) {
  const seat = new Seat({ token });
  const { client } = seat;
  mountPage(root, seat);
  client.on("status", (status) => status === "refused" && forgetToken(token));
  client.on("welcome", ({ role, table }) => {
    rememberToken(token, role);
    document.title = `${table} · Recámara`;
    openLinkedSheet(seat);
  });
  client.addEventListener("welcome", () => seat.isGm && acceptDrops(seat), { once: true });
  // A phone that is picked up again should not wait for the next retry.
  for (const type of ["online", "visibilitychange"]) {
    addEventListener(type, () => client.status === "offline" && !document.hidden && client.retry());
  }
  addEventListener("hashchange", () => client.state && !fragment("token") && openLinkedSheet(seat));
}

/** @param {Seat} seat */
function openLinkedSheet(seat) {
  const id = takeFragment("character");
  if (id === null) return;
  const character = seat.state.characters[id];
  if (character && seat.mayEdit(character)) editSheet(seat, id);
  else notify(say("sheet.unavailable"));
}
