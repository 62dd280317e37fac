// An offer whose questions are being answered. Mirrors Offer.answered in engine/offers.py.

import { randomBytes } from "../shared/outbox.js";

export class Draft {
  /** @param {Offer} offer */
  constructor(offer) {
    this.offer = offer;
    this.questions = offer.questions;
    this.answers = this.questions.map((question) => (question.kind === "number" ? String(question.start) : null));
  }

  cells() {
    const given = {};
    this.questions.forEach((question, index) => {
      if (question.kind !== "number") (given[question.cell] ??= []).push(this.answers[index]);
    });
    return Object.fromEntries(Object.entries(given).filter(([, parts]) => parts.some(Boolean)).map(([cell, parts]) => [cell, parts.map((part) => part || "?").join("+")]));
  }

  rulesOut({ unless }) {
    return unless.some((match) => Object.entries(match).every(([cell, value]) => (this.cells()[cell] ?? "") === value));
  }

  isAsked(index) {
    return !this.rulesOut(this.questions[index]);
  }

  // The first question that still needs an answer, of one kind if given; -1 if there is none.
  open(kind) {
    return this.questions.findIndex(
      (question, index) => this.answers[index] === null && !question.optional && this.isAsked(index) && (!kind || question.kind === kind),
    );
  }

  options(index) {
    const dice = this.questions.flatMap((question, at) => (question.kind === "die" ? [Number(this.answers[at] || 6)] : []));
    const reach = dice.length ? dice.reduce((sum, face) => sum + face) : Infinity;
    return this.questions[index].options.filter((option) => option.steps <= reach && !this.rulesOut(option) && (!option.after || option.after === this.answers[index - 1]));
  }

  // The offer that takes over when a die was not seen. Whatever was seen goes with it.
  /** @param {Offer} offer */
  turnedInto(offer) {
    const [cells, next] = [this.cells(), new Draft(offer)];
    next.questions.forEach((question, index) => question.optional && (next.answers[index] = cells[question.cell] ?? null));
    return next;
  }

  get begun() {
    return this.questions.some((question, index) => this.answers[index] !== (question.kind === "number" ? String(question.start) : null));
  }

  get hasNumbers() {
    return this.questions.some((question) => question.kind === "number");
  }

  /** @returns {Row} */
  row() {
    /** @type {Row["tracks"]} */
    const tracks = {};
    this.questions.forEach((question, index) => {
      if (question.kind === "number" && this.answers[index] !== "") tracks[question.cell] = Number(this.answers[index]);
    });
    return { ...this.offer.row, cells: { ...this.offer.row.cells, ...this.cells() }, tracks };
  }
}

export function rollDie() {
  let byte;
  do [byte] = randomBytes(1);
  while (byte >= 252); // 256 is no multiple of six
  return String((byte % 6) + 1);
}
