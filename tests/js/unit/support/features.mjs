// The features of a browser that a script or a stylesheet may be too new for, by their names in MDN's data.

import { createRequire } from "node:module";
import postcss from "postcss";
import ts from "typescript";

const MDN = createRequire(import.meta.url)("@mdn/browser-compat-data");

const OLDEST_IOS = 16;

const entryOf = (feature) => feature.split(".").reduce((entry, name) => entry?.[name], MDN);
const isKnown = (feature) => Boolean(entryOf(feature)?.__compat);

/** The first version of iOS whose Safari has a feature, with no flag and under that name or prefix. */
export function since(feature, prefix = undefined) {
  const versions = [entryOf(feature).__compat.support.safari_ios]
    .flat()
    .filter((support) => support.prefix === prefix && !support.flags && !support.alternative_name)
    .map(({ version_added }) => Number.parseFloat(String(version_added).replace("≤", "")));
  return Math.min(...versions.filter(Number.isFinite));
}

export const isTooNew = (feature) => since(feature) > OLDEST_IOS;

/** Each feature below those named, at any depth, by its own name. The shallowest comes first. */
function below(...queue) {
  const found = new Map();
  for (const path of queue) {
    for (const name of Object.keys(entryOf(path)).filter((key) => key !== "__compat")) {
      queue.push(`${path}.${name}`);
      const plain = name.replace(/_static$/, "");
      if (isKnown(`${path}.${name}`)) found.set(plain, [...(found.get(plain) ?? []), `${path}.${name}`]);
    }
  }
  return found;
}

const matches = (text, pattern) => [...text.matchAll(pattern)].map(([, name]) => name);

const CSS_TYPES = below("css.types");
const UNITS = [
  [/^[dsl]v(h|w|i|b|min|max)$/, "css.types.length.viewport_percentage_units_dynamic"],
  [/^cq/, "css.types.length.container_query_length_units"],
];

