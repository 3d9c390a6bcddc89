/** Telling the story from what only prepares it. */

/**
 * A player's edit of their own sheet is told, since the table should know of it.
 * @param {Wire.AnyEvent} event
 * @param {Pick<Wire.RulebookResult, "preparation"> | null} rulebook
 */
export function isStory(event, rulebook) {
  return ("by_player" in event && Boolean(event.by_player)) || !rulebook?.preparation.includes(event.type);
}

/**
 * Whether an entry says no more than whose turn it is.
 * @param {Pick<Wire.Entry, "events">} entry
 */
export function isTurnMarker({ events }) {
  return events.every(({ type }) => type === "turn_started" || type === "round_started");
}
