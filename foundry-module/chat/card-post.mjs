/** The chat cards that everyone shares. They are documents, which every page can read, so they hold an observer's view. */

import { cardRulebook, entryText, isStory } from "/web/screens/cards/cards.mjs";
import { report } from "../base/guard.mjs";
import { mirrored, PACKAGE } from "../base/package.mjs";
import { diceOf } from "./dice.mjs";

/** @typedef {import("../connection/connection.mjs").Welcomed} Welcomed */

/** These would bury the story in a chat. A prompt is drawn in the tray, and the tracker says whose turn it is. */
const UNTOLD = new Set(["clock_advanced", "date_set", "encounter_reordered", "prompted", "turn_started"]);

/**
 * The part of an entry that belongs in the chat.
 * @param {Wire.Entry} entry
 * @param {Welcomed} client
 * @returns {Wire.Entry}
 */
export function told({ changes: _, archive: __, ...entry }, { rulebook }) {
  // An actor may be imported with no preview, and the GM must hear what was left out of it.
  const isTold = (/** @type {Wire.AnyEvent} */ event) =>
    event.type === "actor_imported" || (isStory(event, rulebook) && !UNTOLD.has(event.type));
  return { ...entry, events: entry.events.filter(isTold) };
}

/**
 * The same 16 characters on whichever tab posts the card.
 * @param {string | null} epoch
 * @param {number} seq
 */
export function cardId(epoch, seq) {
  const hash = [...(epoch ?? "")].reduce((sum, letter) => (sum * 31 + letter.charCodeAt(0)) % 36 ** 8, 0);
  return [hash, seq].map((number) => number.toString(36).padStart(8, "0")).join("");
}

/**
 * Whether two messages are cards of one table, the first of a later entry.
 * @param {string} id
 * @param {string} card
 */
export const isLaterCard = (id, card) => id > card && id.startsWith(card.slice(0, 8));

/**
 * The last entry that is not this chat's to show, because it came before the world joined the table or before the GM
 * cleared the log. Where that was not noted, the log begins with its oldest card.
 * @param {string | null} epoch
 * @param {number} fallback
 */
export function chatStart(epoch, fallback) {
  const noted = game.settings.get(PACKAGE, "chatStart");
  if (noted.epoch === epoch) return noted.seq ?? 0;
  const oldest = game.messages.find((message) => isLaterCard(message.id, cardId(epoch, 0)));
  return (storedCard(oldest)?.entry.seq ?? fallback + 1) - 1;
}

/** @type {(epoch: string | null, seq: number) => Promise<unknown>} */
export const setChatStart = (epoch, seq) => game.settings.set(PACKAGE, "chatStart", { epoch: epoch ?? "", seq });

/** @type {(epoch: string | null, fallback: number) => Promise<void>} */
export async function markChatStart(epoch, fallback) {
  if (game.settings.get(PACKAGE, "chatStart").epoch !== epoch) await setChatStart(epoch, chatStart(epoch, fallback));
}

/**
 * What a card holds, if it is one of ours. Players can write any flags, so only a GM's count.
 * @param {ChatMessage.Implementation | undefined} message
 * @returns {{entry: Wire.Entry, rulebook: ReturnType<typeof cardRulebook>} | null}
 */
export function storedCard(message) {
  const text = message?.author?.isGM && message.getFlag(PACKAGE, "card");
  if (!text) return null;
  const { entry, ...rulebook } = JSON.parse(text);
  // Cards posted by version 0.1 were marked as undone with a flag of their own.
  return { entry: { ...entry, undone: entry.undone || message.getFlag(PACKAGE, "undone") }, rulebook };
}

/**
 * Post an entry's card unless it is there, strike through what it undoes, and move the cursor past it.
 * @param {Wire.Entry} heard
 * @param {Welcomed} observer
 */
export async function postCard(heard, observer) {
  const entry = told(heard, observer);
  if (!entryText(entry, observer)) return undefined;

  const id = cardId(observer.epoch, entry.seq);
  const present = game.messages.get(id);
  const posted = storedCard(present);
  // Ids can be foreseen, so a player's message may be sitting on this one.
  if (!posted) await present?.delete(mirrored());
  const card = posted ? undefined : await createCard(id, entry, observer);

  for (const event of entry.events) if (event.type === "undone") await strikeThrough(event.seq, observer);
  await game.settings.set(PACKAGE, "cursor", { epoch: observer.epoch ?? "", seq: entry.seq });
  return card;
}

/**
 * What the reader's log keeps of an entry that has been undone. A clue, for one, is taken back.
 * @param {number} seq
 * @param {Welcomed} client
 * @returns {Promise<Wire.Entry | null>}
 */
export async function remainsOf(seq, client) {
  const { entries } = await client.ask({ type: "history", before: seq + 1, limit: 1 });
  const left = entries.find((entry) => entry.seq === seq);
  return left && entryText(told(left, client), client) ? told(left, client) : null;
}

/**
 * @param {number} seq
 * @param {Welcomed} observer
 */
async function strikeThrough(seq, observer) {
  const card = game.messages.get(cardId(observer.epoch, seq));
  if (!card) return;
  const left = await remainsOf(seq, observer);
  await (left ? card.update(cardContent(left, observer)) : card.delete(mirrored()));
}

/**
 * A card whose dice Foundry will not take is posted without them.
 * @param {string} id
 * @param {Wire.Entry} entry
 * @param {Welcomed} observer
 */
async function createCard(id, entry, observer) {
  const data = { _id: id, speaker: { alias: "Recámara" }, ...cardContent(entry, observer) };
  const create = (/** @type {object} */ dice) => ChatMessage.create({ ...data, ...dice }, { keepId: true });
  const rolls = diceOf(entry, observer);
  try {
    return await create(rolls.length ? { rolls, sound: CONFIG.sounds.dice } : {});
  } catch (error) {
    if (!rolls.length) throw error;
    const card = await create({});
    report(error, "dice");
    return card;
  }
}

/**
 * Each page draws the card from its flags, in its own language. The content is for exports, and for a world that
 * has the module turned off.
 * @param {Wire.Entry} entry
 * @param {Welcomed} observer
 */
function cardContent(entry, observer) {
  // As text, because Foundry would split a key that has a dot in it.
  const card = JSON.stringify({ entry, ...cardRulebook(entry, observer.rulebook) });
  return { content: asHtml(entryText(entry, observer)), flags: { [PACKAGE]: { card } } };
}

/** @param {string} text What everyone may read, such as the table's recap. */
export const postText = (text) => ChatMessage.create({ speaker: { alias: "Recámara" }, content: asHtml(text) });

/** @param {string} text */
export function asHtml(text) {
  // A word joiner is invisible, and keeps Foundry from reading "[[1d6]]" or "@UUID[x]" in a name.
  const inert = foundry.utils.escapeHTML(text).replace(/[[@]/g, "$&\u2060");
  return `<p>${inert.replaceAll("\n", "<br>")}</p>`;
}
