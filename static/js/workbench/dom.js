// A small virtual DOM: describe elements, then patch the page to match. Elements that stay are
// changed in place, so focus, selection and scrolling survive. Text is only ever set as text.

const LIVE = new Set(["value", "checked"]);
const drawn = new WeakMap();
const drawnFrom = new WeakMap();

/** `h("p.small.muted", { title }, …children)`. The attributes may be left out. */
export function h(selector, ...rest) {
  const [tag, ...classes] = selector.split(".");
  const given = isAttributes(rest[0]) ? rest.shift() : {};
  const className = [...classes, given.class].flat().filter(Boolean).join(" ");
  return { tag, attributes: { ...given, class: className || null }, children: rest };
}

class Memo {
  constructor(inputs, describe, at) {
    this.inputs = inputs;
    this.describe = describe;
    this.attributes = { at };
  }
}

/**
 * An element of a long list. It is described again only when one of its `inputs` has changed, so
 * they must cover all that it shows and that its handlers use. `at` repeats that of its attributes.
 * @param {unknown[]} inputs
 * @param {number} [at]
 */
export function memo(inputs, describe, at) {
  return new Memo(inputs, describe, at);
}

function isAttributes(value) {
  return value?.constructor === Object && !value.tag;
}

/**
 * A child is a description, a text, a node that somebody else draws, or nothing. Children are
 * matched by place, except those with a rising number `at`: these come and go singly.
 */
export function patch(parent, children) {
  let next = parent.firstChild;
  for (const child of [children].flat(Infinity)) {
    const at = child?.attributes?.at;
    while (drawn.get(next)?.at < (at ?? Infinity)) next = remove(next);
    const old = at === undefined || at === drawn.get(next)?.at ? next : null;
    const node = nodeFor(child, old);
    if (!old) parent.insertBefore(node, next);
    else if (node !== old) old.replaceWith(node);
    next = node.nextSibling;
  }
  while (next) next = remove(next);
}

/** Returns the node that followed it. */
function remove(node) {
  const { nextSibling } = node;
  node.remove();
  return nextSibling;
}

function nodeFor(child, old) {
  if (child instanceof Memo) return memoNodeFor(child, old);
  if (child instanceof Node) return child;
  if (child?.tag) return elementFor(child, old);
  const text = child ? String(child) : "";
  return old instanceof Text && old.data === text ? old : new Text(text);
}

function memoNodeFor({ inputs, describe }, old) {
  const before = drawnFrom.get(old);
  if (before?.length === inputs.length && inputs.every((one, n) => one === before[n])) return old;
  const element = elementFor(describe(), old);
  drawnFrom.set(element, inputs);
  return element;
}

function elementFor({ tag, attributes, children }, old) {
  const isSame = drawn.has(old) && old.localName === tag && drawn.get(old).key === attributes.key;
  const element = isSame ? old : document.createElement(tag);
  const before = drawn.get(element) ?? {};
  // Children first: a select takes a value only once it has the option.
  patch(element, children);
  for (const name of Object.keys({ ...before, ...attributes })) {
    if (LIVE.has(name) || attributes[name] !== before[name]) set(element, name, attributes[name]);
  }
  drawn.set(element, attributes);
  drawnFrom.delete(element);
  return element;
}

function set(element, name, value) {
  if (name === "key" || name === "at") return;
  if (name.startsWith("on")) element[name] = value ?? null;
  else if (LIVE.has(name)) element[name] !== (value ?? "") && (element[name] = value ?? "");
  else if (value === null || value === undefined) element.removeAttribute(name);
  else if (name.startsWith("aria-")) element.setAttribute(name, value);
  else if (typeof value === "boolean") element.toggleAttribute(name, value);
  else element.setAttribute(name, value);
}

export function focusOn(id) {
  const element = document.getElementById(id);
  element?.closest("details")?.setAttribute("open", "");
  element?.focus();
}
