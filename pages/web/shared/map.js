// One drawing of the board's spaces and what lies on them: the table's, or one player's own.

import { placeOfPile } from "./cards.js";
import { refill, retouch, svg } from "./dom.js";
import { arrangeThings, thingsOn, wordOf } from "./things.js";

const CELL = 40;
const NAMED_HEIGHT = 54;
const NAME_HEIGHT = 20; // kept free for the name of a named place
const HEADING = 16; // and for the number or the word of any other
const MOST_ROOMY_COLUMNS = 6; // on a phone, larger boards have room only for a word's sign
const LONGEST_SPELT = 7;
const HEX_PITCH = (CELL * Math.sqrt(3)) / 2; // from one row of hexes to the next
const HEX_TIP = 4; // how far a hex reaches beyond its box
const EDGE = 14; // for the names of rows and columns
const LEAST_SPAN = 5 * CELL; // of a board that grows, so that its first spaces aren't huge
const TOKEN_WIDTH = 19; // among other things, where it is drawn at TOKEN_SCALE
const TOKEN_SCALE = 0.64;

/** @param {Board} board @param {Player[]} players @param {number} owner a seat, or -1 @param {(id: string, event: MouseEvent) => void} [onPlace] */
export function drawMap(board, players, owner, onPlace) {
  const pitch = board.hexes ? HEX_PITCH : CELL;
  const spaces = new Map(board.places.map((place) => [place.id, drawSpace(place, board, pitch, onPlace)]));
  /** @type {(id: string) => [number, number]} */
  const centre = (id) => middleOf(spaces.get(id).box);

  const path = board.winding && svg("polyline", { class: "road", points: board.places.map((place) => centre(place.id)).join(" ") });
  const links = board.links.map((ends) => svg("polyline", { class: board.winding ? "road" : "link", points: ends.map(centre).join(" ") }));
  const arrows = svg("g", { class: "overlay" }, board.arrows.map((arrow) => drawArrow(centre(arrow.start), centre(arrow.end), arrow.kind)));
  const [edges, items, ratings] = ["overlay", "overlay", "overlay ratings"].map((name) => svg("g", { class: name }));
  const tokens = players.map(drawToken);
  const node = svg(
    "svg", { class: "board", role: "img", "aria-label": owner < 0 ? "The board" : `${players[owner].name}'s board` },
    path, links, edges, [...spaces.values()].map((space) => space.node), arrows, items, svg("g", { class: "overlay" }, tokens), ratings,
  );
  /** The places that a board that grows must show, by the reason why. @type {Record<string, string[]>} */
  const needed = { inUse: [], lit: [], rated: [] };
  let framed = "";
  const isRoomy = owner < 0 && board.column_labels.length <= MOST_ROOMY_COLUMNS;

  // Fits the drawing to the rows and columns that are to be shown.
  function frame(range) {
    if (String(range) === framed || !spaces.size) return;
    framed = String(range);
    const [left, top, right, bottom] = range;
    const isShown = ({ x, y }) => Math.floor(x) >= left && Math.floor(x) <= right && y >= top && y <= bottom;
    for (const space of spaces.values()) space.node.style.display = isShown(space.place) ? "" : "none";
    const boxes = [...spaces.values()].filter(({ place }) => isShown(place)).map(({ box }) => box);
    const [margin, tip] = [board.row_labels.length ? EDGE : 0, board.hexes ? HEX_TIP : 0];
    const [x, y] = [Math.min(...boxes.map((box) => box.x)) - margin, Math.min(...boxes.map((box) => box.y)) - margin - tip];
    const [width, height] = [Math.max(...boxes.map((box) => box.x + box.width)) - x, Math.max(...boxes.map((box) => box.y + box.height)) + tip - y];
    const [wider, taller] = [width, height].map((span) => (board.grows ? Math.max(0, LEAST_SPAN - span) : 0));
    node.setAttribute("viewBox", `${x - wider / 2} ${y - taller / 2} ${width + wider} ${height + taller}`);
    const shift = board.hexes && Math.max(0, top) % 2 ? 0.5 : 0;
    retouch(
      edges,
      board.row_labels.map((text, row) => row >= top && row <= bottom && svg("text", { class: "edge", x: x + EDGE / 2, y: row * pitch + CELL / 2 }, text)),
      board.column_labels.map((text, column) => column >= left && column <= right && svg("text", { class: "edge", x: (column + 0.5 + shift) * CELL, y: y + EDGE / 2 }, text)),
    );
  }

  function grow(reason, ids) {
    if (!board.grows) return;
    needed[reason] = ids.filter((id) => spaces.has(id));
    const corners = (list, margin) => list.map((id) => spaces.get(id).place).flatMap(({ x, y }) => [[Math.floor(x) - margin, y - margin], [Math.floor(x) + margin, y + margin]]);
    const offered = corners([...needed.lit, ...needed.rated], 0);
    // With nothing on it and nothing offered, a board shows its middle.
    const middle = `${board.row_labels[board.row_labels.length >> 1]}${board.column_labels[board.column_labels.length >> 1]}`;
    const all = [...corners(needed.inUse.length || offered.length ? needed.inUse : [middle], 1), ...offered];
    const [xs, ys] = [all.map(([x]) => x), all.map(([, y]) => y)];
    frame([Math.min(...xs), Math.min(...ys), Math.max(...xs), Math.max(...ys)]);
  }

  /** @param {Moment} moment */
  function show({ scene, seat: active }) {
    const isHere = (seat) => owner < 0 || seat < 0 || seat === owner;
    const marks = new Map(scene.marks.map(([id, all]) => [id, all.filter(([, seat]) => isHere(seat))]));
    const piles = scene.piles.filter(placeOfPile);
    const standing = players.map((_, seat) => (isHere(seat) && spaces.has(scene.tokens[seat]) ? scene.tokens[seat] : null));
    const seatsOn = (id) => standing.flatMap((other, seat) => (other === id ? [seat] : []));
    const [closed, walls] = [new Set(scene.closed), new Set(scene.walls)];
    for (const [id, space] of spaces) {
      space.node.classList.toggle("closed", closed.has(id));
      space.node.classList.toggle("wall", walls.has(id));
      fillSpace(space, marks.get(id) ?? [], piles.filter((pile) => placeOfPile(pile) === id), seatsOn(id).length);
    }
    retouch(items, scene.items.filter((id) => spaces.has(id)).map((id) => drawItem(centre(id), standing.includes(id) || marks.get(id)?.length)));
    tokens.forEach((token, seat) => {
      const id = standing[seat];
      token.classList.toggle("away", id === null);
      token.classList.toggle("active", seat === active);
      if (id === null) return;
      const { x, y, scale } = spaces.get(id).stands[seatsOn(id).indexOf(seat)];
      token.style.transform = `translate(${x}px, ${y}px) scale(${scale})`;
      const badge = token.querySelector("g");
      badge.style.display = scene.badges[seat] ? "" : "none";
      retouch(badge.lastChild, scene.badges[seat]);
    });
    const changed = [...marks].filter(([, all]) => all.some(([track, , text]) => text !== board.tracks[track].start));
    // Offline there is no scene, and any space may have to be tapped.
    grow("inUse", scene.tokens.length ? [...changed.map(([id]) => id), ...standing, ...piles.map(placeOfPile)] : [...spaces.keys()]);
  }

  /** Draws what a space holds below its name, and notes where its tokens stand. @param {ReturnType<typeof drawSpace>} space @param {Mark[]} marks @param {Cards[]} piles @param {number} guests */
  function fillSpace(space, marks, piles, guests) {
    const holds = marks.length || piles.length || guests ? JSON.stringify([marks, piles, guests]) : "";
    if (holds === space.holds) return;
    space.holds = holds;
    const { place, box } = space;
    const isNamed = place.width > 1;
    // Its first named value colours it, and stands in for the name of a space that has none.
    const first = marks.find((mark) => wordOf(mark, board));
    const ground = first && wordOf(first, board);
    const isSpelt = !place.label && isRoomy && ground?.name.length <= LONGEST_SPELT;
    const heading = place.label || (isSpelt ? ground.name : (ground?.sign ?? ""));
    const things = thingsOn(place.label ? marks : marks.filter((mark) => mark !== first), piles, { board, players, isNamed, isOwn: owner >= 0, isBare: !heading && !guests });
    const isRaised = !isNamed && (things.length > 0 || Boolean(ground && guests));
    space.node.classList.toggle("coloured", Boolean(ground));
    space.node.style.setProperty("--ground", ground?.colour ?? "");
    space.node.style.setProperty("--on-ground", ground?.ink ?? "");
    space.label.setAttribute("y", String(isNamed ? 12 : isRaised ? 9 : CELL / 2));
    retouch(space.label, heading);
    space.label.classList.toggle("raised", isRaised);
    space.label.classList.toggle("word", Boolean(ground) && !place.label);
    space.label.classList.toggle("spelt", isSpelt);
    space.title.textContent = [...new Set([place.id, ground && `${board.tracks[first[0]].name}: ${ground.name}`, ...things.map(({ meaning }) => meaning)])].filter(Boolean).join("\n");
    if (!isRaised && !isNamed) {
      space.stands = inARing(guests, middleOf(box));
      return refill(space.contents);
    }
    const [top, inset] = [isNamed ? NAME_HEIGHT : heading ? HEADING : 0, board.winding || board.hexes ? 4 : 3];
    const room = { x: inset, y: top || inset, width: box.width - 2 * inset, height: box.height - (top || inset) - inset };
    const spots = arrangeThings([...Array(guests).fill(TOKEN_WIDTH), ...things.map(({ width }) => width)], room, heading ? 1.15 : 1.4);
    space.stands = spots.slice(0, guests).map(({ x, y, scale }) => ({ x: box.x + x, y: box.y + y, scale: scale * TOKEN_SCALE }));
    refill(space.contents, spots.slice(guests).map(({ x, y, scale }, at) => svg("g", { transform: `translate(${x} ${y}) scale(${scale})` }, things[at].node)));
  }

  /** @param {Set<string>} ids @param {string[]} chosen */
  function light(ids, chosen) {
    for (const [id, space] of spaces) {
      space.node.classList.toggle("lit", ids.has(id));
      space.node.classList.toggle("chosen", chosen.includes(id));
    }
    grow("lit", [...ids, ...chosen]);
  }

  /** @param {WeighedOption[]} options the best first */
  function rate(options) {
    const best = new Map();
    for (const option of options) if (spaces.has(option.place) && (option.taken || !best.has(option.place))) best.set(option.place, option);
    const chances = [...best.values()].map((option) => option.win_chance);
    const [least, span] = [Math.min(...chances), Math.max(0.1, Math.max(...chances) - Math.min(...chances))];
    refill(ratings, [...best.values()].map((option) => drawRating(spaces.get(option.place).box, board, option, (option.win_chance - least) / span)));
    grow("rated", [...best.keys()]);
  }

  frame([0, 0, Infinity, Infinity]);
  return { node, show, light, rate };
}

