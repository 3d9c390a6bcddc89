import assert from "node:assert/strict";
import { test } from "node:test";
import { Client } from "../../../server/recamara/web/kit/client/client.mjs";

const STATE = { characters: {}, clues: {}, prompts: {} };
const settled = () => new Promise((resolve) => setImmediate(resolve));

/** A client whose server is the test. */
function seat(context, options) {
  const socket = Object.assign(new EventTarget(), { sent: [], close() {} });
  socket.send = (text) => socket.sent.push(JSON.parse(text));
  const client = new Client({ open: () => socket, hello: {}, ...options });
  context.after(() => client.close());
  const tell = (frame) => socket.dispatchEvent(new MessageEvent("message", { data: JSON.stringify(frame) }));
  const answer = (fields) => tell({ type: "result", id: socket.sent.at(-1).id, ...fields });
  tell({ type: "welcome", epoch: "e", seq: 1, state: STATE });
  answer({});
  return { client, sent: socket.sent, tell, answer };
}

test("an answer that was slower than an entry brings back nothing that the entry changed or took", async (context) => {
  const { client, tell, answer } = seat(context);
  client.archive.need("ash", "key", "map");
  await settled();
  tell({ type: "entry", seq: 2, events: [], archive: { clues: { ash: null, key: { text: "new" } } } });
  const old = { text: "old" };
  answer({ archive: { clues: { ash: old, key: old, map: old } }, after: null });
  await settled();
  assert.deepEqual({ ...client.state.clues }, { key: { text: "new" }, map: old });
});

test("in Foundry, a welcome waits for every page of those who have an actor", (context) => {
  const { client, sent, answer } = seat(context, { withTied: true });
  answer({ archive: { characters: { doyle: {} } }, after: "doyle" });
  assert.deepEqual([client.state, sent.at(-1).after], [null, "doyle"]);
  answer({ archive: { characters: { nora: {} } }, after: null });
  assert.deepEqual(Object.keys(client.state.characters), ["doyle", "nora"]);
});
