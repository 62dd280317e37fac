// "What else?": a step's options with their chances of winning, as the server's bots find them.

import { chip, el, refill } from "../shared/dom.js";

const PAUSE_MS = 300; // so that steps that are only passed through are not asked about
const SHOWN = 5;
const percent = (share) => `${Math.round(share * 100)}%`;

/** @param {AdviceHooks} hooks */
export function advicePanel({ view, position, go, onPlaces }) {
  const node = el("div", { class: "advice", hidden: true, "aria-live": "polite" });
  const button = el("button", { "aria-pressed": "false", title: "The options at this step (W)", onclick: toggle }, "What else?");
  /** @type {Map<string, Advice[]>} */
  const known = new Map();
  const keyOf = (step) => `${view().seq} ${step}`;
  let timer = null;
  let isAsking = false;
  let isOpening = false; // until its first answer is drawn
  let wanted = null;

  function allow(isAllowed) {
    if (!isAllowed && !node.hidden) toggle();
    button.hidden = !isAllowed;
  }

  function toggle() {
    if (button.hidden) return;
    node.hidden = !node.hidden;
    button.setAttribute("aria-pressed", String(!node.hidden));
    isOpening = !node.hidden;
    if (node.hidden || known.get(keyOf(position()))?.length) return show();
    waitFor({ step: position(), onward: true }, 0);
    bringIntoView();
  }

  // Once, as it opens. After that the page must keep still under the stepping finger.
  function bringIntoView() {
    if (isOpening) node.scrollIntoView({ block: "nearest" });
  }

  function show() {
    clearTimeout(timer);
    wanted = null;
    const decisions = known.get(keyOf(position()));
    if (node.hidden) onPlaces([]);
    else if (decisions) draw(decisions);
    else waitFor({ step: position(), onward: false }, PAUSE_MS);
  }

  function waitFor(question, pause) {
    onPlaces([]);
    refill(node, el("p", { class: "label" }, "The bots are weighing the options…"));
    clearTimeout(timer);
    timer = setTimeout(() => ((wanted = question), ask()), pause);
  }

  // One question at a time: the server has one process for them.
  async function ask() {
    if (isAsking || !wanted) return;
    const [{ step, onward }, seq] = [wanted, view().seq];
    [isAsking, wanted] = [true, null];
    const reply = await fetch(`/api/sessions/${view().session}/what-else?step=${step}${onward ? "&onward" : ""}`, { cache: "no-store" })
      .then((response) => response.json())
      .catch(() => ({ trouble: "The server can't be reached." }));
    isAsking = false;
    if (reply.decisions) known.set(`${seq} ${reply.step}`, reply.decisions);
    if (wanted || node.hidden || step !== position()) return void ask();
    if (!reply.decisions) refill(node, el("p", {}, reply.trouble), retry("Try again", onward));
    else if (reply.step !== step) go(reply.step);
    else if (onward && !reply.decisions.length) refill(node, el("p", {}, "There is no choice to weigh from here on."));
    else show();
  }

  function retry(label, onward, step = position()) {
    return el("button", { onclick: () => (step !== position() && go(step), waitFor({ step, onward }, 0)) }, label);
  }

  /** @param {Advice[]} decisions */
  function draw(decisions) {
    const onTheBoard = decisions.findLast(({ options }) => options.some(({ place }) => place));
    onPlaces(onTheBoard?.options ?? [], onTheBoard?.seat);
    const next = position() + 1;
    refill(
      node,
      decisions.length ? decisions.map(drawDecision) : el("p", {}, "Nobody had a choice in this step, as far as the log shows."),
      el("div", { class: "buttons" }, next < view().steps.length && retry("Next choice", true, next)),
      [...new Set(decisions.map(({ method }) => method))].slice(-1).map((method) => el("p", { class: "label" }, method)),
    );
    bringIntoView();
    isOpening = false;
  }

  /** @param {Advice} advice */
  function drawDecision({ seat, player, question, options, is_ahead }) {
    const first = options.filter(({ taken }, rank) => taken || rank < SHOWN || options.length <= SHOWN + 2);
    const rest = options.filter((option) => !first.includes(option));
    const isClose = options.every(({ high }) => high >= options[0].low);
    return el(
      "section", {},
      el("h4", {}, chip(view().players[seat]), `${is_ahead ? "Next, " : ""}${player}: ${question[0].toLowerCase()}${question.slice(1)}`, el("span", { class: "label" }, "Chance to win")),
      first.map(drawOption),
      rest.length > 0 && el("details", {}, el("summary", {}, `${rest.length} more`), rest.map(drawOption)),
      isClose && el("p", { class: "label" }, "None of these is clearly better than another."),
    );
  }

  return { node, button, allow, toggle, show, stop: () => ((node.hidden = true), clearTimeout(timer)) };
}

/** @param {WeighedOption} option */
function drawOption({ label, win_chance, low, high, taken }) {
  const range = low === high ? "exact" : `${Math.round(low * 100)}–${percent(high)}`;
  return el(
    "div", { class: taken ? "option taken" : "option" },
    el("span", {}, label, taken && el("b", {}, " ✓ taken")),
    el("span", { class: "gauge", "aria-hidden": "true" }, el("i", { style: `width:${win_chance * 100}%` }), el("u", { style: `left:${low * 100}%;width:${(high - low) * 100}%` })),
    el("b", {}, percent(win_chance)), el("small", {}, range),
  );
}
