/** The GM's casebook and scene, and the handouts that they open on the players' screens. */

import { h, patch } from "/web/kit/dom.mjs";
import { mountCasebook } from "/web/screens/casebook/casebook.mjs";
import { watchHandouts } from "/web/screens/casebook/prose.mjs";
import { mountScene } from "/web/screens/scene/scene.mjs";
import { guard } from "../base/guard.mjs";
import { attempt } from "../base/words.mjs";
import { advice } from "../bridge/gm.mjs";
import { postText } from "../chat/card-post.mjs";
import { connection } from "../connection/connection.mjs";
import { actorOf, playerNames } from "../connection/ties.mjs";
import { directingTools } from "./dialogs.mjs";
import { openPanel } from "./panel-window.mjs";
import { defineDialog, defineWindow } from "./window.mjs";

/** @typedef {import("../connection/connection.mjs").Welcomed} Welcomed */

/** @type {import("/web/screens/casebook/book.mjs").Host} */
export const CASEBOOK_HOST = {
  play: (character) => attempt(() => openPanel(character)),
  users: playerNames,
  post: postText,
  tools: () => connection.client && directingTools(connection.client),
  showScene: () => attempt(openScene),
  maps: () => guard("scenes", () => game.scenes.map(({ uuid, name }) => [uuid, name])) ?? [],
  managed: (character = "") => (actorOf(connection.client?.state.characters[character]) ? ["owners"] : []),
};

const casebookWindow = defineWindow("casebook", { width: 820, height: 720, top: 40 }, (root) =>
  fill(root, mountCasebook),
);
const sceneWindow = defineWindow("scene", { width: 740, height: 670, top: 10, left: 215 }, (root) =>
  fill(root, mountScene),
);

/**
 * @param {HTMLElement} root
 * @param {typeof mountCasebook} mount
 */
function fill(root, mount) {
  const trouble = root.appendChild(h("div"));
  /** @type {Welcomed | null} */
  let mountedFor = null;
  /** @type {ReturnType<typeof mountCasebook> | null} */
  let casebook = null;

  const unwatch = connection.watch(() => {
    const { client } = connection;
    const lines = connection.status() === "connected" ? "" : advice().join(" ");
    patch(trouble, lines && h("p", { class: "rc-notice rc-warn", role: "status" }, lines));
    if (client === mountedFor) return casebook?.refresh();
    mountedFor = client;
    casebook?.destroy();
    casebook = client && mount(root, client, CASEBOOK_HOST);
  });
  return {
    destroy() {
      unwatch();
      casebook?.destroy();
    },
  };
}

export function openCasebook() {
  return casebookWindow.open();
}

export function openScene() {
  return sceneWindow.open();
}

export function showHandouts() {
  const open = defineDialog("handout");
  /** @type {Welcomed | null} */
  let watched = null;
  connection.watch(() => {
    const { client } = connection;
    if (client && client !== watched) watchHandouts(client, (mount) => attempt(() => open(mount)));
    watched = client ?? watched;
  });
}
