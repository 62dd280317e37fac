// The players' tracks and cards, and the table's. A value that the step changed says by how much.

import { chip, el } from "./dom.js";

const MOST_KINDS_SHOWN = 24;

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
  new MutationObserver(fit).observe(node, { childList: true });
  new ResizeObserver(() => requestAnimationFrame(resized)).observe(node);
  return node;
}

/** @param {SessionView} view @param {Moment} moment @param {Moment} [before] */
export function drawTracks(view, moment, before) {
  function drawValue(seat, track, value, earlier) {
    const change = +(value - (earlier ?? value)).toFixed(6);
    if (moment.unsure.some(([whose, which]) => whose === seat && which === track)) return el("span", { class: "unsure", title: "Unsure: something went unseen" }, `${value}?`);
    return [change !== 0 && el("small", {}, change > 0 ? `+${change}` : `−${-change}`), String(value)];
  }

  const pilesOf = (seat) => moment.scene.piles.filter(([, whose]) => whose === seat).map(drawPile);
  // A track that isn't charted has no label.
  const head = el("tr", {}, el("th", {}, "Player"), view.tracks.map((label) => label && el("th", { class: "number" }, label)));
  const rows = moment.tracks.map((values, seat) => {
    const remark = moment.out[seat] ? "out" : moment.scene.remarks[seat];
    return el(
      "tr", { class: `${moment.out[seat] ? "out" : ""} ${seat === moment.seat ? "active" : ""}` },
      el("th", { scope: "row" }, chip(view.players[seat]), el("span", { class: "name" }, view.players[seat].name), remark && el("small", {}, remark), pilesOf(seat)),
      values.map((value, track) => view.tracks[track] && el("td", { class: "number", "data-track": view.tracks[track] }, drawValue(seat, track, value, before?.tracks[seat]?.[track]))),
    );
  });
  const numbers = view.table_tracks.map((label, track) => label && el("span", { class: "shared" }, `${label} `, el("b", {}, drawValue(-1, track, moment.table[track], before?.table[track]))));
  const common = [...numbers.filter(Boolean), ...pilesOf(-1)];
  return [el("table", { class: "tracks" }, el("thead", {}, head), el("tbody", {}, rows)), common.length > 0 && el("div", { class: "common" }, common)];
}

/** @param {Cards} pile */
function drawPile([label, , cards, hidden, unsure]) {
  const shown = cards.slice(0, MOST_KINDS_SHOWN).map(([name, copies]) => el("span", { class: "card" }, name, copies > 1 && el("small", {}, `×${copies}`)));
  const more = hidden + cards.slice(MOST_KINDS_SHOWN).reduce((sum, [, copies]) => sum + copies, 0);
  return el("div", { class: "pile" }, el("span", { class: "label" }, label, unsure && ", unsure"), shown, more > 0 && el("span", { class: "card back", title: "Face down, or unseen" }, String(more)));
}
