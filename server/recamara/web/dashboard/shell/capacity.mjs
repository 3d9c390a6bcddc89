/** Warns the GM, on every view, of each limit that the table is close to, and says what to do about it. */

import { h, patch } from "../../kit/dom.mjs";
import { say } from "./words.mjs";

/** @import { Connection } from "./connection.mjs" */

const NEARLY_FULL = 0.8;
const ASK_AFTER_MS = 5_000;
const MEBIBYTE = 2 ** 20;

/**
 * @param {HTMLElement} root
 * @param {Connection} connection A GM's, once it is welcomed.
 */
export function mountCapacity(root, connection) {
  /** @type {Wire.Fill[]} */
  let tight = [];
  /** @type {Set<string>} Until the page is loaded again. */
  const dismissed = new Set();
  let due = false;

  async function ask() {
    due = false;
    const answer = await connection.ask({ type: "capacity" }).catch(() => null);
    tight = answer?.fills.filter(({ used, most }) => used && used >= NEARLY_FULL * most) ?? tight;
    draw();
  }

  function draw() {
    const shown = tight.filter((fill) => !dismissed.has(keyOf(fill)));
    const dismiss = () => {
      for (const fill of shown) dismissed.add(keyOf(fill));
      draw();
    };
    patch(
      root,
      shown.length > 0 &&
        h(
          "div",
          { class: "nearly-full", role: "status" },
          h(
            "div",
            null,
            shown.map((fill) => warning(connection, fill)),
          ),
          h("button", { class: "rc-small", onclick: dismiss }, say("capacity.dismiss")),
        ),
    );
  }

  connection.client.on("state", () => {
    if (!due) setTimeout(ask, ASK_AFTER_MS);
    due = true;
  });
  ask();
  connection.watch(draw);
}

/** @param {Wire.Fill} fill */
const keyOf = ({ what, in_play, character }) => [what, in_play, character].join();

/**
 * @param {Connection} connection
 * @param {Wire.Fill} fill
 */
function warning(connection, { what, used, most, in_play, character }) {
  const unit = what.endsWith("pictures") ? MEBIBYTE : 1;
  const figures = {
    what: say(`capacity.what.${what}`, { name: connection.nameOf(character) }),
    used: Math.round(used / unit),
    most: Math.round(most / unit),
  };
  const advice = in_play ? "in_play" : (ADVICE[what] ?? "in_all");
  return h(
    "p",
    null,
    h("strong", null, say(in_play ? "capacity.in_play" : "capacity.in_all", figures)),
    " ",
    say(`capacity.advice.${advice}`),
  );
}

/** @type {Partial<Record<Wire.Fill["what"], string>>} */
const ADVICE = {
  notes: "notes",
  boards: "boards",
  pins: "boards",
  strings: "boards",
  armoury: "armoury",
  links: "links",
  pictures: "pictures",
  players_pictures: "pictures",
};
