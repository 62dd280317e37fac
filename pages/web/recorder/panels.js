// What the tap board says when something is amiss: a lost connection, an entry that was not applied, a broken rule.

import { LOCKED_OUT, enterCode } from "../shared/requests.js";
import { asText, isAllKept } from "../shared/outbox.js";
import { el, refill } from "../shared/dom.js";
import { copyBox } from "../shared/waiting.js";

/** @param {string} session @param {boolean} isOwnPage whether it is /table, which opens without the server */
export function troublePanel(session, isOwnPage) {
  const [words, warning, box] = [el("p", { role: "alert" }), el("strong", { role: "alert" }), copyBox()];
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
      say(warning, isAllKept() ? "" : "This browser's storage is full or switched off, so closing the page would lose what waits. Keep it open, and copy the text out.");
      [warning.hidden, door.hidden, box.node.hidden] = [isAllKept(), trouble !== LOCKED_OUT, !waiting.length];
      box.show(asText(waiting));
    },
  };
}

/** One at a time, the earliest first. @param {(held: Held, line: string) => void} onMend @param {(held: Held) => void} onDismiss */
export function heldPanel(onMend, onDismiss) {
  const node = el("div", {});
  let shown = "";
  return {
    node,
    /** @param {Held[]} all */
    show(all) {
      if (JSON.stringify(all) === shown) return;
      shown = JSON.stringify(all);
      const [held] = all;
      if (!held) return refill(node);
      const line = el("input", { type: "text", value: held.text, maxlength: 2000, "aria-label": "The entry that was not applied", autocapitalize: "none", autocomplete: "off" });
      const mend = (event) => (event.preventDefault(), onMend(held, line.value));
      // The next one takes this one's place, under a second tap.
      const dismiss = (event) => event.detail < 2 && onDismiss(held);
      refill(node, el(
        "form", { class: "panel warn held", onsubmit: mend },
        el("strong", {}, all.length > 1 ? `${all.length} entries were kept, but not applied. The first:` : "1 entry was kept, but not applied:"), line, el("p", {}, held.reason),
        el("div", { class: "buttons" }, el("button", {}, "Apply as written here"), el("button", { type: "button", onclick: dismiss }, "Dismiss")),
      ));
    },
  };
}

/** @param {string} message @param {(why: string) => void} onConfirm @param {() => void} onCancel */
export function ruleBreakPanel(message, onConfirm, onCancel) {
  const reason = el("input", { type: "text", maxlength: 500, placeholder: "Why? (optional)", "aria-label": "Reason" });
  return el(
    "div", { class: "panel warn" }, el("p", {}, `Not saved. ${message}`), reason,
    el("div", { class: "buttons" }, el("button", { onclick: () => onConfirm(reason.value.trim()) }, "The table did it anyway"), el("button", { class: "quiet", onclick: onCancel }, "Let me fix it")),
  );
}

/** @param {TableView} view @param {{ rewound: boolean, cleared: boolean }} outcome @param {() => void} onCarryOn */
export function overtakenPanel(view, { rewound, cleared }, onCarryOn) {
  return (rewound || cleared) && el(
    "div", { class: "panel warn" },
    el("p", {}, `Another device entered "${rewound ? view.revision.words : view.undo}". ${cleared ? "What you had begun was not stored." : ""}`),
    rewound && el("button", { class: "primary", onclick: onCarryOn }, `Carry on with ${view.heading}`),
  );
}
