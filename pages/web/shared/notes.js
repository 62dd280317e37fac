// The form for a note. Its text outlasts a reload and a change of view, until it is sent or cancelled.

import { el, refill } from "./dom.js";
import { forTheTab } from "./storage.js";

/** @param {string} name @param {(row: Row) => void} onSave */
export function notePanel(name, onSave) {
  const key = `playtrace-note:${name}`;
  const node = el("div", {});

  function close() {
    forTheTab.remove(key);
    refill(node);
  }

  function draw() {
    const keep = () => forTheTab.set(key, text.value);
    const text = el("textarea", { rows: 2, maxlength: 10000, placeholder: "What happened, or what should change?", "aria-label": "Note", oninput: keep });
    text.value = forTheTab.get(key) ?? "";
    const save = (tag) => () => {
      if (!text.value.trim()) return text.focus();
      onSave({ action: "note", note: text.value.trim(), cells: tag ? { value: tag } : {} });
      close();
    };
    refill(node, el(
      "div", { class: "panel" }, text,
      el(
        "div", { class: "buttons" },
        el("button", { class: "primary", onclick: save("") }, "Save note"),
        el("button", { onclick: save("question") }, "Rule question"),
        el("button", { onclick: save("idea") }, "Idea"),
        el("button", { class: "quiet", onclick: close }, "Cancel"),
      ),
    ));
    return text;
  }

  const field = () => node.querySelector("textarea") ?? draw();
  if (forTheTab.get(key)) draw();
  return {
    node,
    open: () => field().focus(),
    // For a note that was sent and not stored.
    giveBack(note) {
      const text = field();
      text.value = [note, text.value].filter(Boolean).join("\n");
      forTheTab.set(key, text.value);
    },
  };
}
