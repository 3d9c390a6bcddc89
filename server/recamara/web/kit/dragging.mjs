/** Dragging a person to Foundry's map, from one of our windows there or from the dashboard beside it. */

/** Foundry reads a drag as JSON in its plain text, and tells one kind from another by its `type`. */
export const DRAGGED_PERSON = "RecamaraPerson";

/**
 * The attributes of what the GM drags someone by. Text in it cannot be selected, so leave their notes outside.
 * @param {string} character
 */
export function personHandle(character) {
  const ondragstart = (/** @type {DragEvent} */ { dataTransfer }) =>
    dataTransfer?.setData("text/plain", JSON.stringify({ type: DRAGGED_PERSON, character }));
  return {
    draggable: /** @type {const} */ ("true"),
    "data-drag": character,
    ondragstart,
  };
}
