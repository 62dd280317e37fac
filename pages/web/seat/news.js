// What has just happened, step by step, with its dice and cards.

import { chip, dieFace, el } from "../shared/dom.js";

/** @param {(string | number)[]} dice @param {string[]} cards */
export const drawPieces = (dice, cards) => el("span", { class: "pieces" }, dice.map(dieFace), cards.map((card) => el("span", { class: "piece" }, card)));

/** The steps since the player's own last one stand out. @param {SeatView} view */
export function drawNews({ news, players, seat }) {
  const own = news.filter((step) => step.seat === seat && seat >= 0 && !step.is_notice).pop();
  return news.map((step, at) => [
    step.round !== news[at - 1]?.round && el("h4", {}, step.round ? `Round ${step.round}` : "Set-up"),
    el(
      "p", { class: step.is_notice ? "notice" : step.at < own?.at ? "past" : "" },
      !step.is_notice && players[step.seat] && chip(players[step.seat]),
      el(
        "span", {},
        step.shown.map(([, dice, card, faces]) => drawPieces([...dice, ...faces], card ? [card] : [])),
        step.text,
        step.seen.length > 0 && el("span", { class: "private" }, " You see ", drawPieces([], step.seen)),
      ),
    ),
  ]);
}
