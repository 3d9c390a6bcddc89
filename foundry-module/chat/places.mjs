/** Where a private card goes in a log that Foundry orders by its own clock, and draws a hundred messages at a time. */

import { isLaterCard, storedCard } from "./card-post.mjs";

/** @type {Map<string | null, PromiseWithResolvers<void>>} */
const arrivals = new Map();

/**
 * The message that a private card goes before: the next shared card, or any talk since `at`. The shared cards on
 * either side tell how far Foundry's clock is from the server's.
 * @param {string} id
 * @param {number} [at] By the server's clock, for a card that is not new.
 */
export function messageAfter(id, at = Infinity) {
  const messages = game.messages.filter(({ visible }) => visible);
  const previous = messages.findLastIndex((message) => isLaterCard(id, message.id));
  const later = messages.slice(previous + 1);
  const next = later.find((message) => isLaterCard(message.id, id));
  const lags = [messages[previous], next].flatMap((card) => {
    const entry = storedCard(card)?.entry;
    return card && entry ? card.timestamp - Date.parse(entry.at) : [];
  });
  const then = at + (lags.length ? Math.min(...lags) : 0);
  return later.find((message) => message === next || message.timestamp > then);
}

/** @param {string | null} id */
function arrival(id) {
  const known = arrivals.get(id) ?? Promise.withResolvers();
  arrivals.set(id, known);
  return known;
}

/** Settles once a message is in the log, which for an old one is when somebody scrolls back. @param {string} id */
export const inTheLog = (id) => arrival(id).promise;

/**
 * Foundry draws a message some time before it puts it in the log, where it first has a size.
 * @type {(message: ChatMessage.Implementation, html: HTMLElement) => void}
 */
export function watchArrival({ id }, html) {
  const observer = new ResizeObserver(() => {
    if (!html.isConnected) return;
    observer.disconnect();
    arrival(id).resolve();
  });
  observer.observe(html);
}
