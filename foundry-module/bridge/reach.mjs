/** Which pairings of a Foundry page and a server address browsers stand in the way of. */

const LOOPBACK = /^(localhost|.*\.localhost|127\.[\d.]+|\[::1\])$/;
const PRIVATE = /^((10|192\.168|169\.254|172\.(1[6-9]|2\d|3[01]))\.[\d.]+|\[f[cde].*\]|[^.:]+|.*\.(local|lan))$/;

const isLocal = (/** @type {URL} */ url) => LOOPBACK.test(url.hostname) || PRIVATE.test(url.hostname);

/**
 * What to suspect, besides a server that is off, when a connection fails. The link is tried as given regardless.
 * @param {string} pageUrl
 * @param {string} socketUrl
 * @returns {"mixed_content" | "public_http" | "permission" | "certificate" | null}
 */
export function obstacle(pageUrl, socketUrl) {
  const [page, socket] = [new URL(pageUrl), new URL(socketUrl)];
  const secure = page.protocol === "https:";
  if (secure && socket.protocol === "ws:" && !LOOPBACK.test(socket.hostname)) return "mixed_content";
  if (!isLocal(page) && isLocal(socket)) return secure ? "permission" : "public_http";
  return socket.protocol === "wss:" ? "certificate" : null;
}
