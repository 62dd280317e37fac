// The form for a note. Its text outlasts a reload and a change of view, until it is sent or cancelled.

import { el, refill } from "./dom.js";
import { shrinkPhoto } from "./photo.js";
import { forTheTab } from "./storage.js";

/** @param {string} name @param {(row: Row, photo?: string) => void} onSave */
export function notePanel(name, onSave) {
  const key = `playtrace-note:${name}`;
  const node = el("div", {});
  const shown = el("div", { class: "buttons" });
  let photo = forTheTab.get(`${key}:photo`) || undefined;
  let shrinking = Promise.resolve();

  function hold(taken, problem) {
    photo = taken || undefined;
    forTheTab.set(`${key}:photo`, taken);
    refill(shown, problem, photo && [el("img", { class: "photo small", src: photo, alt: "The note's photo" }), el("button", { class: "quiet", onclick: () => hold("") }, "Remove")]);
  }

  function photoButton() {
    const input = el("input", { type: "file", accept: "image/*", hidden: true, "aria-label": "Photo" });
    input.onchange = () => {
      if (input.files[0]) shrinking = shrinkPhoto(input.files[0]).then((taken) => hold(taken, !taken && "That is no photo that this browser can read."));
      input.value = "";
    };
    return [input, el("button", { onclick: () => input.click() }, "Photo")];
  }

  function close() {
    forTheTab.remove(key);
    hold("");
    refill(node);
  }

  function draw() {
    const keep = () => forTheTab.set(key, text.value);
    const text = el("textarea", { rows: 2, maxlength: 10000, placeholder: "What happened, or what should change?", "aria-label": "Note", oninput: keep });
    text.value = forTheTab.get(key) ?? "";
    hold(photo ?? "");
    const save = (tag) => async () => {
      await shrinking;
      if (!text.isConnected) return; // a second tap
      if (!text.value.trim() && !photo) return text.focus();
      onSave({ action: "note", note: text.value.trim() || "A photo.", cells: tag ? { value: tag } : {} }, photo);
      close();
    };
    refill(node, el(
      "div", { class: "panel" }, text, shown,
      el(
        "div", { class: "buttons" },
        el("button", { class: "primary", onclick: save("") }, "Save note"),
        el("button", { onclick: save("question") }, "Rule question"),
        el("button", { onclick: save("idea") }, "Idea"),
        photoButton(),
        el("button", { class: "quiet", onclick: close }, "Cancel"),
      ),
    ));
    return text;
  }

  const field = () => node.querySelector("textarea") ?? draw();
  if (forTheTab.get(key) || photo) draw();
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
