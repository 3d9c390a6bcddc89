/** Building elements, and redrawing them without disturbing whoever is using them. */

/**
 * @typedef {Node | string | number | boolean | null | undefined | Children} Child
 * @typedef {Child[]} Children
 * @typedef {{handlers?: Record<string, (event: Event) => unknown>, forced?: Record<string, unknown>}} Behaviour
 * @typedef {{inputs: unknown[], draw: () => Child}} Recipe
 */

/**
 * The attributes in use. Add one here when a screen first needs it.
 * @typedef {"class" | "id" | "role" | "title" | "tabindex" | "hidden" | "lang" | `aria-${string}` | `data-${string}`
 *   | "inert" | "key" | "own" | "vars"} Common
 * @typedef {"accept" | "alt" | "autocapitalize" | "autocomplete" | "autofocus" | "checked" | "colspan" | "datetime"
 *   | "disabled" | "download" | "draggable" | "for" | "height" | "href" | "inputmode" | "label" | "list" | "max" | "maxlength" | "min"
 *   | "multiple" | "name" | "novalidate" | "open" | "part" | "placeholder" | "popover" | "readonly" | "rel" | "rows" | "scope" | "selected"
 *   | "spellcheck" | "src" | "start" | "target" | "type" | "value" | "width" | "wrap"} OfHtml
 * @typedef {"cx" | "cy" | "d" | "height" | "points" | "r" | "rx" | "ry" | "transform" | "viewBox" | "width"
 *   | `${"x" | "y"}${"" | 1 | 2}`} OfSvg
 */

/**
 * An event as its handler on that element gets it.
 * @template {Element} On
 * @template {keyof HTMLElementEventMap} [Type="change"]
 * @typedef {HTMLElementEventMap[Type] & {currentTarget: On, target: Element}} EventAt
 */

/**
 * @template {Element} [On=HTMLElement]
 * @typedef {{[Name in Common | (On extends SVGElement ? OfSvg : OfHtml)]?: unknown}
 *   & {[Name in keyof On & ("value" | "checked") as `.${Name}`]?: On[Name]}
 *   & {[Type in keyof HTMLElementEventMap as `on${Type}`]?: ((event: EventAt<On, Type>) => unknown) | null}} Attributes
 */

/** @type {WeakMap<EventTarget, Behaviour>} */
const behaviours = new WeakMap();
/** @type {WeakMap<Element, Recipe>} */
const recipes = new WeakMap();
/** @type {WeakMap<Element, unknown[]>} The inputs of the children that a lazy element holds now. */
const drawnFrom = new WeakMap();
/**
 * Lists that show an option which has only been looked at, with their value before. A redraw forces nothing on them.
 * @type {WeakMap<Element, string>}
 */
export const undecided = new WeakMap();

/**
 * Make an element. Text always goes in as text.
 *
 * Besides plain attributes it takes `on…` handlers, `class` as a list, `vars` for CSS variables, and three things
 * for `patch`: a `key` among siblings, `own` to leave the children alone, and `.value` and the like to force a property.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes<HTMLElementTagNameMap[Tag]> | null} [attributes]
 * @param {...Child} children
 */
export function h(tag, attributes, ...children) {
  const element = document.createElement(tag);
  if (tag === "button") {
    element.setAttribute("type", "button");
    ignoreRepeats(element);
  }
  fill(element, attributes ?? {}, children);
  return element;
}

/**
 * @param {keyof SVGElementTagNameMap} tag
 * @param {Attributes<SVGElement> | null} [attributes]
 * @param {...Child} children
 */
export function svg(tag, attributes, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  fill(element, attributes ?? {}, children);
  return element;
}

/**
 * Leave an element's children for `patch` to draw, which it does again only when one of `inputs` is no longer the same.
 * @template {Element} Made
 * @param {Made} element An empty one, which must reach the page through `patch`.
 * @param {unknown[]} inputs All that the children and their handlers depend on.
 * @param {() => Child} draw
 */
export function lazy(element, inputs, draw) {
  element.toggleAttribute("data-lazy", true);
  recipes.set(element, { inputs, draw });
  return element;
}

/**
 * Make `parent` hold `children`, reusing its elements so that focus, open folds and typed text stay.
 * @param {Element} parent
 * @param {...Child} children
 */
