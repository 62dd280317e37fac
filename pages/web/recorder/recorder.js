// The tap board. It knows no game: the server says what may be entered and checks each entry.

import { Draft, byChance } from "./draft.js";
import { drawQuestion } from "./questions.js";
import { chip, el, focusOn, focusedIn, onShortcut, refill } from "../shared/dom.js";
import { drawBoard } from "../shared/board.js";
import { forTheTab } from "../shared/outbox.js";
import { notePanel } from "../shared/notes.js";
import { fetchTree, openLink, supersedes } from "../shared/link.js";
import { drawTracks } from "../shared/tracks.js";

const DOUBLE_TAP_MS = 400;
const DOUBLE_TAP_PIXELS = 12;
const REACTION_MS = 350; // a finger that lands sooner after a change was aimed at what was there before
const REMARK_CONTROLS = ["note", "dragging", "late"];

/** @param {HTMLElement} root @param {TableView} first @returns {Mounted} */
export function mountRecorder(root, first) {
  let view = first;
  /** @type {Draft} */
  let draft = null;
  let drawn = null; // the draft that the pad shows
  let trouble = "";
  let aside = ""; // why a tap was not taken
  let rewound = false; // by another device, which must be acknowledged
  let isAsking = false; // the server, for the questions that follow
  let overtakenAt = -Infinity;
  let typed = ""; // a place's name, as far as it has been typed
  let lastTap = { control: "", at: -Infinity };
  let controls = new Map();
  /** @type {ReturnType<typeof drawBoard>} */
  let board = null;
  const draftKey = `playtrace-draft:${view.session}`;

  const heading = el("h3", {});
  const status = el("span", { class: "status", role: "status" });
  const news = el("p", { class: "news", "aria-live": "polite" });
  const [offline, notice, alert] = [0, 1, 2].map(() => el("div", { role: "alert" }));
  const notes = notePanel(`table-${view.session}`, remark);
  const [table, pad, tracks, tools, recent] = ["stage", "pad", "scores", "tools buttons", "recent"].map((name) => el("div", { class: name }));
  root.append(el(
    "div", { class: "recorder" },
    el("div", { class: "top" }, el("div", { class: "bar" }, heading, status), news), table,
    el("div", { class: "side" }, offline, notice, alert, notes.node, pad, tools), tracks, recent,
  ));

  const link = openLink({
    url: `/api/sessions/${view.session}/table`,
    everyMs: 800,
    seen: () => view.seq,
    onView: update,
    onAnswer: answered,
    onTrouble(message) {
      trouble = message;
      showStatus();
    },
  });
  // Until an entry of play is answered, nobody knows what may come next.
  const busy = () => link.waiting.some((parcel) => parcel.seen !== null);

  /** @param {TableView} next @param {Arrival} [arrival] */
  function update(next, { fresh, stored } = {}) {
    if (board && (!supersedes(next, view, fresh) || (!fresh && busy()))) return;
    if (!board || JSON.stringify([next.board, next.players]) !== JSON.stringify([view.board, view.players])) {
      board = drawBoard(next.board, next.players, (id, event) => tap(`place:${id}`, event));
      refill(table, board.node);
    }
    const before = view;
    view = next;
    if (stored && stored.seen !== null) return restart();
    // A note, or any entry that leaves the same turn to play, leaves a half-entered one as it is.
    if (JSON.stringify(next.prompts) === JSON.stringify(before.prompts)) return render();
    overtakenAt = performance.now();
    rewound = next.revision.seq > before.seq || next.seq < before.seq;
    const cleared = draft?.begun ? "What you had begun was not stored." : "";
    refill(notice, (rewound || cleared) && el(
      "div", { class: "panel warn" },
      el("p", {}, `Another device entered "${rewound ? next.revision.words : next.undo}". ${cleared}`),
      rewound && el("button", { class: "primary", onclick: carryOn }, `Carry on with ${next.heading}`),
    ));
    restart();
  }

  function carryOn() {
    [rewound, aside] = [false, ""];
    refill(notice);
    render();
  }

  function restart() {
    const main = view.prompts[0]?.offers.find((offer) => offer.main);
    draft = main ? new Draft(main) : null;
    typed = "";
    render();
  }

  function keepDraft() {
    const open = draft && !busy() && (draft.open() >= 0 || draft.hasNumbers);
    forTheTab.set(draftKey, open ? { playSeq: view.play_seq, draft } : null);
  }

  /** @param {Entry} entry @param {Sending} [options] */
  function send(entry, options = { seen: view.seq }) {
    if (options.seen !== null) [alert, notice].forEach((node) => refill(node));
    link.send(entry, options);
    showStatus();
    keepDraft();
  }

  function remark(row) {
    send({ row: { round: view.round || null, ...row } }, { seen: null });
  }

  /** @param {Reply} reply @param {Parcel} sent */
  function answered({ problem, message }, sent) {
    if (problem === "rule") askWhetherItHappened(message, sent);
    else if (problem) refill(alert, el("div", { class: "panel bad" }, message));
    if (problem && sent.entry.row?.note) notes.giveBack(sent.entry.row.note);
    // What was entered stays, all but the last answer, so that one tap corrects it.
    if (problem && draft?.offer.tree) draft.reopen(draft.questions.length - 1);
    else if (problem && draft && !draft.hasNumbers && draft.open() < 0) {
      const place = draft.questions.findLastIndex((question) => question.kind === "place");
      draft.answers = place < 0 ? draft.answers.map(() => null) : draft.answers.with(place, null);
    }
    render();
  }

  function askWhetherItHappened(message, sent) {
    const reason = el("input", { type: "text", maxlength: 500, placeholder: "Why? (optional)", "aria-label": "Reason" });
    const confirm = () => send({ row: { ...sent.entry.row, note: reason.value.trim() } }, { seen: sent.seen, anyway: true });
    refill(alert, el(
      "div", { class: "panel warn" }, el("p", {}, `Not saved. ${message}`), reason,
      el("div", { class: "buttons" }, el("button", { onclick: confirm }, "The table did it anyway"), el("button", { class: "quiet", onclick: () => refill(alert) }, "Let me fix it")),
    ));
  }

  // A tap acts on the screen that it was aimed at, or not at all.
  function reasonToRefuse(control) {
    if (REMARK_CONTROLS.includes(control)) return "";
    if (isAsking) return "That tap was not taken, since the next question was still on its way.";
    if (rewound) return "That tap was not taken. Check whose turn it is, and press Carry on.";
    if (busy() || (link.waiting.length && ["undo", "redo"].includes(control))) return "That tap was not taken, since the entry before it was still being saved.";
    if (performance.now() - overtakenAt < REACTION_MS) return `That tap was not taken: another device had just entered "${view.undo}".`;
    return "";
  }

  function tap(control, event) {
    const at = event.timeStamp;
    // A second tap on the same spot is a double tap even if another control has appeared there.
    const sameSpot = event.detail > 0 && Math.hypot(event.clientX - lastTap.x, event.clientY - lastTap.y) < DOUBLE_TAP_PIXELS;
    if (at - lastTap.at < DOUBLE_TAP_MS && (control === lastTap.control || sameSpot)) return;
    lastTap = { control, at, x: event.clientX, y: event.clientY };
    aside = reasonToRefuse(control);
    showNews();
    if (!aside) controls.get(control)?.();
  }

  /** @param {Offer} offer */
  function choose(offer) {
    if (!offer.questions.length && !offer.tree) return send({ row: offer.row });
    draft = new Draft(offer);
    return offer.tree ? goOn(draft) : render();
  }

  function answer(index, value) {
    const question = draft.questions[index];
    const instead = value === "" && question.kind !== "place" && view.prompts.flatMap((prompt) => prompt.offers).find((offer) => offer.id === draft.offer.instead);
    typed = "";
    if (draft.offer.tree) {
      draft.reopen(index);
      draft.answers[index] = value;
      return goOn(draft);
    }
    if (instead) {
      draft = draft.turnedInto(instead);
    } else {
      draft.answers[index] = question.optional && draft.answers[index] === value ? null : value;
      if (draft.questions[index + 1]?.options.some((option) => option.after)) draft.answers[index + 1] = null;
      if (draft.open() < 0 && !draft.hasNumbers) send({ row: draft.row() });
    }
    render();
  }

  /** To the next question that a growing draft has to put, or to its end. @param {Draft} growing */
  async function goOn(growing) {
    for (;;) {
      const last = growing.questions.length - 1;
      const { kind, options } = growing.questions[last];
      if (growing.answers[last] === null && (kind !== "draw" || options.length > 1)) break;
      growing.answers[last] ??= options[0].value;
      if (!growing.follow()) {
        isAsking = true;
        const { seat } = view.prompts.find(({ offers }) => offers.some(({ id, row }) => id === growing.offer.id && row.player === growing.offer.row.player));
        const tree = await fetchTree(view.session, { seat, offer: growing.offer.id, answers: growing.answers });
        isAsking = false;
        if (draft !== growing) return;
        if (!tree) {
          growing.reopen(last);
          aside = "That tap was not taken, since Playtrace could not be asked what comes next. Tap again.";
          break;
        }
        growing.grow(tree);
      }
      if (growing.open() < 0) {
        send({ row: growing.row() });
        break;
      }
    }
    render();
  }

  async function rollForMe() {
    const rolling = draft;
    while (draft === rolling && !busy() && !aside && draft.chance >= 0) await answer(draft.chance, byChance(draft.questions[draft.chance]));
  }

  function button(control, action, attributes, ...content) {
    controls.set(control, action);
    return el("button", { "data-control": control, onclick: (event) => tap(control, event), ...attributes }, content);
  }

  function activePlace() {
    const open = draft?.open("place") ?? -1;
    return open >= 0 || draft?.offer.tree ? open : (draft?.questions.findLastIndex((question) => question.kind === "place") ?? -1);
  }

  /** @param {Prompt} prompt @param {number} position */
  function drawOffers(prompt, position) {
    const shown = prompt.offers.filter((offer) => (position || !offer.main) && !offer.hidden);
    return shown.map((offer) => button(
      `${["offer", "still"][position] ?? `or-${position}`}:${offer.id}`, () => choose(offer),
      { class: !position && offer.key === "s" ? "primary" : null, title: !position && offer.key ? `Key: ${offer.key}` : null }, offer.label, offer.hint && el("small", {}, offer.hint),
    ));
  }

  function drawPad() {
    const [prompt, ...others] = view.prompts;
    const counting = view.counting.length > 0 && el(
      "div", { class: "buttons still" }, el("span", { class: "label" }, "Set the numbers of"),
      view.counting.map((offer) => button(`offer:${offer.id}`, () => choose(offer), {}, offer.label)),
    );
    const still = () => others.map((other, at) => el("div", { class: "buttons still" }, el("span", { class: "label" }, other.seat >= 0 && chip(view.players[other.seat]), other.heading), drawOffers(other, at + 1)));
    if (!prompt?.offers.length && !draft) {
      const address = (page) => `/${page}?session=${view.session}`;
      const links = [["Rate the game", `${address("record")}&view=finish`], ["Replay", address("replay")], ["Dashboard", address("dashboard")], ["Same again", `/record?again=${view.session}`]];
      return [el("div", { class: "buttons" }, links.map(([label, href]) => el("a", { class: "button", href }, label))), still(), counting];
    }
    const apart = draft && !(draft.offer.main && prompt?.offers.some(({ id, row }) => id === draft.offer.id && row.player === draft.offer.row.player));
    // The last answer that is needed saves the entry, so those that aren't come first.
    const hands = { typed, render, keepDraft, answer, tap, button };
    const grows = Boolean(draft?.offer.tree);
    const isShown = (question, index) => (grows ? index === draft.questions.length - 1 : draft.isAsked(index) && (question.kind !== "place" || index === activePlace()));
    const questions = (optional) => draft?.questions.map((question, index) => question.optional === optional && isShown(question, index) && drawQuestion(draft, index, hands));
    const given = grows ? draft.answers.slice(0, -1) : [];
    const lastAsked = () => Math.max(0, draft.questions.slice(0, -1).findLastIndex(({ kind, options }) => kind !== "draw" || options.length > 1));
    return [
      (apart || grows) && el("strong", {}, [...new Set([draft.offer.row.player, draft.offer.label])].filter(Boolean).join(": ")),
      given.length > 0 && el("span", { class: "so-far" }, `So far: ${given.map((value) => value || "?").join(", ")}`),
      questions(true),
      questions(false),
      el(
        "div", { class: "buttons main" },
        draft?.hasNumbers && button("save", () => send({ row: draft.row() }), { class: "primary" }, "Save"),
        given.length ? button("back", () => (draft.reopen(lastAsked()), render()), {}, "Back") : apart ? button("back", restart, {}, "Back") : drawOffers(prompt, 0),
        draft?.chance >= 0 && button("roll", rollForMe, { class: "quiet", title: "Key: r" }, draft.questions[draft.chance].kind === "draw" ? "Draw for me" : "Roll for me"),
        grows && draft.questions.at(-1).kind === "draw" && button("rest", () => send({ row: draft.row() }), { class: "quiet" }, "Didn't see the rest"),
      ),
      !apart && still(),
      !apart && counting,
    ];
  }

  function drawTools() {
    return [
      button("undo", () => view.undo && send({ kind: "undo" }), { disabled: !view.undo, title: "Key: u" }, view.undo ? `Undo: ${view.undo}` : "Undo"),
      view.redo && button("redo", () => send({ kind: "redo" }), { title: "Key: y" }, `Redo: ${view.redo}`),
      button("note", notes.open, { title: "Key: n" }, "Note"),
      button("dragging", () => remark({ action: "note", cells: { value: "dragging" } }), {}, "This is dragging"),
      button("late", () => remark({ action: "late" }), {}, "Late game starts here"),
    ];
  }

  function showStatus() {
    const waits = link.waiting.length;
    status.textContent = trouble ? (waits ? "Not saved" : "Offline") : waits ? "Saving…" : "Saved";
    status.className = `status ${trouble ? "bad" : waits ? "" : "good"}`;
    const unsaved = waits > 1 ? `Your last ${waits} entries are not saved yet, and are` : "Your last entry is not saved yet, and is";
    const words = trouble && `${trouble} ${waits ? `${unsaved} sent as soon as that is possible.` : "All that is shown here is saved."}`;
    if (words !== offline.textContent) refill(offline, words && el("div", { class: "panel bad" }, words));
    root.dataset.seq = String(view.seq);
    root.classList.toggle("stalled", Boolean(trouble) || rewound || busy());
  }

  function showNews() {
    refill(news, aside ? el("mark", {}, aside) : [view.last, view.news && el("b", {}, ` ${view.news}`)]);
  }

  function render() {
    const active = focusedIn(root);
    const focused = active?.dataset?.control;
    const player = view.players[view.prompts[0]?.seat];
    refill(heading, player && chip(player), view.heading);
    showNews();
    keepDraft();
    const wasTyping = active?.matches("input") && pad.contains(active);
    if (!wasTyping || drawn !== draft) {
      [controls, drawn] = [new Map(), draft];
      refill(pad, view.stranded > 0 && el("div", { class: "panel warn" }, `Earlier entries that no longer apply: ${view.stranded}. See Fix.`), drawPad());
      if (wasTyping) focusOn(pad, "input");
    }
    refill(tools, drawTools());
    refill(tracks, drawTracks(view, view.moment));
    refill(recent, view.recent.map(([sentence, finding]) => el("p", {}, sentence, finding && el("span", { class: "finding" }, finding))));
    board.show(view.moment);
    const place = activePlace();
    if (place >= 0) for (const { id } of view.board.places) controls.set(`place:${id}`, () => answer(place, id));
    board.light(new Set(place < 0 ? [] : draft.options(place).map((option) => option.value)), draft?.answers.filter((_, at) => draft.questions[at].kind === "place") ?? []);
    showStatus();
    if (focused) focusOn(root, `[data-control="${CSS.escape(focused)}"]`);
  }

  function controlForKey(key) {
    const open = draft?.open() ?? -1;
    const question = draft?.questions[open];
    if (question?.kind === "place") {
      const wanted = key === "enter" ? typed : typed + key;
      const lit = draft.options(open).map((option) => option.value);
      const named = view.board.places.map(({ id }) => id).filter((id) => wanted && id.toLowerCase().startsWith(wanted));
      const fitting = named.some((id) => lit.includes(id)) ? named.filter((id) => lit.includes(id)) : named;
      const exact = fitting.find((id) => id.toLowerCase() === wanted);
      if (exact && (fitting.length === 1 || key === "enter")) return `place:${exact}`;
      if (fitting.length && key !== "enter") {
        typed = wanted;
        render();
        return "typing";
      }
    } else if (question && key !== "0") {
      const options = draft.options(open);
      const option = options.find(({ value }) => value.toLowerCase() === key) ?? (options.some(({ value }) => value.length === 1) ? null : options[key - 1]);
      if (option) return `${question.cell}-${open}:${option.value}`;
    }
    if (question?.unseen && (key === "?" || key === "0")) return `${question.cell}-${open}:`;
    const offer = view.prompts[0]?.offers.find((candidate) => candidate.key === key);
    return offer ? `offer:${offer.id}` : { u: "undo", y: "redo", n: "note", r: "roll" }[key];
  }

  const stopKeys = onShortcut((event) => {
    if (rewound && ["Enter", "Escape"].includes(event.key)) return carryOn(), true;
    if (event.key === "Escape") return void restart();
    const control = !event.repeat && controlForKey(event.key.toLowerCase());
    if (control && control !== "typing") tap(control, event);
    return Boolean(control);
  });

  const begun = forTheTab.get(draftKey);
  update(first);
  restart();
  if (begun?.playSeq === view.play_seq && begun.draft) {
    draft = Object.assign(new Draft(begun.draft.offer), begun.draft);
    render();
  }
  return { update, stop: () => (link.stop(), stopKeys()) };
}
