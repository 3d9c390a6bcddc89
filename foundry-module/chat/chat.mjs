/**
 * The chat as this viewer may see it. A shared card is redrawn from the viewer's own feed, which adds such things as
 * the GM's ammunition line. Private entries become messages that exist on this page alone.
 */

import { entryCard, entryText } from "/web/screens/cards/cards.mjs";
import { guard, hook, report } from "../base/guard.mjs";
import { isMirrored } from "../base/package.mjs";
import { connection } from "../connection/connection.mjs";
import { cardId, chatStart, remainsOf, setChatStart, storedCard, told } from "./card-post.mjs";
import { diceOf, throwHere } from "./dice.mjs";
import { inTheLog, messageAfter, watchArrival } from "./places.mjs";

const FEED_LENGTH = 2_000;
const PAGE = 250;
const PRIVATE_CARDS_RECALLED = 200;
/** How long a private card waits, so as to come after the shared card that led to it. */
const CARD_WAIT_MS = 2_000;

/** @typedef {import("../connection/connection.mjs").Welcomed} Welcomed */

/** @type {Map<string, {entry: Wire.Entry, client: Welcomed}>} The viewer's own entries, by their card's id. */
const feed = new Map();
/** @type {WeakMap<object, () => Element | null>} */
const localMessages = new WeakMap();
/** @type {Set<{id: string, content: WeakRef<Element>}>} Foundry draws a message for the log, and again for each pop-up. */
const copies = new Set();
/** @type {Map<string, (value?: unknown) => void>} */
const awaitedCards = new Map();
/** @type {Promise<unknown>} */
let posting = Promise.resolve();

/** @param {Promise<void>} languageLoaded Foundry draws the log without waiting for it. */
export function registerChat(languageLoaded) {
  let loaded = false;
  languageLoaded.then(() => {
    loaded = true;
  });
  hook("cards", "renderChatMessageHTML", (message, html) => {
    watchArrival(message, html);
    if (loaded) draw(message, html);
    else languageLoaded.then(() => draw(message, html));
  });
  Hooks.on("createChatMessage", (message) => awaitedCards.get(message.id ?? "")?.());
  Hooks.on("deleteChatMessage", (_message, options, user) => {
    if (!game.messages.size && game.users.get(user)?.isGM && !isMirrored(options) && feed.size) clear();
  });
  /** @type {Welcomed | null} */
  let followed = null;
  connection.watch(() => {
    if (connection.client && connection.client !== followed) follow(connection.client);
    followed = connection.client;
  });
}

/**
 * Show something in this page's chat log without storing it anywhere.
 * @param {() => Element | null} content
 * @param {{id?: string, at?: number, before?: string, notify?: boolean}} [options]
 */
export async function postHere(content, { id = foundry.utils.randomID(), at, before, notify = true } = {}) {
  const me = game.user.id;
  // Foundry would put it ahead of any message with a later time, and this computer's clock may be slow.
  const timestamp = Math.max(at ?? Date.now(), (!before && game.messages.contents.at(-1)?.timestamp) || 0);
  const data = { _id: id, author: me, whisper: [me], speaker: { alias: "Recámara" }, timestamp };
  const message = new ChatMessage(data);
  localMessages.set(message, content);
  await ui.chat.postOne(message, { notify, before });
  return id;
}

/**
 * A private entry's card, ahead of any shared one that has overtaken it. An old one waits for its part of the log.
 * @param {string} id
 * @param {number} [at] When it happened, if it is being brought back.
 */
function postPrivate(id, at) {
  const next = messageAfter(id, at);
  const place = { id, at: next ? next.timestamp - 1 : at, before: next?.id, notify: !at };
  const post = async () => void (feed.has(id) && (await postHere(() => ownCard(id), place)));
  return at && next ? void inTheLog(next.id).then(() => inOrder(post)) : post();
}

/** @param {() => unknown} step */
function inOrder(step) {
  posting = posting.then(() => guard("private_cards", step));
}

/**
 * @param {ChatMessage.Implementation} message
 * @param {HTMLElement} html
 */
function draw(message, html) {
  const content = html.querySelector(".message-content");
  if (!content || !message.id) return;
  const local = localMessages.get(message);
  const stored = storedCard(message);
  if (!local && !stored) {
    if (!message.author?.isGM) for (const forged of content.querySelectorAll(".recamara")) forged.className = "";
    return;
  }
  const shared = () =>
    stored && entryCard(stored.entry, { rulebook: { ...connection.client?.rulebook, ...stored.rulebook } });
  content.replaceChildren((local ? local() : (ownCard(message.id) ?? shared())) ?? "");
  copies.add({ id: message.id, content: new WeakRef(content) });
  html.classList.add("recamara-message");
  if (!local) return;
  // Foundry's own controls look the message up among the stored ones.
  html.querySelector(".message-delete")?.remove();
  html.addEventListener("contextmenu", (event) => event.stopPropagation());
}