export function patch(parent, ...children) {
  const spare = Map.groupBy(childrenOf(parent), identity);
  const wanted = flatten(children).map((child) => {
    const fresh = typeof child === "string" ? document.createTextNode(child) : child;
    const old = spare.get(identity(fresh))?.shift();
    if (!old) complete(fresh);
    else if (old !== fresh) update(old, fresh);
    return old ?? fresh;
  });
  for (const unused of spare.values()) for (const node of unused) node.remove();

  // Moving an element blurs it, so the others move around the one that holds the focus.
  const focused = parent.ownerDocument.activeElement;
  /** @type {Node | null} */
  let next = parent.firstChild;
  for (const node of wanted) {
    if (node === next || (node.parentNode === parent && node.contains(focused))) next = node.nextSibling;
    else parent.insertBefore(node, next);
  }
}

/** @param {Event} event */
function dispatch(event) {
  if (event.currentTarget) behaviours.get(event.currentTarget)?.handlers?.[event.type]?.(event);
}

/**
 * @param {Children} children
 * @param {(Node | string)[]} [found]
 */
function flatten(children, found = []) {
  for (const child of children) {
    if (Array.isArray(child)) flatten(child, found);
    else if (typeof child === "number") found.push(String(child));
    else if (child && child !== true) found.push(child);
  }
  return found;
}

/**
 * @param {HTMLElement | SVGElement} element
 * @param {Record<string, unknown>} attributes
 * @param {Children} children
 */
function fill(element, attributes, children) {
  /** @type {Behaviour} */
  const behaviour = {};
  for (const name in attributes) {
    const value = attributes[name];
    if (value === null || value === undefined) continue;
    if (typeof value === "function")
      behaviour.handlers = { ...behaviour.handlers, [name.slice(2)]: (event) => value(event) };
    else if (name.startsWith(".")) behaviour.forced = { ...behaviour.forced, [name.slice(1)]: value };
    else if (name === "vars") for (const [key, each] of Object.entries(value)) element.style.setProperty(key, each);
    else if (name === "key" || name === "own") element.setAttribute(`data-${name}`, String(value));
    else if (Array.isArray(value)) element.setAttribute(name, value.filter(Boolean).join(" "));
    else if (typeof value === "boolean" && !name.startsWith("aria-")) element.toggleAttribute(name, value);
    else element.setAttribute(name, String(value));
  }
  if (children.length > 0) element.append(...flatten(children));
  if (behaviour.handlers || behaviour.forced) adopt(element, behaviour);
}

/**
 * @param {Element} element
 * @param {Behaviour} behaviour
 */
function adopt(element, behaviour) {
  behaviours.set(element, behaviour);
  for (const type in behaviour.handlers) element.addEventListener(type, dispatch);
  if (undecided.has(element)) return;
  for (const [name, value] of Object.entries(behaviour.forced ?? {})) {
    if (Reflect.get(element, name) !== value) Reflect.set(element, name, value);
  }
}

/**
 * Nodes of one identity stand in for each other, in order. The first class is part of it, so that a notice which
 * appears above a form does not take the form's place.
 * @param {Node} node
 */
function identity(node) {
  if (node.nodeType !== Node.ELEMENT_NODE) return node.nodeName;
  const element = /** @type {Element} */ (node);
  const key = element.getAttribute("data-key") ?? (element.id || element.getAttribute("name"));
  const kind = element.nodeName === "OPTION" ? element.getAttribute("value") : element.classList[0];
  return `${element.nodeName} ${key === null ? `.${kind}` : `#${key}`}${recipes.has(element) ? " lazy" : ""}`;
}

/**
 * @param {Node} oldNode
 * @param {Node} freshNode
 */
function update(oldNode, freshNode) {
  if (oldNode.nodeType !== Node.ELEMENT_NODE) {
    if (oldNode.nodeValue !== freshNode.nodeValue) oldNode.nodeValue = freshNode.nodeValue;
    return;
  }
  const old = /** @type {HTMLElement} */ (oldNode);
  const fresh = /** @type {HTMLElement} */ (freshNode);
  const select = old.nodeName === "SELECT" ? /** @type {HTMLSelectElement} */ (old) : null;
  const picked = select && pickedByHand(select);
  copyAttributes(old, fresh);
  if (recipes.has(fresh)) drawLazy(old, fresh);
  else if (!sameText(old, fresh) && !old.hasAttribute("data-own")) patch(old, childrenOf(fresh));
  if (picked?.isConnected) picked.selected = true;
  const behaviour = behaviours.get(fresh);
  if (behaviour) adopt(old, behaviour);
  else behaviours.delete(old);
}

