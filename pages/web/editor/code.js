// An editor for a ruleset's text: a plain textarea over a coloured copy, so that undo, selection
// and a phone's keyboard are the browser's own.

import { el, refill } from "../shared/dom.js";

const SEND_AFTER_MS = 700;
const RESEND_MS = 3000;
const MOST_SUGGESTIONS = 8;
const INDENT = "    ";
const TOKENS = /(#.*)|(^\s*\[\[?[a-z_.]+\]\]?\s*$)|('''|""")|("[^"\n]*")|(\b\d[\d.]*)|([\p{L}_][\p{L}\d_]*)/gu;
const KEYWORDS = new Set("if elif else for while in is not and or def return break continue pass None True False true false".split(" "));

/** @param {HTMLElement} root @param {CodeView} first @param {SetState} setStateValue @returns {Mounted} */
export function mountCode(root, first, setStateValue) {
  let view = first;
  let timer = null;
  let suggested = [];
  let chosen = 0;
  let tabLeaves = false; // after Esc, so that a keyboard can get out
  const sent = new Set();

  const coloured = el("div", { class: "coloured", "aria-hidden": "true" });
  const suggestions = el("div", { class: "suggestions", role: "listbox", "aria-label": "Names" });
  const input = el("textarea", {
    "aria-label": first.label, spellcheck: "false", autocapitalize: "off", autocomplete: "off", autocorrect: "off",
    oninput: edited, onkeydown: key, onclick: () => suggest([]), onblur: () => (send(), suggest([])),
  });
  const scroller = el("div", { class: "code" }, el("div", { class: "sheets" }, coloured, input, suggestions));
  const problem = el("div", { role: "alert" });
  const names = el("div", { class: "buttons names" });
  root.append(scroller, problem, el("details", {}, el("summary", {}, "Names and functions"), names));

  /** @param {CodeView} next */
  function update(next) {
    const before = view;
    view = next;
    if (next.text !== before.text && !sent.has(next.text)) input.value = next.text; // discarded, or from the forms
    if (next.text === input.value) sent.clear();
    refill(names, next.names.map(([word, meaning]) => el("button", { title: meaning, onclick: () => type(word) }, word)));
    paint();
  }

  function send() {
    clearTimeout(timer);
    if (input.value === view.text) return;
    sent.add(input.value);
    setStateValue("typed", { text: input.value, at: Date.now() });
    timer = setTimeout(send, RESEND_MS); // until the page shows that it has arrived
  }

  function edited(event) {
    clearTimeout(timer);
    timer = setTimeout(send, SEND_AFTER_MS);
    paint();
    const word = wordAtCaret();
    const known = event.inputType === "insertText" && word.length > 1 ? view.names : [];
    suggest(known.filter(([name]) => name.startsWith(word) && name !== word).slice(0, MOST_SUGGESTIONS));
  }

  const wordAtCaret = () => input.value.slice(0, input.selectionStart).match(/[\p{L}\d_]*$/u)[0];
  const lineAtCaret = () => input.value.slice(0, input.selectionStart).split("\n").at(-1);

  // As if typed, which keeps the browser's undo.
  function type(text, replacing = 0) {
    input.focus({ preventScroll: true });
    input.selectionStart -= replacing;
    document.execCommand(text ? "insertText" : "delete", false, text);
    suggest([]);
  }

  function suggest(words, at = 0) {
    [suggested, chosen] = [words, at];
    const take = (word) => (event) => (event.preventDefault(), type(word, wordAtCaret().length));
    refill(suggestions, words.map(([word, meaning], index) => el("div", { role: "option", "aria-selected": String(index === at), onpointerdown: take(word) }, word, el("small", {}, meaning))));
    if (!words.length) return;
    const line = /** @type {HTMLElement} */ (coloured.children[input.value.slice(0, input.selectionStart).split("\n").length - 1]);
    suggestions.style.top = `${line.offsetTop + line.offsetHeight}px`;
  }

  /** @param {KeyboardEvent} event */
  function key(event) {
    const line = lineAtCaret();
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    const leaves = tabLeaves;
    tabLeaves = event.key === "Escape" && !suggested.length;
    if (event.isComposing || event.ctrlKey || event.metaKey || event.altKey) return;
    if (suggested.length && step) suggest(suggested, (chosen + step + suggested.length) % suggested.length);
    else if (suggested.length && event.key === "Tab") type(suggested[chosen][0], wordAtCaret().length);
    else if (event.key === "Escape") suggest([]);
    else if (event.key === "Enter") type(`\n${line.match(/^ */)[0]}${line.trimEnd().endsWith(":") ? INDENT : ""}`);
    else if (event.key === "Tab" && !leaves && !event.shiftKey && input.selectionStart === input.selectionEnd) type(INDENT);
    else if (event.key === "Backspace" && /^( {4})+$/.test(line) && input.selectionStart === input.selectionEnd) type("", INDENT.length);
    else return;
    event.preventDefault();
  }

  function paint() {
    const known = new Set(view.names.map(([word]) => word.replace("(", "")));
    const isRead = input.value === view.text;
    const marks = new Map(view.warnings.map(({ line }) => [line, "line doubtful"])).set(view.mistake?.line, "line wrong");
    refill(coloured, input.value.split("\n").map((text, index) => el("div", { class: (isRead && marks.get(index + 1)) || "line" }, colour(text, known))));
    if (isRead) refill(problem, view.mistake && panel(view.mistake, "bad"), view.warnings.map((warning) => panel(warning, "warn")));
  }

  /** @param {CodeRemark} remark @param {string} kind */
  function panel({ line, message }, kind) {
    const show = () => coloured.children[line - 1].scrollIntoView({ block: "center", behavior: "smooth" });
    return el("div", { class: `panel ${kind}` }, el("p", {}, line && el("button", { onclick: show }, `Line ${line}`), ` ${message}`));
  }

  input.value = first.text;
  update(first);
  return { update, stop: () => clearTimeout(timer) };
}

/** @param {string} text @param {Set<string>} known */
function colour(text, known) {
  const pieces = [];
  let end = 0;
  for (const { 0: token, 1: comment, 2: heading, 3: fence, 4: quoted, 5: number, index } of text.matchAll(TOKENS)) {
    const kind = comment || fence ? "faint" : heading ? "heading" : quoted ? "quoted" : number ? "figure" : KEYWORDS.has(token) ? "keyword" : known.has(token) ? "known" : "";
    pieces.push(text.slice(end, index), kind ? el("span", { class: kind }, token) : token);
    end = index + token.length;
  }
  return [...pieces, text.slice(end)];
}