/** @param {string} id */
function ownCard(id) {
  const own = feed.get(id);
  return own ? entryCard(own.entry, own.client) : null;
}

/**
 * @param {Wire.Entry} entry
 * @param {Welcomed} client
 */
function remember(entry, client) {
  const id = cardId(client.epoch, entry.seq);
  feed.set(id, { entry, client });
  const [oldest] = feed.keys();
  if (feed.size > FEED_LENGTH) feed.delete(oldest);
  for (const copy of copies) {
    const content = copy.content.deref();
    if (!content) copies.delete(copy);
    else if (copy.id === id) content.replaceChildren(ownCard(id) ?? "");
  }
}

/** @param {Welcomed} client */
function follow(client) {
  client.on("entry", (entry) => client === connection.client && hear(entry, client));
  client.on("welcome", ({ restarted }) => restarted && recall(client));
  recall(client);
}

/**
 * @param {Wire.Entry} heard
 * @param {Welcomed} client
 */
function hear(heard, client) {
  const entry = told(heard, client);
  for (const event of entry.events) if (event.type === "undone") inOrder(() => takeBack(event.seq, client));
  const id = cardId(client.epoch, entry.seq);
  if (feed.has(id) || !entryText(entry, client)) return;
  remember(entry, client);
  const landed = throwHere(diceOf({ ...entry, events: entry.events.filter((event) => event.seen_by) }, client));
  if (isPrivate(entry)) inOrder(() => landed.then(() => postPrivate(id)));
  else if (!entry.replay) inOrder(() => sharedCard(id));
}

/**
 * @param {number} seq
 * @param {Welcomed} client
 */
async function takeBack(seq, client) {
  const id = cardId(client.epoch, seq);
  if (!feed.has(id)) return;
  // With the line down, only the strike is certain.
  const left = await remainsOf(seq, client).catch(() => feed.get(id)?.entry);
  if (left) return remember({ ...left, undone: true }, client);
  feed.delete(id);
  if (!game.messages.has(id)) await ui.chat.deleteMessage(id);
}

/** @param {Wire.Entry} entry */
function isPrivate(entry) {
  return entry.events.every((event) => event.seen_by);
}

/** @param {string} id */
async function sharedCard(id) {
  if (game.messages.has(id)) return;
  await new Promise((resolve) => {
    awaitedCards.set(id, resolve);
    setTimeout(resolve, CARD_WAIT_MS);
  });
  awaitedCards.delete(id);
}

/**
 * Bring back what a reload has wiped, as far back as the log goes.
 * @param {Welcomed} client
 */
function recall(client) {
  const start = chatStart(client.epoch, client.seq ?? 0);
  inOrder(async () => {
    const lost = (await entriesAfter(start, client))
      .map((entry) => told(entry, client))
      .filter((entry) => !feed.has(cardId(client.epoch, entry.seq)) && entryText(entry, client));
    for (const entry of lost) remember(entry, client);
    for (const { seq, at } of lost.filter(isPrivate).slice(-PRIVATE_CARDS_RECALLED))
      await postPrivate(cardId(client.epoch, seq), Date.parse(at));
  });
}

/**
 * @param {number} start
 * @param {Welcomed} client
 */
async function entriesAfter(start, client) {
  /** @type {Wire.Entry[]} */
  const entries = [];
  /** @type {number | null | undefined} */
  let before;
  while (before !== null && (before ?? Infinity) > start && entries.length < FEED_LENGTH) {
    const page = await client.ask({ type: "history", limit: PAGE, before }).catch(() => null);
    entries.unshift(...(page?.entries ?? []));
    before = page?.before ?? null;
  }
  return entries.filter(({ seq }) => seq > start);
}

/** A GM who clears the chat wants it clear of private cards too, now and after a reload. */
function clear() {
  const { client } = connection;
  for (const [id, { entry }] of feed) if (isPrivate(entry)) inOrder(() => ui.chat.deleteMessage(id));
  feed.clear();
  if (game.user.isGM && client) setChatStart(client.epoch, client.seq ?? 0).catch(report);
}
