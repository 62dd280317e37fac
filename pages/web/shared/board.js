// Draws any game's board, and moves the tokens on it.

import { chip, el, refill, svg } from "./dom.js";

const CELL = 40;

/** @param {Board} board @param {Player[]} players @param {(id: string, event: MouseEvent) => void} [onPlace] */
export function drawBoard(board, players, onPlace) {
  const places = new Map(board.places.map((place) => [place.id, place]));
  const margin = board.row_labels.length ? 14 : 0;
  const width = CELL * Math.max(1, ...board.places.map((place) => place.x + place.width));
  const height = CELL * (1 + Math.max(0, ...board.places.map((place) => place.y)));
  /** @type {(id: string) => [number, number]} */
  const centre = (id) => [(places.get(id).x + places.get(id).width / 2) * CELL, (places.get(id).y + 0.5) * CELL];

  const cells = new Map(board.places.map((place) => [place.id, drawPlace(place, board, onPlace)]));
  const path = board.winding && svg("polyline", { class: "road", points: board.places.map((place) => centre(place.id)).join(" ") });
  const links = board.links.map((ends) => svg("polyline", { class: board.winding ? "road" : "link", points: ends.map(centre).join(" ") }));
  const marks = svg("g", { class: "overlay marks" });
  const labels = [
    board.row_labels.map((text, row) => svg("text", { class: "edge", x: -7, y: (row + 0.5) * CELL }, text)),
    board.column_labels.map((text, column) => svg("text", { class: "edge", x: (column + 0.5) * CELL, y: -7 }, text)),
  ];
  const arrows = svg("g", { class: "overlay" }, board.arrows.map((arrow) => drawArrow(centre(arrow.start), centre(arrow.end), arrow.kind)));
  const items = svg("g", { class: "overlay" });
  const ratings = svg("g", { class: "overlay ratings" });
  const tokens = players.map(drawToken);
  const picture = svg(
    "svg",
    { class: "board", viewBox: `${-margin} ${-margin} ${width + margin} ${height + margin}`, role: "img", "aria-label": "The board" },
    path, links, labels, [...cells.values()], arrows, items, svg("g", { class: "overlay" }, tokens), marks, ratings,
  );
  const unplaced = el("span", { class: "unplaced" });
  const barred = el("span", { class: "barred" });
  const legend = el("div", { class: "legend" }, unplaced, barred, board.legend.map(([kind, meaning]) => el("span", {}, el("i", { class: kind }), meaning)));

  /** @param {Moment} moment */
  function show({ scene, seat: active, out }) {
    const lost = players.filter((_, seat) => board.everyone_has_a_place && scene.tokens[seat] === null && !out[seat]);
    refill(unplaced, lost.length > 0 && "Place unknown: ", lost.map(chip));
    refill(items, scene.items.filter((id) => places.has(id)).map((id) => drawItem(centre(id), scene.tokens.includes(id))));
    const [closed, walls] = [new Set(scene.closed), new Set(scene.walls)];
    for (const [id, cell] of cells) {
      cell.classList.toggle("closed", closed.has(id));
      cell.classList.toggle("wall", walls.has(id));
    }
    refill(barred, closed.size > walls.size && el("span", {}, el("i", { class: "closed" }), "Closed"), walls.size > 0 && el("span", {}, el("i", { class: "wall" }), "Wall"));
    refill(marks, scene.marks.filter(([id]) => places.has(id)).map(([id, text]) => drawMark(places.get(id), text, scene.tokens.includes(id))));
    tokens.forEach((token, seat) => {
      const id = scene.tokens[seat];
      token.classList.toggle("away", !places.has(id));
      token.classList.toggle("active", seat === active);
      if (!places.has(id)) return;
      const sharing = scene.tokens.flatMap((other, index) => (other === id ? [index] : []));
      const angle = (2 * Math.PI * sharing.indexOf(seat)) / sharing.length + Math.PI * 0.75;
      const [spread, size] = sharing.length > 1 ? [10, sharing.length > 2 ? 0.6 : 0.75] : [0, 1];
      const [x, y] = centre(id);
      // On a named place the tokens stand in a row under its name.
      const inRow = [x + (sharing.indexOf(seat) - (sharing.length - 1) / 2) * Math.min(20, 80 / sharing.length), y + 10, 0.66];
      const [left, top, scale] = places.get(id).width > 1 ? inRow : [x + spread * Math.cos(angle), y + spread * Math.sin(angle), size];
      token.style.transform = `translate(${left}px, ${top}px) scale(${scale})`;
      const badge = token.querySelector("g");
      badge.style.display = scene.badges[seat] ? "" : "none";
      badge.lastChild.textContent = scene.badges[seat] ?? "";
    });
  }

  /** @param {Set<string>} ids @param {string[]} [chosen] */
  function light(ids, chosen = []) {
    for (const [id, cell] of cells) {
      cell.classList.toggle("lit", ids.has(id));
      cell.classList.toggle("chosen", chosen.includes(id));
    }
  }

  /** @param {WeighedOption[]} options the best first */
  function rate(options) {
    const best = new Map();
    for (const option of options) if (places.has(option.place) && (option.taken || !best.has(option.place))) best.set(option.place, option);
    const chances = [...best.values()].map((option) => option.win_chance);
    const [least, span] = [Math.min(...chances), Math.max(0.1, Math.max(...chances) - Math.min(...chances))];
    refill(ratings, [...best.values()].map((option) => drawRating(places.get(option.place), option, (option.win_chance - least) / span)));
  }

  return { node: el("div", { class: "table", hidden: !places.size }, picture, legend), show, light, rate };
}