/** @type {(box: Box) => [number, number]} */
const middleOf = ({ x, y, width, height }) => [x + width / 2, y + height / 2];

// Tokens that have a space to themselves fill it.
function inARing(count, [x, y]) {
  if (count === 1) return [{ x, y, scale: 1 }];
  return Array.from({ length: count }, (_, at) => {
    const angle = (2 * Math.PI * at) / count + Math.PI * 0.75;
    return { x: x + 10 * Math.cos(angle), y: y + 10 * Math.sin(angle), scale: count > 2 ? 0.6 : 0.75 };
  });
}

/** @param {Box} box @param {Board} board @param {number} inset @param {object} attributes */
function drawOutline({ width, height }, board, inset, attributes) {
  if (!board.hexes) return svg("rect", { x: inset, y: inset, width: width - 2 * inset, height: height - 2 * inset, rx: 5, ...attributes });
  const radius = (width - 2 * inset) / Math.sqrt(3);
  const corners = [0, 1, 2, 3, 4, 5].map((at) => [width / 2 + radius * Math.sin((at * Math.PI) / 3), height / 2 + radius * Math.cos((at * Math.PI) / 3)]);
  return svg("polygon", { points: corners.map((corner) => corner.map((value) => value.toFixed(1))).join(" "), ...attributes });
}

