// An offer whose questions are being answered. Mirrors Offer.answered in engine/offers.py.

import { hasOwn, lastOf } from "../shared/dom.js";
import { randomBytes } from "../shared/outbox.js";

const EVERY_ANSWER = "\n";

/** @param {Question} question */
const numberAtFirst = ({ start, is_a_guess }) => (is_a_guess ? "" : String(start));

export class Draft {
  /** @param {Offer} offer */
  constructor(offer) {
    this.offer = offer;
    this.questions = [...offer.questions];
    this.answers = this.questions.map((question) => (question.kind === "number" ? numberAtFirst(question) : null));
    /** For an offer that grows: each question's node, and the tree that it is in. @type {[Tree, number][]} */
    this.nodes = [];
    /** What is taken so far, of a question that takes several. @type {string[]} */
    this.picked = [];
    /** What is typed so far, of a number that a growing offer asks for. @type {string | null} */
    this.number = null;
    this.drewInSecret = false;
    if (offer.tree) this.grow(offer.tree);
  }

  /** @param {TableView} view */
  promptIn({ prompts }) {
    return prompts.find(({ offers }) => offers.some(({ id, row }) => id === this.offer.id && row.player === this.offer.row.player));
  }

  /** Adds a tree's question, if it has any. @param {Tree} tree */
  grow(tree, node = 0) {
    if (!tree.nodes.length) return;
    this.nodes.push([tree, node]);
    this.questions.push(tree.questions[tree.nodes[node][0]]);
    this.answers.push(null);
  }

  // Follows the last answer. False if only the server knows where that leads.
  follow() {
    const [tree, node] = lastOf(this.nodes);
    const leads = tree.nodes[node][1];
    const next = hasOwn(leads, lastOf(this.answers)) ? leads[lastOf(this.answers)] : leads[EVERY_ANSWER];
    if (typeof next === "number") this.grow(tree, next);
    return next !== undefined;
  }

  // Opens a question again, and forgets those after it.
  reopen(index) {
    for (const list of [this.nodes, this.questions, this.answers]) list.length = index + 1;
    [this.answers[index], this.picked, this.number] = [null, [], null];
  }

  cells() {
    const given = {};
    this.questions.forEach((question, index) => {
      if (question.kind !== "number" || !question.is_a_track) (given[question.cell] ??= []).push(this.answers[index]);
    });
    return Object.fromEntries(Object.entries(given).filter(([, parts]) => parts.some(Boolean)).map(([cell, parts]) => [cell, parts.map((part) => part || "?").join(this.questions.find((question) => question.cell === cell).joiner)]));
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
    const dice = this.questions.flatMap((question, at) => (question.kind === "die" && !this.offer.tree ? [Number(this.answers[at] || 6)] : []));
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

  /** The same entry as another player's, with the answers that were given. @param {Offer} offer */
  handedTo(offer) {
    const next = new Draft(offer);
    const skipped = this.questions.length - next.questions.length; // the question of who it is comes first
    next.questions.forEach((_, index) => this.isAnswered(index + skipped) && (next.answers[index] = this.answers[index + skipped]));
    return next;
  }

  isAnswered(index) {
    const question = this.questions[index];
    return Boolean(question) && this.answers[index] !== (question.kind === "number" && !this.offer.tree ? numberAtFirst(question) : null);
  }

  get hasOpenGuesses() {
    return this.hasNumbers && this.questions.some((question, index) => question.is_a_guess && this.answers[index] === "");
  }

  confirmGuesses() {
    this.questions.forEach((question, index) => question.is_a_guess && (this.answers[index] ||= String(question.start)));
  }

  get begun() {
    return this.questions.some((_, index) => this.isAnswered(index));
  }

  // The die or draw that is to be answered next; -1 if there is none.
  get chance() {
    return Math.max(this.open("die"), this.open("draw"));
  }

  // Whether it waits for Save. An offer that grows takes each number by itself, as it does any answer.
  get hasNumbers() {
    return !this.offer.tree && this.questions.some((question) => question.kind === "number");
  }

  // An answer as the whole table may read it while the entry is being made.
  openAnswer(index) {
    const { kind, is_sealed } = this.questions[index];
    if (is_sealed) return "chosen";
    return this.drewInSecret && kind === "draw" ? "a card" : this.answers[index] || "?";
  }

  /** @returns {Row} */
  row() {
    /** @type {Row["tracks"]} */
    const tracks = {};
    this.questions.forEach((question, index) => {
      if (question.kind === "number" && question.is_a_track && this.answers[index] !== "") tracks[question.cell] = Number(this.answers[index]);
    });
    const { player = this.offer.row.player, ...cells } = this.cells();
    return { ...this.offer.row, player, cells: { ...this.offer.row.cells, ...cells }, tracks };
  }
}

/** A die's face or a pile's card, as chance would have it. @param {Question} question */
export function byChance({ options, sides }) {
  const [high, low] = new Uint32Array(randomBytes(8).buffer);
  const share = ((high >>> 11) * 2 ** 32 + low) / 2 ** 53;
  if (sides) return String(Math.floor(share * sides) + 1);
  let left = share * options.reduce((sum, { weight }) => sum + weight, 0);
  return options.find(({ weight }) => (left -= weight) < 0).value;
}