/**
 * Draw what is lazy in a node that is new to the page. A select can take its value only once it has its options.
 * @param {Node} node
 */
function complete(node) {
  if (node.nodeType !== Node.ELEMENT_NODE) return;
  const element = /** @type {Element} */ (node);
  for (const each of [element, ...element.querySelectorAll("[data-lazy]")]) {
    if (!recipes.has(each) || drawnFrom.has(each)) continue;
    drawLazy(each, each);
    adopt(each, behaviours.get(each) ?? {});
  }
}

/**
 * @param {Element} old
 * @param {Element} fresh
 */
function drawLazy(old, fresh) {
  const { inputs, draw } = /** @type {Recipe} */ (recipes.get(fresh));
  const before = drawnFrom.get(old);
  if (before?.length !== inputs.length || inputs.some((input, index) => input !== before[index])) patch(old, draw());
  drawnFrom.set(old, inputs);
}

/** @type {(old: Element, fresh: Element) => boolean} */
const sameText = (old, fresh) =>
  !old.firstElementChild && !fresh.firstElementChild && old.textContent === fresh.textContent;

/**
 * Several times quicker than spreading `childNodes`.
 * @param {Node} parent
 */
function childrenOf(parent) {
  const children = [];
  for (let child = parent.firstChild; child; child = child.nextSibling) children.push(child);
  return children;
}

/**
 * Inputs stop following their default once edited; a select does not, unless it is helped.
 * @param {HTMLSelectElement} select
 */
function pickedByHand(select) {
  const byDefault = select.querySelector("option[selected]") ?? select.options[0];
  const picked = select.options[select.selectedIndex];
  return select.multiple || picked === byDefault ? null : picked;
}

/**
 * @param {HTMLElement} old
 * @param {HTMLElement} fresh
 */
function copyAttributes(old, fresh) {
  for (const name of new Set([...old.getAttributeNames(), ...fresh.getAttributeNames()])) {
    const value = fresh.getAttribute(name);
    if (name === "open" || value === old.getAttribute(name)) continue;
    if (value === null) old.removeAttribute(name);
    // The Content-Security-Policy forbids the style attribute, but not the style object.
    else if (name === "style") old.style.cssText = fresh.style.cssText;
    else old.setAttribute(name, value);
  }
}

const DOUBLE_TAP_MS = 600;
const DOUBLE_TAP_PX = 24;

/** @type {PointerEvent | null} */
let lastTap = null;
let tappedTwice = false;

/**
 * A button with `data-repeat`, such as one that turns a page, takes every press.
 * @param {HTMLElement} button
 */
function ignoreRepeats(button) {
  button.addEventListener("pointerup", noteTap);
  button.addEventListener("click", (event) => (event.detail > 1 || (event.detail > 0 && tappedTwice)) && ignore(event));
  button.addEventListener("keydown", (event) => event.repeat && event.key === "Enter" && ignore(event));
}

/**
 * Browsers count the clicks of a mouse, but not always the taps of a finger.
 * @param {PointerEvent} event
 */
function noteTap(event) {
  const before = lastTap;
  lastTap = event.pointerType === "touch" ? event : null;
  tappedTwice =
    lastTap !== null &&
    before !== null &&
    event.timeStamp - before.timeStamp < DOUBLE_TAP_MS &&
    Math.hypot(event.clientX - before.clientX, event.clientY - before.clientY) < DOUBLE_TAP_PX;
}

/** @param {Event} event */
function ignore(event) {
  if (/** @type {Element} */ (event.currentTarget).hasAttribute("data-repeat")) return;
  event.preventDefault();
  event.stopImmediatePropagation();
}

const KEEP_MS = 60_000;

/**
 * Hand the person a file.
 * @param {string} filename
 * @param {BlobPart[]} parts
 */
export function download(filename, parts) {
  const href = URL.createObjectURL(new Blob(parts, { type: "application/octet-stream" }));
  h("a", { href, download: filename }).click();
  setTimeout(() => URL.revokeObjectURL(href), KEEP_MS);
}
