// What the tap board says when something is amiss: a lost connection, an entry that was not applied, a broken rule.

import { LOCKED_OUT, enterCode } from "../shared/requests.js";
import { chip, el, refill } from "../shared/dom.js";
import { isAllKept } from "../shared/outbox.js";
import { keptInput } from "../shared/storage.js";
import { waitingBox } from "../shared/waiting.js";

/** @param {string} session @param {boolean} isOwnPage whether it is /table, which opens without the server */
export function troublePanel(session, isOwnPage) {
  const [words, warning, box] = [el("p", { role: "alert" }), el("strong", { role: "alert" }), waitingBox(`/api/sessions/${session}/table`)];
  const code = el("input", { type: "text", "aria-label": "Access code", placeholder: "The code on the host's screen", autocapitalize: "none", autocomplete: "off" });
  const verdict = el("span", { role: "alert" });
  const knock = async (event) => (event.preventDefault(), (verdict.textContent = await enterCode(session, code.value)));
  const door = el("form", { onsubmit: knock }, el("div", { class: "entry" }, code, el("button", {}, "Enter")), verdict);
  const wayOn = !isOwnPage && el("a", { href: `/table?session=${session}` }, "Go on at the table's page");
  const node = el("div", { class: "panel warn trouble", hidden: true }, words, warning, door, wayOn, box.node);
  const say = (where, text) => where.textContent !== text && (where.textContent = text);
  return {
    node,
    /** @param {string} trouble @param {Parcel[]} waiting */
    show(trouble, waiting) {
      node.hidden = !trouble;
      say(words, trouble && `${trouble} What you enter waits in this browser, and is sent as soon as that is possible.`);
      say(warning, isAllKept() ? "" : "This browser's storage is full or switched off, so closing the page would lose what waits. Keep it open, and save the file.");
      [warning.hidden, door.hidden, box.node.hidden] = [isAllKept(), trouble !== LOCKED_OUT, !waiting.length];
      box.show(waiting);
    },
  };
}

/** One at a time, the earliest first. @param {string} session @param {(held: Held, line: string) => void} onMend @param {(held: Held[]) => void} onDismiss */
export function heldPanel(session, onMend, onDismiss) {
  const node = el("div", {});
  let shown = "";
  return {
    node,
    /** @param {Held[]} all @param {Player[]} players */
    show(all, players) {
      if (JSON.stringify(all) === shown) return;
      shown = JSON.stringify(all);
      const [held] = all;
      if (!held) return refill(node);
      const line = el("input", { type: "text", value: held.text, maxlength: 2000, "aria-label": "The entry that was not applied", autocapitalize: "none", autocomplete: "off" });
      keptInput(line, `playtrace-held:${session}:${held.key}`);
      const mend = (event) => (event.preventDefault(), onMend(held, line.value));
      const plain = (label, onclick) => el("button", { type: "button", onclick }, label);
      const asWhose = (player) => plain([chip(player), player.name], () => onMend(held, `${JSON.stringify(player.name)} ${line.value}`));
      const reason = el("p", {}, held.reason);
      const entry = [line, !held.asks_whose && reason]; // any other reason may quote the text
      refill(node, el(
        "form", { class: "panel warn held", onsubmit: mend },
        el("strong", {}, all.length > 1 ? `${all.length} entries were kept, but not applied. Settle this one, and those that depend on it follow:` : "1 entry was kept, but not applied:"),
        held.is_secret ? el("details", { class: "copy" }, el("summary", {}, "Show the entry, which may name a hidden card"), entry) : entry,
        held.asks_whose && [reason, el("div", { class: "who" }, players.map(asWhose))],
        el("div", { class: "buttons" }, el("button", {}, "Apply as written here"), plain("Dismiss", () => onDismiss([held])), all.length > 1 && plain(`Drop all ${all.length}`, () => onDismiss(all))),
      ));
    },
  };
}

/** @param {string} session @param {string} message @param {(why: string) => void} onConfirm @param {() => void} onCancel */
export function ruleBreakPanel(session, message, onConfirm, onCancel) {
  const reason = el("input", { type: "text", maxlength: 500, placeholder: "Why? (optional)", "aria-label": "Reason" });
  const forget = keptInput(reason, `playtrace-reason:${session}`);
  return el(
    "div", { class: "panel warn" }, el("p", {}, `Not saved. ${message}`), reason,
    el(
      "div", { class: "buttons" },
      el("button", { onclick: () => (forget(), onConfirm(reason.value.trim())) }, "The table did it anyway"),
      el("button", { class: "quiet", onclick: () => (forget(), onCancel()) }, "Let me fix it"),
    ),
  );
}
