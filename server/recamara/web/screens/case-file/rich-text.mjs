/** Rich text with nothing left but its words and its structure, for the server to read. */

const KEPT = /^(h[1-6]|p|div|blockquote|pre|ul|ol|li|table|tr|th|td|b|strong|i|em|s|del)$/;
const UNREAD = "head, script, template, svg, xml, nav, button:not(.rc-link)";
const HIDDEN = /display:\s*none|visibility:\s*hidden|mso-hide:\s*all/i;

/** @type {(text: string) => string} */
const escaped = (text) => text.replace(/[&<>"]/g, (sign) => `&#${sign.charCodeAt(0)};`);

/** @type {(node: Node) => string} */
export function bareHtml(node) {
  if (node.nodeType === Node.TEXT_NODE) return escaped(node.textContent ?? "");
  const inside = () => Array.from(node.childNodes, bareHtml).join("");
  if (node.nodeType !== Node.ELEMENT_NODE) return inside();
  const element = /** @type {HTMLElement} */ (node);
  const [name, style] = [element.localName, element.getAttribute("data-style") ?? ""];
  if (element.matches(UNREAD)) return "";
  // What the author hid becomes a comment, which is kept and never reaches a player.
  if (element.hidden || HIDDEN.test(style)) return comment(element.textContent ?? "");
  if (name === "br" || name === "hr") return `<${name}>`;
  if (name === "img" || element.dataset?.picture) return pictureOf(element);
  // Google Docs makes a span bold by its style, and wraps everything in a <b> that is not.
  const weight = /font-weight:\s*(\w+)/.exec(style)?.[1];
  if (name === "b" && weight === "normal") return inside();
  const tag = name === "span" && (weight === "bold" || Number(weight) >= 600) ? "b" : name;
  return KEPT.test(tag) ? `<${tag}>${inside()}</${tag}>` : inside();
}

/** @type {(text: string) => string} */
const comment = (text) => (text.trim() ? ` %%${escaped(text.replace(/%%|\s+/g, " ").trim())}%% ` : "");

/** @type {(picture: HTMLElement) => string} One that is not the table's goes by its file's name. */
function pictureOf(picture) {
  const source = picture.getAttribute("src") ?? "";
  const name = picture.dataset.picture ?? (source.startsWith("data:") ? "" : source.split(/[/\\]/).at(-1));
  const shows = picture.dataset.alt ?? picture.getAttribute("alt") ?? "";
  return `<img src="${escaped(name?.slice(0, 100) || "image")}" alt="${escaped(shows)}">`;
}

/**
 * An editor of Markdown puts its colours on the clipboard too, so text that has headings of its own is taken as it is.
 * @param {DataTransfer} clipboard
 * @returns {{text: string, html: boolean}}
 */
export function pastedText(clipboard) {
  const text = clipboard.getData("text/plain");
  // The page's security policy would report every style, even in a document that is never shown.
  const html = clipboard
    .getData("text/html")
    .replace(/<(\/?)style\b/gi, "<$1template")
    .replace(/<[^<>]*>/g, (tag) => tag.replace(/\sstyle(?=\s*=)/i, " data-style"));
  const { body } = new DOMParser().parseFromString(html, "text/html");
  const isRich = body.querySelector("h1, h2, h3, h4, p, li, table") && !/^#{1,3} \S/m.test(text);
  return isRich ? { text: bareHtml(body), html: true } : { text, html: false };
}
