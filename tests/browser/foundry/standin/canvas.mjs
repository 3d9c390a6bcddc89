/** The scene in view. A click controls a token and Shift targets it; a double click opens its sheet, a right click its HUD. */

import { DEFAULT_TOKEN } from "./cast.mjs";
import { toggleCombatant } from "./combat.mjs";
import { Hooks } from "./hooks.mjs";
import { fault, onlyKnown, strict } from "./strict.mjs";
import { button, element, redraw } from "./utils.mjs";
import { socket } from "./wire.mjs";

const controlled = new Set();
/** A scene that this page looks at in place of the active one. */
let viewed = null;

export const canvas = strict("canvas", {
  loading: false,
  currentMouseManager: null,
  get scene() {
    return viewed ?? game.scenes.find((scene) => scene.active) ?? null;
  },
  get ready() {
    return canvas.scene !== null;
  },
  get tokens() {
    return canvas.ready ? strict("canvas.tokens", { controlled: [...controlled], hud, _onDropActorData }) : undefined;
  },
  get dimensions() {
    return canvas.ready ? strict("canvas.dimensions", { sceneX: 0, sceneY: 0 }) : null;
  },
  get grid() {
    return canvas.ready ? strict("canvas.grid", { measurePath }) : null;
  },
});

export function viewScene(id) {
  viewed = game.scenes.get(id);
  drawBoard();
}

/** The stand-in's map ends here, and Foundry makes no token beyond a map's edge. */
const MAP_HEIGHT = 800;

async function _onDropActorData({ altKey }, data) {
  onlyKnown("drop field", data, ["type", "uuid", "x", "y"]);
  if (data.y > MAP_HEIGHT) return false;
  const { size } = canvas.scene.grid;
  const [x, y] = [data.x, data.y].map((pixels) => Math.floor(pixels / size) * size);
  return game.actors.find(({ uuid }) => uuid === data.uuid).place({ x, y, hidden: altKey });
}

export function takeDrops() {
  const board = document.getElementById("board");
  board.onpointerdown = () => {
    canvas.currentMouseManager = strict("MouseInteractionManager", { isDragging: false });
  };
  board.onpointermove = board.onpointerup = ({ buttons }) => {
    if (canvas.currentMouseManager) canvas.currentMouseManager.isDragging = buttons > 0;
  };
  board.ondragover = () => false;
  board.ondrop = (event) => {
    event.preventDefault();
    const data = { ...JSON.parse(event.dataTransfer.getData("text/plain")), x: event.clientX, y: event.clientY };
    if (canvas.ready) Hooks.call("dropCanvasData", canvas, data, event);
  };
}

function measurePath([from, to]) {
  const { size, distance } = canvas.scene.grid;
  const across = (Math.hypot(to.x - from.x, to.y - from.y) / size) * distance;
  return strict("path", { distance: Math.hypot(across, (to.elevation ?? 0) - (from.elevation ?? 0)) });
}

export function testCollision(from, to, { type, mode, level = { id: "ground" } }) {
  if (type !== "sight" || mode !== "any") fault(`The stand-in knows no collision test ${type}/${mode}`);
  const side = (a, b, point) => Math.sign((b.x - a.x) * (point.y - a.y) - (b.y - a.y) * (point.x - a.x));
  return canvas.scene.walls.some(({ c: [x1, y1, x2, y2], on = "ground" }) => {
    if (on !== level.id) return false;
    const [a, b] = [
      { x: x1, y: y1 },
      { x: x2, y: y2 },
    ];
    return side(a, b, from) !== side(a, b, to) && side(from, to, a) !== side(from, to, b);
  });
}

function choose(chosen, token, announce) {
  const before = [...chosen];
  chosen.clear();
  for (const other of before) announce(other, false);
  chosen.add(token.object);
  announce(token.object, true);
  drawBoard();
}

const control = (token) => choose(controlled, token, (object, on) => Hooks.callAll("controlToken", object, on));
const targetFor = (user, token) =>
  choose(user.targets, token, (object, on) => Hooks.callAll("targetToken", user, object, on));

export function target(token) {
  targetFor(game.user, token);
  socket.emit("userActivity", token.id);
}

