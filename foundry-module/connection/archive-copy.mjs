/** The words of a player's archive, for their copy: fetched whole, and searched in the browser. */

import { layered, withoutNulls } from "/web/kit/client/archive.mjs";
import { currentBoard } from "/web/kit/client/state.mjs";
import { fold } from "/web/kit/text.mjs";

/** @typedef {import("/web/kit/client/client.mjs").Client} Client */

/** @type {(client: Client) => Promise<Wire.ArchiveView>} */
export async function fetchArchive(client) {
  const state = /** @type {Wire.StateView} */ (client.told);
  /** @type {Wire.ArchiveView} */
  let whole = {};
  /** @type {string | null} */
  let after = "";
  while (after !== null) {
    /** @type {Wire.ArchiveResult} */
    const page = await client.ask({ type: "archive", after, limit: 500 });
    [whole, after] = [layered(whole, page.archive), page.after];
  }
  for (const { number: board } of Object.values(state.boards ?? {})) {
    if (board !== currentBoard(state)) whole = layered(whole, (await client.ask({ type: "archive", board })).archive);
  }
  return whole;
}

/**
 * As in the rest of the copy, its only characters are those who have signed a note.
 * @type {(archive: Wire.ArchiveView, client: Client) => Wire.ArchiveView}
 */
export function toKeep(archive, { told, user }) {
  const kept = withoutNulls(archive);
  const authors = Object.values(kept.notes ?? {}).flatMap((note) => told?.characters[note?.character ?? ""] ?? []);
  const others = authors.filter(({ owners }) => !owners.includes(user ?? ""));
  return { ...kept, characters: Object.fromEntries(others.map((each) => [each.id, each])) };
}

/**
 * It brings the whole archive, since that is at hand, and finds in it what the server would.
 * @type {(archive: Wire.ArchiveView, query: Wire.Archive) => Omit<Wire.ArchiveResult, "type">}
 */
export function searchCopy(archive, { text = "", kind, after, limit = 200 }) {
  const { clues = {}, people = {}, notes = {} } = withoutNulls(archive);
  const notesOn = Map.groupBy(Object.values(notes), (note) => note?.clue ?? note?.person);
  const words = fold(text).match(/[\p{L}\p{N}]+/gu) ?? [];
  const things = [
    ...Object.values(clues).map(({ id, place, title, text }) => ({ kind: "clue", id, texts: [place, title, text] })),
    ...Object.entries(people).map(([id, person]) => ({ kind: "person", id, texts: [person?.name] })),
  ];
  const found = things
    .filter((thing) => thing.kind === (kind ?? thing.kind))
    .map(({ kind, id, texts }) => {
      const said = fold([...texts, ...(notesOn.get(id) ?? []).map((note) => note?.text)].join(" "));
      return { kind: /** @type {Wire.Found["kind"]} */ (kind), id, said };
    })
    .filter(({ said }) => words.every((word) => said.includes(word)))
    .sort((one, other) => one.kind.localeCompare(other.kind) || one.said.localeCompare(other.said));
  const end = Number(after || 0) + limit;
  return { found: found.slice(end - limit, end), archive, after: end < found.length ? String(end) : null };
}
