/** The state as its author would have it, with what waits drawn over it. It judges and merges nothing: the server will. */

import { currentBoard, merge, picturesOf, stringBetween } from "./state.mjs";

/** @import { Work } from "./outbox.mjs" */

/** @type {WeakSet<object>} */
const unsent = new WeakSet();

/**
 * Whether a note, a clue, a card or a string shows something that has not been sent yet.
 * @param {object} view
 */
export const isWaiting = (view) => unsent.has(view);

/** @type {<View extends object>(view: View) => View} */
function waiting(view) {
  unsent.add(view);
  return view;
}

/** @type {(state: Wire.StateView, commands: (Work & {id: string})[]) => Wire.StateView} */
export function overlay(state, commands) {
  return commands.reduce((shown, command) => merge(shown, changesOf(shown, command)), state);
}

/** @type {(state: Wire.StateView, command: Work & {id: string}) => Wire.Changes} */
function changesOf(state, command) {
  switch (command.type) {
    case "write_note":
      return noted(state, command);
    case "share_clue": {
      const clue = state.clues[command.clue];
      return clue ? { clues: { ...state.clues, [clue.id]: waiting({ ...clue, shared: true }) } } : {};
    }
    case "pin":
      return changed(state.pins?.[command.pin] ?? newCard(state, command), { x: command.x, y: command.y });
    case "edit_pin": {
      const card = state.pins?.[command.pin];
      const { text, kind, done } = command;
      return changed(card, { text: text ?? card?.text, kind: kind ?? card?.kind, done: done ?? card?.done });
    }
    case "unpin":
      return changed(state.pins?.[command.pin], { down: !command.back });
    case "tie": {
      const { ends } = command;
      const string = stringBetween(state, ends) ?? { id: command.string ?? command.id, ends };
      return { strings: { [string.id]: waiting({ ...string, text: command.text ?? string.text }) } };
    }
    case "untie": {
      const string = stringBetween(state, command.ends);
      return string ? { strings: { [string.id]: null } } : {};
    }
    case "start_board": {
      const after = command.after ?? currentBoard(state);
      return { boards: Object.fromEntries([after, after + 1].map((number) => [number, { id: `${number}`, number }])) };
    }
  }
}

/** @type {(state: Wire.StateView, command: Wire.WriteNote & {id: string}) => Wire.Changes} */
function noted({ notes = {} }, { id, character, clue, person, note, text, shared }) {
  const isMeant = (/** @type {Wire.NoteView} */ each) =>
    each.character === character && (note ? each.id === note : clue ? each.clue === clue : each.person === person);
  const written = Object.values(notes).find(isMeant) ?? { id: note ?? id, character, clue, person };
  return { notes: { [written.id]: text?.trim() ? waiting({ ...written, text, shared }) : null } };
}

/** @type {(card: Wire.PinView | undefined, changes: Partial<Wire.PinView>) => Wire.Changes} */
function changed(card, changes) {
  return card ? { pins: { [card.id]: waiting({ ...card, ...changes }) } } : {};
}

/** @type {(state: Wire.StateView, command: Wire.Pin) => Wire.PinView | undefined} */
function newCard(state, { pin: id, x, y, board, clue, person, text, kind = "theory" }) {
  const card = { id, x, y, board: board ?? currentBoard(state) };
  const [found, met] = [state.clues[clue ?? ""], state.people?.[person ?? ""]];
  if (found) return { ...card, clue, title: found.title, text: found.text, picture: picturesOf(state, found.id)[0] };
  if (met) return { ...card, person, title: met.name, picture: met.portrait };
  return text ? { ...card, text, kind } : undefined;
}