/** @param {Place} place @param {Board} board @param {number} pitch @param {(id: string, event: MouseEvent) => void} [onPlace] */
function drawSpace(place, board, pitch, onPlace) {
  const isNamed = place.width > 1;
  const box = { x: place.x * CELL, y: place.y * pitch, width: place.width * CELL, height: isNamed ? NAMED_HEIGHT : CELL };
  const inset = board.winding ? 3 : 1;
  const title = svg("title", {}, place.id);
  const label = svg("text", { class: `name ${board.winding || place.label.length > 1 || isNamed ? "small" : "sign"}`, x: box.width / 2, y: isNamed ? 12 : CELL / 2 }, place.label);
  const contents = svg("g", { class: "things" });
  const node = svg(
    "g", { class: `place ${place.kind}`, "data-place": place.id, transform: `translate(${box.x} ${box.y})`, onclick: onPlace && ((event) => onPlace(place.id, event)) },
    title,
    drawOutline(box, board, inset, { class: "ground" }),
    drawOutline(box, board, inset, { class: "face", style: place.heat && `fill:#d55e00;fill-opacity:${0.7 * place.heat}` }),
    label, contents,
  );
  return { place, box, node, title, label, contents, holds: "", stands: [] };
}

/** @param {Box} box @param {Board} board @param {WeighedOption} option @param {number} strength from 0 to 1 */
function drawRating(box, board, { place, win_chance, taken }, strength) {
  const [x, y] = [box.width - CELL / 2, box.height - 15]; // clear of a named place's name, and mostly of what it holds
  return svg(
    "g", { class: taken ? "taken" : "", "data-rated": place, transform: `translate(${box.x} ${box.y})` },
    drawOutline(box, board, 1.5, { class: "tint", "fill-opacity": 0.05 + 0.35 * strength }),
    svg("rect", { class: "tag", x: x - 17, y, width: 34, height: 13, rx: 6 }),
    svg("text", { x, y: y + 6.5 }, `${taken ? "✓" : ""}${Math.round(win_chance * 100)}%`),
  );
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
