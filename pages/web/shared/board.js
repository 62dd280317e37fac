// Draws any game's board with its legend. If the players have named values of their own on it, each has a board.

import { chip, el, refill } from "./dom.js";
import { drawMap } from "./map.js";
import { needsSign } from "./things.js";

/** @param {Board} board @param {Player[]} players @param {(id: string, event: MouseEvent) => void} [onPlace] */
export function drawBoard(board, players, onPlace) {
  const hasOwners = players.length > 0 && board.tracks.some((track) => track.is_per_player && track.words.length);
  const owners = hasOwners ? players.map((_, seat) => seat) : [-1];
  let acting = -1;
  const isInPlay = (owner) => owner < 0 || acting < 0 || owner === acting;
  const maps = owners.map((owner) => drawMap(board, players, owner, onPlace && ((id, event) => isInPlay(owner) && onPlace(id, event))));
  const figures = hasOwners ? players.map((player, seat) => el("figure", { "data-board": seat, style: `--owner:${player.colour}` }, el("figcaption", {}, chip(player), player.name), maps[seat].node)) : [];
  const drawing = hasOwners ? el("div", { class: `maps ${onPlace ? "tapped" : ""} ${players.length === 1 ? "single" : ""}`, style: `--others:${Math.max(1, players.length - 1)}` }, figures) : maps[0].node;
  const unplaced = el("span", { class: "unplaced" });
  const barred = el("span", { class: "barred" });
  const zones = board.legend.map(([kind, meaning]) => el("span", {}, el("i", { class: kind }), meaning));
  const legend = el("div", { class: "legend" }, unplaced, barred, zones, board.tracks.map((track) => explainTrack(track, board, hasOwners)));

  function turnTo(seat) {
    acting = seat;
    figures.forEach((figure, owner) => {
      figure.classList.toggle("acting", owner === seat);
      figure.classList.toggle("large", owner === Math.max(0, seat));
    });
  }

  /** @param {Moment} moment */
  function show(moment) {
    const { scene, out } = moment;
    const lost = players.filter((_, seat) => board.everyone_has_a_place && scene.tokens[seat] === null && !out[seat]);
    refill(unplaced, lost.length > 0 && "Place unknown: ", lost.map(chip));
    refill(barred, scene.closed.length > scene.walls.length && el("span", {}, el("i", { class: "closed" }), "Closed"), scene.walls.length > 0 && el("span", {}, el("i", { class: "wall" }), "Wall"));
    turnTo(moment.seat);
    for (const map of maps) map.show(moment);
  }

  /** @param {Set<string>} ids @param {string[]} [chosen] @param {number} [seat] who is asked, if not the player to act */
  function light(ids, chosen = [], seat = -1) {
    if (seat >= 0) turnTo(seat);
    maps.forEach((map, at) => (isInPlay(owners[at]) ? map.light(ids, chosen) : map.light(new Set(), [])));
  }

  /** @param {WeighedOption[]} options the best first @param {number} [seat] whose they are */
  function rate(options, seat = acting) {
    maps.forEach((map, at) => map.rate(owners[at] < 0 || owners[at] === seat ? options : []));
  }

  return { node: el("div", { class: `table ${board.grows && !hasOwners ? "grows" : ""}`, hidden: !board.places.length }, drawing, legend), show, light, rate };
}

/** @param {SpaceTrack} track @param {Board} board @param {boolean} hasOwners */
function explainTrack(track, board, hasOwners) {
  const key = ({ colour, ink }, sign) => el("b", { class: "key", style: colour ? `background:${colour};color:${ink}` : null }, sign);
  if (track.words.length) return track.words.map((word) => el("span", {}, key(word, word.sign), word.name));
  const sign = needsSign(track, board) ? track.sign : "1";
  if (track.is_per_player && !hasOwners) return el("span", {}, key({ colour: "", ink: "" }, sign), `${track.name}, in each player's colour`);
  return el("span", {}, key(track, sign), track.name);
}
