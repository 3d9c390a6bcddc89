import { Refusal } from "./refusal.mjs";

/** @typedef {{origin: string, table: string, token: string, socketUrl: string, dashboardUrl: string}} TableLink */

/**
 * Read a table's link as it is pasted, perhaps with words or quotes around it. Its scheme decides between `ws:` and
 * `wss:`. `origin` keeps any path under which a proxy serves Recámara.
 * @param {string} text
 * @returns {TableLink}
 */
export function parseLink(text) {
  const [address = ""] = text.match(/https?:\/\/[^\s"'<>«»“”]+/i) ?? [];
  const url = URL.canParse(address) ? new URL(address) : null;
  const [, prefix, table] = url?.pathname.match(/^(.*)\/t\/([^/]+)\/?$/) ?? [];
  if (!url || !table) throw new Refusal("bad_link");

  const token = new URLSearchParams(url.hash.slice(1)).get("token")?.replace(/[.,;)\]]+$/, "");
  if (!token) throw new Refusal("link_without_token");

  const origin = url.origin + prefix;
  return {
    origin,
    table,
    token,
    socketUrl: `${origin.replace(/^http/, "ws")}/t/${table}/ws`,
    dashboardUrl: `${origin}/t/${table}/#${new URLSearchParams({ token })}`,
  };
}
