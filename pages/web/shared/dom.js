// Builds elements. Strings become text nodes, so nobody's name or note is ever markup.

function fill(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes ?? {})) {
    // A listener, not the property, which would cancel the event whenever a handler gives false.
    if (name.startsWith("on")) node.addEventListener(name.slice(2), value || null);
    else if (value !== false && value != null) node.setAttribute(name, value === true ? "" : value);
  }
  node.append(...kept(children));
  return node;
}

const kept = (children) => children.flat(3).filter((child) => child != null && child !== false && child !== "");
/** @type {<K extends keyof HTMLElementTagNameMap>(tag: K, attributes?: object, ...children: any[]) => HTMLElementTagNameMap[K]} */
export const el = (tag, attributes, ...children) => fill(document.createElement(tag), attributes, children);
/** @type {(tag: string, attributes?: object, ...children: any[]) => SVGElement} */
export const svg = (tag, attributes, ...children) =>
  fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
/** @type {(node: Element, ...children: any[]) => void} */
export const refill = (node, ...children) => node.replaceChildren(...kept(children));

/** As refill, but what looks the same stays, and needs no layout. Only buttons may have listeners, and alike ones must do alike. @param {Node} node */
export function retouch(node, ...children) {
  const wanted = kept(children).map((child) => (child instanceof Node ? child : new Text(child)));
  const present = [...node.childNodes];
  for (const spare of present.slice(wanted.length)) spare.remove();
  wanted.forEach((next, at) => {
    const old = present[at];
    if (!old) return void node.appendChild(next);
    if (old.isEqualNode(next)) return;
    const isSameBox = old instanceof Element && next instanceof Element && old.tagName === next.tagName && old.tagName !== "BUTTON";
    if (!isSameBox) return old.replaceWith(next);
    for (const name of old.getAttributeNames()) if (!next.hasAttribute(name)) old.removeAttribute(name);
    for (const { name, value } of next.attributes) if (old.getAttribute(name) !== value) old.setAttribute(name, value);
    retouch(old, [...next.childNodes]);
  });
}

/** @param {Node} node any in the document or the component that is meant */
export const focusedIn = (node) => /** @type {HTMLElement} */ (/** @type {Document} */ (node.getRootNode()).activeElement);
/** @param {ParentNode} parent @param {string} selector */
export const focusOn = (parent, selector) => /** @type {HTMLElement} */ (parent.querySelector(selector))?.focus({ preventScroll: true });

// Phones that are five years old lack these as methods.
export const hasOwn = (object, key) => Object.prototype.hasOwnProperty.call(object, key);
/** @type {<T>(list: T[]) => T} */
export const lastOf = (list) => list[list.length - 1];
/** @type {<T>(list: T[], test: (item: T) => boolean) => number} */
export const lastIndexWhere = (list, test) => list.map(test).lastIndexOf(true);

const PIPS = { 1: [4], 2: [2, 6], 3: [2, 4, 6], 4: [0, 2, 6, 8], 5: [0, 2, 4, 6, 8], 6: [0, 2, 3, 5, 6, 8] };

/** @param {string | number} face */
export function dieFace(face) {
  if (!hasOwn(PIPS, face)) return el("span", { class: "die word" }, face);
  const pips = PIPS[face].map((at) => svg("circle", { cx: 5 + (at % 3) * 5, cy: 5 + Math.floor(at / 3) * 5, r: 1.8 }));
  return svg("svg", { class: "die", viewBox: "0 0 20 20", role: "img", "aria-label": face }, pips);
}

/** @param {Player} player */
export function chip(player) {
  return el("span", { class: "chip", style: `background:${player.colour};color:${player.ink}`, "aria-hidden": "true" }, player.initials);
}

// Shortcuts work without a click to focus first, but never while somebody is typing.
/** @param {(event: KeyboardEvent, target: HTMLElement) => boolean | void} handle says whether it took the key */
export function onShortcut(handle) {
  const listener = (event) => {
    const target = event.composedPath()[0];
    const typing = target.matches?.("textarea, select, input:not([type=range]), [role=combobox], [role=listbox] *");
    if (typing || event.metaKey || event.ctrlKey || event.altKey) return;
    if (handle(event, target)) event.preventDefault();
  };
  document.addEventListener("keydown", listener, true);
  return () => document.removeEventListener("keydown", listener, true);
}

// Streamlit calls a component again on every rerun; what it shows must outlive those calls.
/** @param {(root: HTMLElement, first: any, setStateValue: SetState) => Mounted} mount */
export function asComponent(mount) {
  const mounted = new WeakMap();
  return ({ parentElement, data, setStateValue }) => {
    if (!mounted.has(parentElement)) {
      const root = parentElement.appendChild(el("div", { class: "playtrace" }));
      mounted.set(parentElement, { root, ...mount(root, data, setStateValue) });
    } else {
      mounted.get(parentElement).update(data);
    }
    return () => {
      const view = mounted.get(parentElement);
      view?.stop?.();
      view?.root.remove();
      mounted.delete(parentElement);
    };
  };
}
