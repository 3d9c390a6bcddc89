import assert from "node:assert/strict";
import { test } from "node:test";
import { parseLink } from "../../../server/recamara/web/kit/client/client.mjs";

const TOKEN = "0123456789abcdef".repeat(3);
const LINK = `http://localhost:8765/t/mi-mesa/#token=${TOKEN}`;
const PARSED = {
  origin: "http://localhost:8765",
  table: "mi-mesa",
  token: TOKEN,
  socketUrl: "ws://localhost:8765/t/mi-mesa/ws",
  dashboardUrl: LINK,
};

for (const [server, socket] of [
  ["http://localhost:8765", "ws://localhost:8765"],
  ["https://localhost:8765", "wss://localhost:8765"],
  ["http://example.org", "ws://example.org"],
  ["https://example.org/juegos/recamara", "wss://example.org/juegos/recamara"],
  ["http://[::1]:8765", "ws://[::1]:8765"],
  ["ws://192.168.1.20:8765", "ws://192.168.1.20:8765"],
  ["WSS://Example.org", "wss://example.org"],
]) {
  test(`the scheme is used as given: ${server}`, () => {
    assert.equal(parseLink(`${server}/t/mi-mesa/#token=${TOKEN}`).socketUrl, `${socket}/t/mi-mesa/ws`);
  });
}

for (const [how, text] of Object.entries({
  "as it is": LINK,
  "with spaces and a BOM": `\ufeff \t${LINK}\u00a0\r\n`,
  "in quotes": `"${LINK}"`,
  "in Spanish quotes": `«${LINK}»`,
  "in a word processor's quotes": `‘${LINK}’`,
  "from a chat": `\`<${LINK}>\``,
  "as Markdown": `[la mesa](${LINK}).`,
  "in a sentence": `Aquí va el enlace: ${LINK} de Ana`,
  "beside other links": `Foundry: https://example.org/join Mesa: ${LINK} Voz: https://example.org/t/voz`,
  "with no last slash": LINK.replace("/#", "#"),
  "with a tracker's query": LINK.replace("#", "?utm_source=chat#"),
  "with more in the fragment": LINK.replace("#", "#view=casebook&"),
})) {
  test(`pasted ${how}`, () => assert.deepEqual(parseLink(text), PARSED));
}

test("wrapped at any column", () => {
  for (let column = 1; column < LINK.length; column++) {
    assert.deepEqual(parseLink(`${LINK.slice(0, column)}\r\n  ${LINK.slice(column)}`), PARSED);
  }
});

for (const [code, texts] of Object.entries({
  bad_link: [
    "",
    "hola",
    TOKEN,
    "http://localhost:30000/game",
    "ftp://host/t/a/#token=b",
    "http://a:99999/t/a/#token=b",
  ],
  link_without_token: ["http://localhost:8765/t/mi-mesa/", "http://localhost:8765/t/mi-mesa/#token="],
})) {
  for (const text of texts) {
    test(`"${text}" is refused as ${code}, without being repeated`, () => {
      assert.throws(() => parseLink(text), { code, message: code, value: null });
    });
  }
}
