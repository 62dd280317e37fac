// The form for "A rule changes here". Words need no server. For a dial or a version, the server makes the row.

import { el, refill } from "./dom.js";
import { consult } from "./requests.js";
import { forTheTab, keptInput } from "./storage.js";

const UNREACHABLE = "A dial or a version needs the connection to Playtrace. Say it in words, or try again.";

/** @param {string} session @param {(row: Row) => unknown} onSave gives a true value if the row was taken */
export function ruleChangePanel(session, onSave) {
  const key = `playtrace-rule-change:${session}`;
  const node = el("div", {});

  function close() {
    forTheTab.remove(key);
    refill(node);
  }

  /** @param {Dial} dial */
  function inputFor({ value, options }) {
    const choices = typeof value === "boolean" ? { true: "yes", false: "no" } : options;
    if (!Object.keys(choices).length) return el("input", { type: typeof value === "string" ? "text" : "number", step: "any", value, "aria-label": "New value" });
    return el("select", { "aria-label": "New value" }, Object.entries(choices).map(([choice, words]) => el("option", { value: choice, selected: choice === String(value) }, words)));
  }

  /** @param {Dial} dial @param {string} typed */
  function valueFrom({ value }, typed) {
    if (typeof value === "boolean") return typed === "true";
    return typeof value === "string" || !typed ? typed : Number(typed);
  }

  function draw() {
    const words = el("input", { type: "text", maxlength: 500, placeholder: "What changes, in a few words", "aria-label": "What changes" });
    const [settings, problem] = [el("div", { class: "entry" }), el("p", { role: "alert" })];
    /** @type {() => object} The dial and its value, or the version. It is null for words alone. */
    let wanted = () => null;
    let isSaving = false;
    keptInput(words, key);

    /** @param {Changes} changes */
    function offer({ dials, versions }) {
      const group = (label, options) => options.length > 0 && el("optgroup", { label }, options.map(([value, text]) => el("option", { value }, text)));
      const what = el(
        "select", { "aria-label": "A dial or a version", onchange: choose },
        el("option", { value: "" }, "In words only. Or turn a dial…"),
        group("Turn a dial", dials.map((dial) => [`dial ${dial.key}`, dial.label])),
        group("Go on under another version", versions.map(([id, name]) => [`version ${id}`, name])),
      );
      function choose() {
        const dial = dials.find((each) => `dial ${each.key}` === what.value);
        const [version] = versions.find(([id]) => `version ${id}` === what.value) ?? [];
        const input = dial && inputFor(dial);
        wanted = () => (dial ? { dial: dial.key, value: valueFrom(dial, input.value) } : version && { version });
        words.placeholder = what.value ? "Why? (optional)" : "What changes, in a few words";
        refill(problem);
        refill(settings, what, input);
        (input || what).focus();
      }
      refill(settings, what);
    }

    async function save() {
      const [note, change] = [words.value.trim(), wanted()];
      if (!change && !note) return words.focus();
      const made = change ? await consult(session, "switch", { text: JSON.stringify(change) }) : {};
      if (!made || made.refusal) return refill(problem, made?.refusal ?? UNREACHABLE);
      if (words.isConnected && (await onSave({ action: "switch", note, cells: change ? { value: made.value } : {} }))) close();
    }

    function submit(event) {
      event.preventDefault();
      if (isSaving) return;
      isSaving = true;
      save().finally(() => (isSaving = false));
    }

    refill(node, el(
      "form", { class: "panel rule-change", onsubmit: submit }, words, settings, problem,
      el("div", { class: "buttons" }, el("button", { class: "primary" }, "Change from here"), el("button", { type: "button", class: "quiet", onclick: close }, "Cancel")),
      el("p", { class: "label" }, "The session then counts for no version's means. You can save its rules as the next version afterwards."),
    ));
    consult(session, "changes").then((changes) => changes && offer(changes));
    return words;
  }

  if (forTheTab.get(key)) draw();
  return { node, open: () => (node.querySelector("input") ?? draw()).focus() };
}
