// What a folder's source could use as a message key, read with TypeScript's parser.

import { readdirSync, readFileSync } from "node:fs";
import ts from "typescript";
import { ROOT } from "./words.mjs";

/** Stands for a template's `${…}`. */
export const HOLE = "*";

/** The texts that an expression may come to. */
function texts(node) {
  if (!node) return [];
  if (ts.isStringLiteralLike(node)) return [node.text];
  if (ts.isConditionalExpression(node)) return [...texts(node.whenTrue), ...texts(node.whenFalse)];
  if (!ts.isTemplateExpression(node)) return [];
  return [node.head.text + node.templateSpans.map((span) => HOLE + span.literal.text).join("")];
}

/** The names in an object literal, or null where they cannot be told. */
function names(node) {
  if (!node) return [];
  const plain = ts.isObjectLiteralExpression(node) && node.properties.every((property) => property.name?.text);
  return plain ? node.properties.map((property) => property.name.text) : null;
}

/** `strings` has every literal and template, `words` every name as well, and `calls` those with a text first. */
export function readSources(folder) {
  const found = { strings: new Set(), words: new Set(), calls: [] };
  const base = new URL(`${folder}/`, ROOT);
  for (const file of readdirSync(base, { recursive: true }).filter((name) => name.endsWith(".mjs"))) {
    const visit = (node) => {
      for (const text of texts(node)) found.strings.add(text);
      if (ts.isIdentifier(node) || ts.isStringLiteralLike(node)) found.words.add(node.text);
      if (ts.isCallExpression(node) || ts.isNewExpression(node)) {
        const [first, second] = node.arguments ?? [];
        for (const text of texts(first)) {
          found.calls.push({ file: `${folder}/${file}`, callee: node.expression.text, text, params: names(second) });
        }
      }
      ts.forEachChild(node, visit);
    };
    visit(ts.createSourceFile(file, readFileSync(new URL(file, base), "utf8"), ts.ScriptTarget.Latest));
  }
  return found;
}
