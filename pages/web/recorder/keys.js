// What a key means on the tap board.

/** A control, or the name of a place as far as it is typed. @param {TableView} view @param {import("./draft.js").Draft} draft @returns {string | { typed: string } | undefined} */
export function controlForKey(key, view, draft, typed) {
  const open = draft?.open() ?? -1;
  const question = draft?.questions[open];
  if (question?.kind === "place") {
    const wanted = key === "enter" ? typed : typed + key;
    const lit = draft.options(open).map((option) => option.value);
    const named = view.board.places.map(({ id }) => id).filter((id) => wanted && id.toLowerCase().startsWith(wanted));
    const fitting = named.some((id) => lit.includes(id)) ? named.filter((id) => lit.includes(id)) : named;
    const exact = fitting.find((id) => id.toLowerCase() === wanted);
    if (exact && (fitting.length === 1 || key === "enter")) return `place:${exact}`;
    if (fitting.length && key !== "enter") return { typed: wanted };
  } else if (question && key !== "0") {
    const options = draft.options(open);
    const option = options.find(({ value }) => value.toLowerCase() === key) ?? (options.some(({ value }) => value.length === 1) ? null : options[key - 1]);
    if (option) return `${question.cell}-${open}:${option.value}`;
  }
  if (question?.unseen && (key === "?" || key === "0")) return `${question.cell}-${open}:`;
  const offer = view.prompts[0]?.offers.find((candidate) => candidate.key === key);
  return offer ? `offer:${offer.id}` : { u: "undo", y: "redo", n: "note", r: "roll", "/": "line" }[key];
}
