/**
 * Text as it is compared: case, accents and stray spaces make no difference.
 * @param {string} text
 */
export function fold(text) {
  return text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase().replace(/\s+/g, " ").trim();
}

/**
 * One line of text, with everything that Markdown could read as markup, a list or a link escaped.
 * @param {string} text
 */
export const markdownLiteral = (text) =>
  text
    .trim()
    .replace(/\s+/g, " ")
    .replace(/[\\`*_[\]<>#|~&$@]|^[-+=]|(?<=^\d+)[.)]|:(?=\/\/)|(?<=\bwww)\./gi, "\\$&");
