// The buttons of the turn that is being entered.

import { chip, el, lastIndexWhere, lastOf } from "../shared/dom.js";
import { drawQuestion } from "./questions.js";

/** @typedef {import("./draft.js").Draft} Draft */

/** The question that a tap on the board answers; -1 if there is none. @param {Draft} draft */
export function activePlace(draft) {
  const open = draft?.open("place") ?? -1;
  return open >= 0 || draft?.offer.tree ? open : lastIndexWhere(draft?.questions ?? [], (question) => question.kind === "place");
}

/** @param {Prompt} prompt @param {number} position @param {Hands} hands */
function drawOffers(prompt, position, { button, choose }) {
  const shown = prompt.offers.filter((offer) => (position || !offer.main) && !offer.hidden);
  return shown.map((offer) => button(
    `${["offer", "still"][position] ?? `or-${position}`}:${offer.id}`, () => choose(offer),
    { class: !position && offer.key === "s" ? "primary" : null, title: !position && offer.key ? `Key: ${offer.key}` : null }, offer.label, offer.hint && el("small", {}, offer.hint),
  ));
}

/** Scores come in any order. While entries wait, the rules decide whose turn it is, unless a name is tapped. @param {TableView} view @param {Hands} hands */
function drawWho({ players, moment, pad }, { button, chooseSeat }) {
  const pick = (seat, ...label) => button(`who:${seat ?? "next"}`, () => chooseSeat(seat), { "aria-pressed": String((seat ?? -1) === moment.seat) }, label);
  const names = players.map((player, seat) => !moment.out[seat] && pick(seat, chip(player), player.name));
  return el("div", { class: "who", role: "group", "aria-label": "Who" }, !pad && pick(null, "Whoever is next"), names);
}

/** @param {TableView} view @param {Draft} draft @param {Hands} hands */
export function drawPad(view, draft, hands) {
  const { button, choose, render, restart, rollForMe, send } = hands;
  const [prompt, ...others] = view.prompts;
  const counting = view.counting.length > 0 && el(
    "div", { class: "buttons still" }, el("span", { class: "label" }, "Set the numbers of"),
    view.counting.map((offer) => button(`offer:${offer.id}`, () => choose(offer), {}, offer.label)),
  );
  const still = () => others.map((other, at) => el("div", { class: "buttons still" }, el("span", { class: "label" }, other.seat >= 0 && chip(view.players[other.seat]), other.heading), drawOffers(other, at + 1, hands)));
  if (!prompt?.offers.length && !draft) {
    if (view.isBlind) return [];
    const address = (page) => `/${page}?session=${view.session}`;
    const links = [["Rate the game", `${address("record")}&view=finish`], ["Replay", address("replay")], ["Dashboard", address("dashboard")], ["Same again", `/record?again=${view.session}`]];
    return [el("div", { class: "buttons" }, links.map(([label, href]) => el("a", { class: "button", href }, label))), still(), counting];
  }
  const apart = draft && !(draft.offer.main && prompt && draft.promptIn(view) === prompt);
  // The last answer that is needed saves the entry, so those that aren't come first.
  const grows = Boolean(draft?.offer.tree);
  const isShown = (question, index) => (grows ? index === draft.questions.length - 1 : draft.isAsked(index) && (question.kind !== "place" || index === activePlace(draft)));
  const questions = (optional) => draft?.questions.map((question, index) => question.optional === optional && isShown(question, index) && drawQuestion(draft, index, hands));
  const given = grows ? draft.answers.slice(0, -1).map((_, at) => draft.openAnswer(at)) : [];
  const lastAsked = () => Math.max(0, lastIndexWhere(draft.questions.slice(0, -1), ({ kind, options }) => kind !== "draw" || options.length > 1));
  return [
    (view.isBlind || view.pad) && view.players.length > 1 && draft?.questions[0]?.cell !== "player" && drawWho(view, hands),
    (apart || grows || (view.isBlind && !view.pad && draft)) && el("strong", {}, [...new Set([draft.offer.row.player, draft.offer.label])].filter(Boolean).join(": ")),
    given.length > 0 && el("span", { class: "so-far" }, `So far: ${given.join(", ")}`),
    questions(true),
    questions(false),
    el(
      "div", { class: "buttons main" },
      draft?.hasNumbers && button("save", () => send({ row: draft.row() }), { class: "primary" }, "Save"),
      draft?.hasOpenGuesses && button("confirm", () => (draft.confirmGuesses(), send({ row: draft.row() })), {}, "The guesses are right"),
      given.length ? button("back", () => (draft.reopen(lastAsked()), render()), {}, "Back") : apart ? button("back", restart, {}, "Back") : drawOffers(prompt, 0, hands),
      !view.isBlind && draft?.chance >= 0 && button("roll", rollForMe, { class: "quiet", title: "Key: r" }, draft.questions[draft.chance].kind === "draw" ? "Draw for me" : "Roll for me"),
      grows && lastOf(draft.questions).kind === "draw" && button("rest", () => send({ row: draft.row() }), { class: "quiet" }, "Didn't see the rest"),
    ),
    !apart && still(),
    !apart && counting,
  ];
}
