// The question that a player is asked, with a button for each legal answer.

import { offeredCard } from "../shared/cards.js";
import { el } from "../shared/dom.js";

/** @param {SeatQuestion} question @param {Board} board @param {(picks: number[]) => void} onAnswer */
export function drawAnswers(question, board, onAnswer) {
  const { kind, options } = question;
  function face([label, hint]) {
    if (hint) return [el("b", {}, label), el("small", {}, hint)];
    const fields = board.faces.find(({ name }) => name === label)?.fields ?? [];
    return [offeredCard(label, board.faces), fields.length > 0 && el("small", {}, fields.map((field) => field.join(" ")).join(" · "))];
  }
  if (kind === "some") return drawSome(question, face, onAnswer);
  if (kind === "number") return drawNumber(question, onAnswer);
  const buttons = el("div", { class: "answers" }, options.map((option, at) => el("button", { class: options.length === 1 && "primary", onclick: () => onAnswer([at]) }, face(option))));
  const areOnTheBoard = kind === "place" && options.every(([id]) => board.places.some((place) => place.id === id));
  return areOnTheBoard ? el("details", {}, el("summary", {}, "Or choose by name"), buttons) : buttons;
}

/** @param {SeatQuestion} question */
function drawSome({ options, bounds: [fewest, most] }, face, onAnswer) {
  const picks = new Set();
  const done = el("button", { class: "primary", onclick: () => onAnswer([...picks]) });
  function count() {
    done.disabled = picks.size < fewest || picks.size > most;
    done.textContent = picks.size || fewest ? `Take ${picks.size}` : "Take none";
  }
  function toggle(at, button) {
    if (!picks.delete(at)) picks.add(at);
    button.setAttribute("aria-pressed", picks.has(at));
    count();
  }
  count();
  const buttons = options.map((option, at) => el("button", { "aria-pressed": "false", onclick: (event) => toggle(at, event.currentTarget) }, face(option)));
  const sizes = el("span", { class: "label" }, fewest === most ? `Choose ${most}.` : `Choose ${fewest} to ${most}.`);
  return [el("div", { class: "answers" }, buttons), el("div", { class: "buttons" }, done, sizes)];
}

/** @param {SeatQuestion} question */
function drawNumber({ title, bounds: [least, most] }, onAnswer) {
  const input = el("input", { type: "number", required: true, min: least, max: most, placeholder: `${least} to ${most}`, "aria-label": title });
  function submit(event) {
    event.preventDefault();
    onAnswer([Number(input.value) - least]);
  }
  return el("form", { class: "entry", onsubmit: submit }, input, el("button", { class: "primary" }, "Choose"));
}
