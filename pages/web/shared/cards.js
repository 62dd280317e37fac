// Cards: in a pile, where a tap opens one to be read, and as an option.

import { el } from "./dom.js";

const MOST_IN_FULL = 14; // kinds in a pile; with more, each is drawn as a slip
const MOST_KINDS_SHOWN = 60;
const FIELDS_ON_A_FACE = 3;

/** @type {WeakMap<Face[], Map<string, Face>>} */
const facesByName = new WeakMap();

/** @param {string} name @param {Face[]} faces @returns {Face | undefined} */
function faceCalled(name, faces) {
  if (!facesByName.has(faces)) facesByName.set(faces, new Map(faces.map((face) => [face.name, face])));
  return facesByName.get(faces).get(name);
}

/** The space that a pile lies on, or "". @param {Cards} pile */
export const placeOfPile = ([, , , , , , place]) => place;

const drawCost = (cost) => cost && el("span", { class: "cost", title: "Cost" }, cost);
/** @param {Face} face */
const factsOf = ({ gain, fields }) => [...(gain ? [["gain", gain]] : []), ...fields];
/** A value that also colours spaces has that colour. @param {string[]} fact @param {SpaceKey} [word] */
const drawFact = ([label, value], word) => el("span", { class: "fact" }, `${label} `, el("b", word && { class: "swatch", style: `background:${word.colour};color:${word.ink}` }, value));
const drawHeld = (text) => el("span", { class: "held-track" }, text);

/** What a button says for an option, which may be a card, or a copy such as "Wolf #2". @param {string} value @param {Face[]} faces */
export function offeredCard(value, faces, label = value) {
  const face = faceCalled(value, faces) ?? faceCalled(value.replace(/ #\d+$/, ""), faces);
  if (!face?.cost && !face?.text) return label;
  return el("span", { class: "offered" }, el("span", {}, el("b", {}, label), drawCost(face.cost)), face.text && el("small", {}, face.text));
}

/** @param {Cards} pile @param {Board} board */
export function drawPile([label, , cards, hidden, unsure, , place, tracks, onTop, beneath], { faces, tracks: onSpaces }) {
  const words = onSpaces.flatMap((track) => track.words);
  const isDiscard = label === "discard";
  const isCrowded = isDiscard || cards.length > MOST_IN_FULL;

  /** @param {[string, number]} entry @param {number} at */
  function drawCard([name, copies], at) {
    const face = faceCalled(name, faces) ?? { name, cost: "", gain: "", fields: [], text: "" };
    const held = tracks[at] ?? [];
    const [isTop, isBottom] = [onTop > 0 && at === 0, beneath > 0 && at === cards.length - 1];
    const isSlip = isCrowded && !isTop;
    const count = copies > 1 && el("span", { class: "copies" }, `×${copies}`);
    const card = el(
      "button", { class: `card ${isSlip ? "slip" : ""} ${copies > 1 ? "several" : ""}`, "aria-expanded": "false", onclick: () => toggleCardText(card, face, held) },
      !isSlip && (face.cost || count) && el("span", { class: "corners" }, drawCost(face.cost), count),
      el("span", { class: "name" }, name),
      isSlip ? count : factsOf(face).slice(0, FIELDS_ON_A_FACE).map((fact) => drawFact(fact, words.find((word) => word.name === fact[1]))),
      !isSlip && face.text && el("span", { class: "lines", "aria-hidden": "true" }),
      held.map(drawHeld),
      (at < onTop || at >= cards.length - beneath) && el("span", { class: "lies" }, isTop ? "on top" : isBottom ? "lowest" : at < onTop ? `no. ${at + 1}` : "under"),
    );
    return card;
  }

  const rest = cards.slice(MOST_KINDS_SHOWN).reduce((sum, [, copies]) => sum + copies, 0);
  return el(
    "div", { class: isDiscard ? "pile spent" : "pile" },
    el("span", { class: "label" }, label.replace(/_/g, " "), place && `, ${place}`, unsure && ", unsure"),
    el(
      "div", { class: "cards" },
      cards.slice(0, MOST_KINDS_SHOWN).map(drawCard),
      rest > 0 && el("span", { class: "label" }, `and ${rest} more`),
      (hidden > 0 || !cards.length) && el("span", { class: `card back ${hidden > 1 ? "several" : ""}`, title: "Face down, or unseen" }, `${hidden || ""}${unsure ? "?" : ""}`),
    ),
  );
}

/** Opens a card's text below it, over whatever is there, so that nothing moves. One is open at a time. @param {HTMLElement} card @param {Face} face @param {string[]} held its tracks */
function toggleCardText(card, face, held) {
  const [table, wasOpen] = [card.closest(".playtrace"), card.getAttribute("aria-expanded") === "true"];
  function close() {
    table.querySelector(".card[aria-expanded=true]")?.setAttribute("aria-expanded", "false");
    table.querySelector(".card-text")?.remove();
  }
  close();
  if (wasOpen) return;
  const facts = [...(face.cost ? [["cost", face.cost]] : []), ...factsOf(face)];
  card.setAttribute("aria-expanded", "true");
  card.after(el(
    "aside", { class: "card-text", role: "status", style: `top:${card.offsetTop + card.offsetHeight + 5}px;--card-left:${card.offsetLeft}px`, onclick: close },
    el("strong", {}, face.name),
    facts.length + held.length > 0 && el("p", {}, facts.map((fact) => drawFact(fact)), held.map(drawHeld)),
    face.text && el("p", {}, face.text),
  ));
  card.nextElementSibling.scrollIntoView({ block: "nearest" });
}