function featuresOfValue(value) {
  const bare = value.replace(/"[^"]*"|--[\w-]+|#\w+/g, "");
  return [
    ...matches(bare, /([a-z][\w-]*)\(/g).map((name) => CSS_TYPES.get(name)?.[0]),
    ...matches(bare, /\b(\w+)\(from /g).map((name) => `css.types.color.${name}.relative_syntax`),
    ...matches(bare, /\d([a-z]+)\b/g).map(
      (unit) => UNITS.find(([pattern]) => pattern.test(unit))?.[1] ?? `css.types.length.${unit}`,
    ),
  ];
}

function featuresOfNode(node) {
  const nested = node.type !== "decl" && node.type !== "comment" && node.parent.type === "rule";
  const nesting = nested ? ["css.selectors.nesting"] : [];
  if (node.type === "rule") {
    return [...nesting, ...matches(node.selector, /:([a-z-]+)/g).map((name) => `css.selectors.${name}`)];
  }
  if (node.type === "atrule") {
    const rule = `css.at-rules.${node.name}`;
    const asked = matches(node.params, /\(([a-z-]+)/g).map((name) => `${rule}.${name}`);
    const styled = node.params.includes("style(") ? [`${rule}.style_queries_for_custom_properties`] : [];
    return [...nesting, rule, ...asked, ...styled, ...(/[<>]/.test(node.params) ? [`${rule}.range_syntax`] : [])];
  }
  if (node.type !== "decl") return [];
  const property = `css.properties.${node.prop}`;
  const prefixed = node.parent.some(({ prop }) => prop === `-webkit-${node.prop}`);
  const keywords = node.value.split(/[\s,]+/).map((keyword) => `${property}.${keyword}`);
  const own =
    prefixed && isKnown(property) && since(property, "-webkit-") < since(property) ? [] : [property, ...keywords];
  return [...own, ...featuresOfValue(node.value)];
}

/** @returns {{feature: string, line: number}[]} */
export function featuresOfStyles(text) {
  const found = [];
  postcss.parse(text).walk((node) => {
    const features = featuresOfNode(node).filter((feature) => feature && isKnown(feature));
    found.push(...features.map((feature) => ({ feature, line: node.source.start.line })));
  });
  return found;
}

const PATTERNS = [
  [/\(\?<[=!]/, "javascript.regular_expressions.lookbehind_assertion"],
  [/\(\?[ims-]+:/, "javascript.regular_expressions.modifier"],
];

/** Where TypeScript's name for a type is not MDN's. */
const OWNERS = {
  ReadonlyArray: "Array",
  ReadonlySet: "Set",
  ReadonlyMap: "Map",
  IteratorObject: "Iterator",
  Body: "Response",
  ParentNode: "Element",
  ChildNode: "Element",
  ARIAMixin: "Element",
  HTMLOrSVGElement: "HTMLElement",
  GlobalEventHandlers: "HTMLElement",
  WindowOrWorkerGlobalScope: "Window",
};

const MEMBERS = below("api", "javascript.builtins");

/** A variable holds what is static in a type of the DOM. */
function membersOf(holder, name) {
  const type = OWNERS[holder.name.text] ?? holder.name.text.replace(/Constructor$/, "");
  const ofTheDom = `api.${type}.${name}${ts.isVariableDeclaration(holder) ? "_static" : ""}`;
  return [`javascript.builtins.${type}.${name}`, `javascript.builtins.Intl.${type}.${name}`, ofTheDom];
}

/** What a name stands for, if it is the browser that declares it. */
function featuresOfSymbol(symbol, program) {
  const declarations = (symbol?.declarations ?? []).filter((each) =>
    program.isSourceFileDefaultLibrary(each.getSourceFile()),
  );
  return declarations.flatMap((declaration) => {
    const holder = ts.findAncestor(
      declaration.parent,
      (node) => ts.isInterfaceDeclaration(node) || ts.isVariableDeclaration(node) || ts.isModuleDeclaration(node),
    );
    if (holder) return membersOf(holder, symbol.name);
    return ["javascript.builtins", "api", "api.Window"].map((parent) => `${parent}.${symbol.name}`);
  });
}

/** The attributes and handlers given to `h(tag, {…})`. */
function featuresOfElement([tag, attributes]) {
  if (!ts.isStringLiteralLike(tag)) return [];
  const given = attributes && ts.isObjectLiteralExpression(attributes) ? attributes.properties : [];
  const element = `html.elements.${tag.text}`;
  const features = given.flatMap(({ name }) => [
    `html.global_attributes.${name?.text}`,
    `${element}.${name?.text}`,
    ...["Element", "HTMLElement"].map((type) => `api.${type}.${name?.text?.replace(/^on(.+)/, "$1_event")}`),
  ]);
  return [element, ...features];
}

function featuresOfSyntax(node, program) {
  const checker = program.getTypeChecker();
  // Asking for a type is slow, so only the names that are new in some type are looked into.
  if (ts.isIdentifier(node) && MEMBERS.get(node.text)?.some(isTooNew)) {
    const { parent } = node;
    const destructured = ts.isBindingElement(parent) && ts.isObjectBindingPattern(parent.parent);
    const symbol = destructured
      ? checker.getTypeAtLocation(parent.parent).getProperty(node.text)
      : checker.getSymbolAtLocation(node);
    const called = parent.name === node && ts.isCallExpression(parent.parent) && parent.parent.expression === parent;
    // A method of something untyped may be that of any type, so it gets the benefit of the doubt.
    if (!symbol && called)
      return MEMBERS.get(node.text)
        .toSorted((a, b) => since(a) - since(b))
        .slice(0, 1);
    return featuresOfSymbol(symbol, program);
  }
  if (ts.isRegularExpressionLiteral(node) || ts.isStringLiteralLike(node) || ts.isTemplateLiteralToken(node)) {
    const sets = ts.isRegularExpressionLiteral(node) && /\/\w*v\w*$/.test(node.text);
    const found = PATTERNS.filter(([pattern]) => pattern.test(node.text)).map(([, feature]) => feature);
    return sets ? [...found, "javascript.builtins.RegExp.unicodeSets"] : found;
  }
  if (ts.isCallExpression(node) && node.expression.text === "h") return featuresOfElement(node.arguments);
  if (ts.isClassStaticBlockDeclaration(node)) return ["javascript.classes.static.initialization_blocks"];
  if (ts.isVariableDeclarationList(node) && node.flags & ts.NodeFlags.Using) return ["javascript.statements.using"];
  return [];
}

/** @returns {{feature: string, line: number}[]} */
export function featuresOfScript(source, program) {
  const found = [];
  const visit = (node) => {
    for (const feature of new Set(featuresOfSyntax(node, program).filter(isKnown))) {
      found.push({ feature, line: source.getLineAndCharacterOfPosition(node.getStart()).line + 1 });
    }
    ts.forEachChild(node, visit);
  };
  visit(source);
  return found;
}
