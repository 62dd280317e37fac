// What waits in this browser, as text to copy out. Plain HTTP has no clipboard API.

import { el } from "./dom.js";

export const countWaiting = (count) => (count === 1 ? "1 entry waits" : `${count} entries wait`);

export function copyBox() {
  const text = el("textarea", { rows: 5, readonly: true, "aria-label": "The waiting entries" });
  const outcome = el("span", { class: "label", role: "status" });
  function copy() {
    text.focus();
    text.setSelectionRange(0, text.value.length);
    outcome.textContent = document.execCommand("copy") ? "Copied." : "It is selected. Copy it from the menu.";
  }
  return {
    node: el("details", { class: "copy" }, el("summary", {}, "Show as text"), text, el("div", { class: "buttons" }, el("button", { onclick: copy }, "Copy"), outcome)),
    show(lines) {
      if (lines !== text.value) [text.value, outcome.textContent] = [lines, ""];
    },
  };
}
