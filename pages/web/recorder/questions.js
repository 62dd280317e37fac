// The controls for one question of a draft.

import { dieFace, el } from "../shared/dom.js";
import { offeredCard } from "../shared/cards.js";

/** @param {import("./draft.js").Draft} draft @param {number} index @param {Hands} hands */
export function drawQuestion(draft, index, hands) {
  const question = draft.questions[index];
  if (question.kind === "number") return drawNumber(draft, index, hands);
  const pick = (value, label, name) =>
    hands.button(`${question.cell}-${index}:${value}`, () => hands.answer(index, value), { "aria-pressed": String(draft.answers[index] === value), "aria-label": name, title: name }, label);
  const options = draft.options(index).filter((option) => option.label);
  const isDie = question.kind === "die";
  // Only a rule's own question has room for faces. There a number is an amount, even if a card has that name.
  const drawLabel = ({ value, label }) => (question.kind === "choice" && draft.offer.tree && !/^\d+$/.test(value) ? offeredCard(value, hands.faces, label) : label);
  const hasPips = isDie && options.map(({ value }) => value).join("") === "123456";
  return el(
    "div", { class: "question", role: "group", "aria-label": question.label },
    el("span", { class: "label" }, question.label, question.optional && (isDie ? ", if seen" : ", if any"), hands.typed && question.kind === "place" && `: ${hands.typed.toUpperCase()}`),
    el(
      "div", { class: !isDie ? "buttons" : hasPips ? "dice" : "dice words" },
      question.kind === "some" ? drawSome(draft, index, hands) : options.map((option) => pick(option.value, hasPips ? dieFace(option.value) : drawLabel(option))),
      question.unseen && (options.length > 0 || !question.options[0]?.after) && pick("", isDie ? "?" : "Didn't see it", isDie ? "Didn't see it" : null),
    ),
    question.typed && drawTyped(question, index, hands, draft.answers[index]),
  );
}

/** @param {Question} question @param {number} index @param {Hands} hands */
function drawTyped(question, index, hands, given) {
  const take = () => (input.value.trim() ? hands.answer(index, input.value.trim()) : input.focus());
  const input = el("input", {
    type: "text", value: question.options.some(({ value }) => value === given) ? null : given, maxlength: 80, inputmode: question.sides ? "numeric" : null, "aria-label": `${question.label}, typed`,
    placeholder: question.options.length ? "Or another" : "Type it", onkeydown: (event) => event.key === "Enter" && hands.tap(`${question.cell}-${index}=typed`, event),
  });
  return el("div", { class: "typed" }, input, hands.button(`${question.cell}-${index}=typed`, take, {}, "OK"));
}

/** A button for each item, and one to take those that are pressed. @param {import("./draft.js").Draft} draft @param {number} index @param {Hands} hands */
function drawSome(draft, index, hands) {
  const { cell, options, sizes: [fewest, most] } = draft.questions[index];
  const items = options.flatMap(({ value, weight }) => Array.from({ length: Math.min(weight, most) }, (_, copy) => ({ value, id: `${copy}:${value}` })));
  const toggle = (id) => () => {
    draft.picked = draft.picked.includes(id) ? draft.picked.filter((other) => other !== id) : [...draft.picked, id];
    hands.render();
  };
  const taken = items.filter(({ id }) => draft.picked.includes(id)).map(({ value }) => value);
  const fits = taken.length >= fewest && taken.length <= most;
  const words = fits ? (taken.length ? `Take ${taken.length}` : "Take none") : `Pick ${fewest}${most > fewest ? ` to ${most}` : ""}`;
  return [
    items.map(({ value, id }) => hands.button(`${cell}-${index}+${id}`, toggle(id), { "aria-pressed": String(draft.picked.includes(id)) }, offeredCard(value, hands.faces))),
    hands.button(`${cell}-${index}=taken`, () => fits && hands.answer(index, taken.join("+") || "-"), { class: "primary", disabled: !fits }, words),
  ];
}

/** @param {import("./draft.js").Draft} draft @param {number} index @param {Hands} hands */
function drawNumber(draft, index, hands) {
  const { cell, label, start, unseen, is_a_guess } = draft.questions[index];
  const grows = Boolean(draft.offer.tree);
  const input = el("input", {
    type: "number", step: "any", value: grows ? (draft.number ?? "") : draft.answers[index], placeholder: is_a_guess && `${start}?`, "aria-label": label,
    oninput: () => set(input.value),
    onfocus: () => input.select(),
    onkeydown: (event) => event.key === "Enter" && leave(event),
  });
  function set(value) {
    if (grows) draft.number = value;
    else draft.answers[index] = value;
    hands.keepDraft();
    return value;
  }
  function leave(event) {
    const inputs = [...input.closest(".pad").querySelectorAll("input")];
    const next = inputs[inputs.indexOf(input) + 1];
    if (next) next.focus();
    else hands.tap(grows ? `${cell}-${index}=typed` : "save", event);
  }
  function give(value) {
    input.blur(); // the pad is not drawn anew while somebody types in it
    return hands.answer(index, value);
  }
  const ways = grows && el(
    "div", { class: "buttons" },
    hands.button(`${cell}-${index}=typed`, () => (input.value ? give(input.value) : input.focus()), { class: "primary" }, "OK"),
    unseen && hands.button(`${cell}-${index}:`, () => give(""), {}, "Didn't see it"),
  );
  const nudge = (by, sign) => el("button", { "aria-label": `${label} ${sign}`, onclick: () => (input.value = set(String(+(Number(input.value || (is_a_guess ? start : 0)) + by).toFixed(6)))) }, sign);
  return el("div", { class: "question" }, el("span", { class: "label" }, label), el("div", { class: "stepper" }, nudge(-1, "−1"), input, nudge(1, "+1"), nudge(5, "+5")), ways);
}