export function followTargets() {
  Hooks.on("deleteToken", ({ object }) => {
    controlled.delete(object);
    for (const user of game.users) user.targets.delete(object);
  });
  socket.on("userActivity", (id, user) => targetFor(game.users.get(user), canvas.scene.tokens.get(id)));
}

const closeHud = () => document.getElementById("token-hud")?.remove();

const hud = strict("canvas.tokens.hud", {
  get element() {
    return document.getElementById("token-hud");
  },
  bind: async (object) => openHud(object.document),
  close: async () => closeHud(),
});

function barInput(token) {
  const bar = token.getBarAttribute("bar1");
  const onkeydown = ({ key, target: { value } }) => {
    if (key !== "Enter") return;
    token.actor.modifyTokenAttribute(bar.attribute, Number(value), /^[+-]/.test(value), bar.type === "bar");
    closeHud();
  };
  return bar && element("input", { ariaLabel: "Bar", value: bar.value, onkeydown });
}

function openHud(token) {
  closeHud();
  const statuses = Object.values(CONFIG.statusEffects).filter((status) => status.hud !== false);
  const right = [
    game.user.isGM && button("Toggle visibility", () => token.update({ hidden: !token.hidden }), "◌"),
    button("Toggle combat", () => toggleCombatant(token), "⚔"),
    ...statuses.map(({ id, name }) => button(game.i18n.localize(name), () => token.actor.toggleStatusEffect(id), "!")),
  ];
  const hud = element(
    "div",
    { id: "token-hud", style: `left: ${token.x - 43}px; top: ${token.y}px` },
    element("div.col.left", {}, barInput(token)),
    element("div.col.right", {}, ...right),
  );
  hud.addEventListener("click", (event) => event.target.closest("button") && closeHud());
  Hooks.callAll("renderTokenHUD", strict("TokenHUD", { object: token.object }), hud, {}, {});
  document.body.append(hud);
}

/** Foundry writes the nameplate anew and then calls the hook. What is written on it later shows at once. */
function drawNameplate(token) {
  const { nameplate } = token.object;
  const text = document.createTextNode(token.name);
  const set = (value) => {
    const drawn = document.querySelector(`[data-token-id="${token.id}"]`)?.firstChild;
    for (const node of [text, drawn]) if (node) node.data = value;
  };
  Object.defineProperty(nameplate, "text", { get: () => text.data, set });
  Hooks.callAll("refreshToken", token.object);
  return text;
}

function drawToken(token) {
  const face = token.texture.src === DEFAULT_TOKEN ? "" : `; background: url(${token.texture.src}) center / cover`;
  const mine = token.actor?.isOwner;
  const bar = token.displayBars >= (mine ? 40 : 50) && token.getBarAttribute("bar1");
  const node = element(
    "div.token",
    {
      dataset: { tokenId: token.id },
      style: `left: ${token.x}px; top: ${token.y}px${face}`,
      onclick: (event) => (event.shiftKey ? target(token) : mine && control(token)),
      ondblclick: () =>
        token.actor?.testUserPermission(game.user, "LIMITED") && token.actor.sheet?.render({ force: true }),
      oncontextmenu: () => {
        if (mine) for (const act of [control, openHud]) act(token);
        return false;
      },
    },
    drawNameplate(token),
    element("span.bar", {}, bar && `${bar.value}${bar.type === "bar" ? `/${bar.max}` : ""}`),
    element("span.statuses", {}, (token.actor?.icons ?? []).join(" ")),
  );
  node.classList.toggle("hidden", token.hidden);
  return node;
}

export function drawBoard() {
  const tokens = canvas.scene?.tokens.filter((token) => game.user.isGM || !token.hidden) ?? [];
  const sighted = game.user.isGM || tokens.some((token) => token.actor?.isOwner && token.sight.enabled);
  const board = document.getElementById("board");
  board.classList.toggle("blind", Boolean(canvas.scene?.tokenVision) && !sighted);
  // A token that is only marked must stay the same element, or the second half of a double click would miss it.
  for (const node of board.children) node.classList.remove("controlled", "targeted");
  redraw(board, ...tokens.map(drawToken));
  for (const [index, { object }] of tokens.entries()) {
    board.children[index].classList.toggle("controlled", controlled.has(object));
    board.children[index].classList.toggle("targeted", game.user.targets.has(object));
  }
}
