import { Refusal } from "./refusal.mjs";

/** @typedef {{origin: string, table: string, token: string, socketUrl: string, dashboardUrl: string}} TableLink */

const ADDRESS = /(?:http|ws)(s?):\/\/((?:(?!:\/\/)[^#?])+)\/t\/([\w-]+)[^#]*(.*)/i;
// With the spaces gone, only a token's length tells it from the words that follow.
const TOKEN = /[#&]token=([\da-f]{48}|[\w-]+)/;

/**
 * Read a table's link as it is pasted: perhaps among words or quotes, or broken where a terminal wrapped it. Its
 * scheme decides between `ws:` and `wss:`. `origin` keeps any path under which a proxy serves Recámara.
 * @param {string} text
 * @returns {TableLink}
 */
export function parseLink(text) {
  const [, secure, server, table, fragment] = text.replace(/\s/g, "").match(ADDRESS) ?? [];
  const base = `http${secure}://${server}`;
  if (!table || !URL.canParse(base)) throw new Refusal("bad_link");
  const [, token] = fragment.match(TOKEN) ?? [];
  if (!token) throw new Refusal("link_without_token");

  const url = new URL(base);
  const origin = url.origin + url.pathname.replace(/\/$/, "");
  return {
    origin,
    table,
    token,
    socketUrl: `${origin.replace(/^http/, "ws")}/t/${table}/ws`,
    dashboardUrl: `${origin}/t/${table}/#token=${token}`,
  };
}
