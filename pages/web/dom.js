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
const el = (tag, attributes, ...children) => fill(document.createElement(tag), attributes, children);
const svg = (tag, attributes, ...children) =>
  fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
const refill = (node, ...children) => node.replaceChildren(...kept(children));

const PIPS = { 1: [4], 2: [2, 6], 3: [2, 4, 6], 4: [0, 2, 6, 8], 5: [0, 2, 4, 6, 8], 6: [0, 2, 3, 5, 6, 8] };

function dieFace(face) {
  const pips = PIPS[face].map((at) => svg("circle", { cx: 5 + (at % 3) * 5, cy: 5 + Math.floor(at / 3) * 5, r: 1.8 }));
  return svg("svg", { class: "die", viewBox: "0 0 20 20", role: "img", "aria-label": face }, pips);
}

function chip(player) {
  return el("span", { class: "chip", style: `background:${player.colour};color:${player.ink}`, "aria-hidden": "true" }, player.initials);
}

// Shortcuts work without a click to focus first, but never while somebody is typing.
function onShortcut(handle) {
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
function asComponent(mount) {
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
