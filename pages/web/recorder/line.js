// One line to type or dictate into. The server says how it would be read; without one, words are still completed.

import { el, refill } from "../shared/dom.js";
import { consult } from "../shared/requests.js";
import { forTheTab } from "../shared/storage.js";

const TYPING_PAUSE_MS = 90;
const MOST_CHIPS = 8;
const LAST_WORD = /[^\s;]*$/;

/** The vocabulary's words that begin as the text ends. @param {string[]} words */
export function wordsFor(words, text) {
  const begun = text.match(LAST_WORD)[0].toLowerCase();
  return begun && !text.includes("#") ? words.filter((word) => word.toLowerCase().startsWith(begun)).slice(0, MOST_CHIPS) : [];
}

/** A word may be several, as "fill bags" is, so it replaces as much of the text as it begins with. */
export function completed(text, word) {
  const starts = [...text.matchAll(/[^\s;]+/g)].map(({ index }) => index);
  const start = starts.find((index) => word.toLowerCase().startsWith(text.slice(index).toLowerCase())) ?? text.search(LAST_WORD);
  return `${text.slice(0, start)}${word} `;
}

/** @param {string} session @param {LineHooks} hooks */
export function lineBox(session, { vocabulary, isOffline, onSend }) {
  const key = `playtrace-line:${session}`;
  let [timer, changes, offered] = [null, 0, []];
  const input = el("input", {
    type: "text", maxlength: 2000, "aria-label": "Type or dictate a turn", placeholder: "Or type a turn", title: "Key: /",
    autocomplete: "off", autocapitalize: "none", autocorrect: "off", spellcheck: "false", enterkeyhint: "send", oninput: changed, onkeydown: pressed,
  });
  const [chips, help] = [el("div", { class: "chips" }), el("dl", { class: "help", hidden: true })];
  const reading = el("div", { class: "reading", "aria-live": "polite" });
  // A press on these leaves the focus, and so a phone's keyboard, where it is.
  const beside = (attributes, label) => el("button", { onmousedown: (event) => event.preventDefault(), ...attributes }, label);
  const sender = beside({ class: "primary", onclick: submit }, "Send");
  const helper = beside({ "aria-label": "How to write a line", "aria-expanded": "false", onclick: toggleHelp }, "?");
  const node = el("div", { class: "typing" }, el("div", { class: "entry" }, input, sender, helper), chips, reading, help);

  function toggleHelp() {
    help.hidden = !help.hidden;
    helper.setAttribute("aria-expanded", String(!help.hidden));
    refill(help, (vocabulary()?.help ?? []).map(([example, meaning]) => [el("dt", {}, example), el("dd", {}, meaning)]));
  }

  function write(text) {
    input.value = text;
    changed();
  }

  function offer(words) {
    offered = words;
    refill(chips, words.map((word) => beside({ tabindex: -1, onclick: () => (write(completed(input.value, word)), input.focus()) }, word)));
  }

  // Whatever is shown belongs to the text and the table as they are now.
  function changed() {
    const [text, mine] = [input.value, ++changes];
    forTheTab.set(key, text);
    clearTimeout(timer);
    sender.hidden = !text.trim();
    node.classList.toggle("begun", !sender.hidden);
    offer(wordsFor(vocabulary()?.words ?? [], text));
    refill(reading, /^\s*[^\s#]/.test(text) && isOffline() && "It will be read once Playtrace is back. With no name, it is taken for whoever is next.");
    if (!text.trim() || isOffline()) return;
    timer = setTimeout(async () => {
      /** @type {Preview} */
      const preview = await consult(session, "line", { text });
      if (!preview || mine !== changes) return;
      offer(preview.completions);
      refill(reading, preview.refusal && el("p", { class: "refusal" }, preview.refusal), preview.growth && growthButton(...preview.growth), preview.steps.map(([sentence, finding]) => el("p", {}, sentence, finding && el("span", { class: "finding" }, finding))));
      if (input.matches(":focus")) node.scrollIntoView({ block: "nearest" });
    }, TYPING_PAUSE_MS);
  }

  function growthButton(label, line, unread) {
    return el("button", { class: "growth", onclick: () => (onSend(line) && write(unread), input.focus()) }, label);
  }

  function submit() {
    const growth = /** @type {HTMLElement} */ (reading.querySelector(".growth"));
    if (growth) return growth.focus(); // a second Enter accepts it
    if (input.value.trim() && onSend(input.value.trim())) write("");
    input.focus();
  }

  function pressed(event) {
    if (event.isComposing) return;
    if (event.key === "Enter") submit();
    else if (event.key === "Escape") input.blur();
    else if (event.key === "Tab" && !event.shiftKey && offered.length && input.value.match(LAST_WORD)[0]) write(completed(input.value, offered[0]));
    else return;
    event.preventDefault();
  }

  return {
    node,
    open: () => input.focus(),
    restore: () => write(forTheTab.get(key) ?? ""),
    refresh: changed,
    giveBack: (line) => write([line, input.value].filter(Boolean).join("; ")),
    takeAgain: (line) => input.value.startsWith(line) && write(input.value.slice(line.length).replace(/^; /, "")),
  };
}
