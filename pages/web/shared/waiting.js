// What waits in this browser: as a file that Files takes, and as text to copy out. Plain HTTP has no clipboard API.

import { asFile, asText } from "./outbox.js";
import { el } from "./dom.js";

export const countWaiting = (count) => (count === 1 ? "1 entry waits" : `${count} entries wait`);

/** @param {string} url of the view whose entries these are */
export function waitingBox(url) {
  const text = el("textarea", { rows: 5, readonly: true, "aria-label": "The waiting entries" });
  const [copied, saved] = [0, 1].map(() => el("span", { class: "label", role: "status" }));
  function copy() {
    text.focus();
    text.setSelectionRange(0, text.value.length);
    copied.textContent = document.execCommand("copy") ? "Copied." : "It is selected. Copy it from the menu.";
  }
  function save() {
    const href = URL.createObjectURL(new Blob([asFile(url)], { type: "application/json" }));
    el("a", { href, download: `waiting-entries-${new Date().toISOString().slice(0, 10)}.json` }).click();
    saved.textContent = "Drop the file on Playtrace's Files page. Nothing is stored twice.";
  }
  return {
    node: el(
      "div", { class: "waiting" },
      el("p", {}, "If the evening ends first, save what waits: a browser may forget it within a week."),
      el("div", { class: "buttons" }, el("button", { onclick: save }, "Save as a file"), saved),
      el("details", { class: "copy" }, el("summary", {}, "Show as text"), text, el("div", { class: "buttons" }, el("button", { onclick: copy }, "Copy"), copied)),
    ),
    /** @param {Parcel[]} parcels */
    show(parcels) {
      if (asText(parcels) !== text.value) [text.value, copied.textContent, saved.textContent] = [asText(parcels), "", ""];
    },
  };
}
