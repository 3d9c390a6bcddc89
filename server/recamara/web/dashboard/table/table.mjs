/** The table: the cast, the character in hand, and the feed. A narrow page shows one of them at a time. */

import { h, patch } from "../../kit/dom.mjs";
import { mountFeed, mountLatest } from "../feed/feed.mjs";
import { rememberDesk } from "../shell/hand.mjs";
import { waitingCount } from "../shell/waiting.mjs";
import { say } from "../shell/words.mjs";
import { mountCast } from "./cast.mjs";
import { mountDesk } from "./desk.mjs";
import { listenForKeys } from "./keys.mjs";
import { mountPlay } from "./play.mjs";

/**
 * @param {HTMLElement} root
 * @param {import("../shell/connection.mjs").Connection} connection
 */
export function mountTable(root, connection) {
  const { role } = connection.client;
  const names = role === "observer" ? ["cast", "feed"] : ["cast", "play", "feed"];
  const pane = (/** @type {string} */ name) =>
    h("section", { class: ["pane", name], "aria-label": say(`panes.${name}`) });
  const [cast, play, feed] = [pane("cast"), role === "observer" ? null : pane("play"), pane("feed")];
  const latest = h("div", { class: "latest", "aria-live": "polite" });
  const switcher = h("div", { class: "switcher" });
  root.append(cast, ...(play ? [play] : []), feed, latest, switcher);

  /** @param {string} name */
  function turnTo(name) {
    if (connection.isGm && name !== "feed") rememberDesk(connection, name === "scene" ? "scene" : "cast");
    if (name !== "scene") root.dataset.pane = name;
    else if (root.dataset.pane === "feed") root.dataset.pane = "cast";
    connection.redraw();
  }

  /** @param {string} name */
  function tab(name) {
    const { pane, desk } = root.dataset;
    const onShow = desk === "scene" && pane !== "feed" ? "scene" : pane;
    return h(
      "button",
      { "data-pane": name, "aria-pressed": onShow === name, onclick: () => turnTo(name) },
      say(`panes.${name}`),
      name === "play" && waitingCount(connection),
    );
  }

  // The feed comes first, so that the server reads the log while the rest is drawn.
  const drawFeed = mountFeed(feed, connection);
  const playing = play && mountPlay(play, connection);
  const drawCast = mountCast(cast, connection, {
    selected: () => playing?.selected() ?? null,
    select: take,
    targets: () => playing?.targets() ?? [],
    aimAt(id) {
      turnTo("play");
      playing?.combat.aimAt(id);
    },
    showKeys: playing && !connection.impersonating ? listenForKeys(root, connection, playing) : null,
    showGun(id, gun) {
      this.select(id);
      playing?.showGun(gun);
    },
  });
  /** @param {string} id */
  function take(id) {
    playing?.select(id);
    turnTo("play");
  }

  const drawDesk = playing && connection.isGm ? mountDesk(root, connection, { ...playing, take }) : null;
  mountLatest(latest, connection);
  connection.client.askAfterUnanswered();
  Object.assign(root.dataset, { role, pane: role === "player" ? "play" : "cast" });
  return () => {
    playing?.draw();
    drawCast();
    drawFeed();
    patch(switcher, drawDesk?.() && tab("scene"), names.map(tab));
  };
}
