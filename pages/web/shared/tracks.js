// The middle of the table and each player's area, with their tracks and cards. A value that the step changed says by how much.

import { chip, el } from "./dom.js";
import { drawPile, placeOfPile } from "./cards.js";

/** Holds the tracks, and stacks them if the columns don't fit. They stay so at that width, so that no step makes them jump. */
export function tracksBox() {
  const node = el("div", { class: "scores" });
  let width = 0;
  const fit = () => node.scrollWidth > node.clientWidth && node.classList.add("stacked");
  function resized() {
    if (node.clientWidth === width) return;
    width = node.clientWidth;
    node.classList.remove("stacked");
    fit();
  }
  new MutationObserver(fit).observe(node, { childList: true, subtree: true });
  new ResizeObserver(() => requestAnimationFrame(resized)).observe(node);
  return node;
}

/** @param {SessionView} view @param {Moment} moment @param {Moment} [before] */
export function drawTracks(view, moment, before) {
  const { scene } = moment;

  function drawValue(seat, track, value, earlier) {
    const change = +(value - (earlier ?? value)).toFixed(6);
    if (moment.unsure.some(([whose, which]) => whose === seat && which === track)) return el("span", { class: "unsure", title: "Unsure: something went unseen" }, `${value}?`);
    return [change !== 0 && el("small", {}, change > 0 ? `+${change}` : `−${-change}`), String(value)];
  }

  const wordsOf = (seat) => scene.words.filter(([whose, , word]) => whose === seat && (seat < 0 || word !== "out")).map(([, track, word]) => el("span", { class: "named-value" }, `${track} `, el("b", {}, word)));

  // A pile on a space is drawn there, and here too if it has cards to read.
  function drawPilesOf(seat) {
    const piles = scene.piles.filter(([, whose, cards], at) => whose === seat && (cards.length || !placeOfPile(scene.piles[at])));
    return piles.length > 0 && el("div", { class: "piles" }, piles.map((pile) => drawPile(pile, view.board)));
  }

  /** @param {number[]} values @param {number} seat */
  function drawArea(values, seat) {
    const player = view.players[seat];
    const isOut = moment.out[seat] || scene.sitting_out.includes(seat);
    const remark = isOut ? el("span", { class: "out-sign" }, "out") : scene.remarks[seat] && el("small", {}, scene.remarks[seat]);
    const piles = drawPilesOf(seat);
    return el(
      "tbody", { class: `area ${isOut ? "out" : ""} ${seat === moment.seat ? "active" : ""}`, style: `--owner:${player.colour}` },
      el(
        "tr", {},
        el("th", { scope: "row" }, chip(player), el("span", { class: "name" }, player.name), remark, wordsOf(seat)),
        values.map((value, track) => view.tracks[track] && el("td", { class: "number", "data-track": view.tracks[track] }, drawValue(seat, track, value, before?.tracks[seat]?.[track]))),
      ),
      piles && el("tr", {}, el("td", { class: "holdings", colspan: 1 + view.tracks.filter(Boolean).length }, piles)),
    );
  }

  // A track that isn't charted has no label.
  const head = el("tr", {}, el("th", {}, "Player"), view.tracks.map((label) => label && el("th", { class: "number" }, label)));
  const numbers = view.table_tracks.map((label, track) => label && el("span", { class: "shared" }, `${label} `, el("b", {}, drawValue(-1, track, moment.table[track], before?.table[track]))));
  const middle = [drawPhases(view.board.phases, scene.phase), ...numbers, ...wordsOf(-1), drawPilesOf(-1)].filter(Boolean);
  return [middle.length > 0 && el("div", { class: "common" }, middle), el("table", { class: "tracks" }, el("thead", {}, head), moment.tracks.map(drawArea))];
}

/** @param {string[]} phases @param {string} present */
function drawPhases(phases, present) {
  return phases.length > 0 && el("span", { class: "phases" }, el("span", { class: "label" }, "Phase"), phases.map((phase) => el("span", { class: "phase", "aria-current": phase === present && "step" }, phase)));
}