/** @param {Place} place @param {WeighedOption} option @param {number} strength from 0 to 1 */
function drawRating(place, { win_chance, taken }, strength) {
  const width = CELL * place.width;
  const x = width - CELL / 2; // clear of the tokens on a named place
  return svg(
    "g", { class: taken ? "taken" : "", "data-rated": place.id, transform: `translate(${place.x * CELL} ${place.y * CELL})` },
    svg("rect", { class: "tint", x: 1.5, y: 1.5, width: width - 3, height: CELL - 3, rx: 5, "fill-opacity": 0.05 + 0.35 * strength }),
    svg("rect", { class: "tag", x: x - 17, y: CELL - 15, width: 34, height: 13, rx: 6 }),
    svg("text", { x, y: CELL - 8.5 }, `${taken ? "✓" : ""}${Math.round(win_chance * 100)}%`),
  );
}

/** @param {Place} place @param {Board} board @param {(id: string, event: MouseEvent) => void} [onPlace] */
function drawPlace(place, board, onPlace) {
  const inset = board.winding ? 3 : 1;
  const numbered = board.winding;
  const width = CELL * place.width;
  return svg(
    "g",
    {
      class: `place ${place.kind}`, "data-place": place.id,
      transform: `translate(${place.x * CELL} ${place.y * CELL})`,
      onclick: onPlace && ((event) => onPlace(place.id, event)),
    },
    svg("title", {}, place.id),
    svg("rect", { class: "ground", x: inset, y: inset, width: width - 2 * inset, height: CELL - 2 * inset, rx: 5 }),
    svg("rect", { class: "face", x: inset, y: inset, width: width - 2 * inset, height: CELL - 2 * inset, rx: 5, style: place.heat && `fill:#d55e00;fill-opacity:${0.7 * place.heat}` }),
    svg("text", { class: numbered || place.label.length > 1 ? "small" : "sign", x: width / 2, y: place.width > 1 ? 11 : CELL / 2 }, place.label),
  );
}

/** A space's own numbers: large on a bare tile, otherwise in its corner. @param {Place} place */
function drawMark(place, text, covered) {
  const [x, y] = [(place.x + place.width) * CELL, place.y * CELL];
  if (!place.label && !covered) return svg("text", { class: text.length > 2 ? "small" : "sign", x: x - CELL / 2, y: y + CELL / 2 }, text);
  const width = 8 + 7 * text.length;
  return svg("g", { class: "badge" }, svg("rect", { x: x - width - 1, y: y + 1, width, height: 15, rx: 7 }), svg("text", { x: x - 1 - width / 2, y: y + 8.5 }, text));
}

function drawArrow([x1, y1], [x2, y2], kind) {
  const length = Math.hypot(x2 - x1, y2 - y1);
  const angle = (Math.atan2(y2 - y1, x2 - x1) * 180) / Math.PI;
  const tip = length - 9;
  return svg(
    "g", { class: `arrow ${kind}`, transform: `translate(${x1} ${y1}) rotate(${angle})` },
    svg("path", { class: "shaft", d: `M11 0 L${tip - 8} 0` }),
    svg("path", { class: "head", d: `M${tip} 0 l-10 -5.5 v11 z` }),
  );
}

function drawItem([x, y], covered) {
  const placing = covered ? `translate(${x - 12} ${y - 11}) scale(0.62)` : `translate(${x} ${y})`;
  return svg("path", { class: "item", d: "M0 -13 L10 -3 L0 13 L-10 -3 Z M-10 -3 H10", transform: placing });
}

/** @param {Player} player */
function drawToken(player) {
  return svg(
    "g", { class: "token away" },
    svg("circle", { r: 14, fill: player.colour }),
    svg("text", { fill: player.ink }, player.initials),
    svg("g", { class: "badge", transform: "translate(12 -12)" }, svg("circle", { r: 7.5 }), svg("text", {})),
  );
}
