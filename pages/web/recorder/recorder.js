// The tap board. It knows no game: the server says what may be entered and checks each entry.

import { Draft, byChance } from "./draft.js";
import { activePlace, drawPad } from "./pad.js";
import { el, focusOn, focusedIn, lastIndexWhere, lastOf, onShortcut, refill } from "../shared/dom.js";
import { forTheBrowser, forTheTab, keepView, viewKey } from "../shared/storage.js";
import { guardAgainstDoubleTaps, repeatGuard } from "../shared/taps.js";
import { heldPanel, ruleBreakPanel, troublePanel } from "./panels.js";
import { openLink, supersedes } from "../shared/link.js";
import { asText } from "../shared/outbox.js";
import { consult } from "../shared/requests.js";
import { controlForKey } from "./keys.js";
import { blindView } from "./blind.js";
import { changeNotice } from "./changes.js";
import { openly, peeking } from "./peeking.js";
import { scorePadView } from "./score_pad.js";
import { drawBoard } from "../shared/board.js";
import { drawTracks, tracksBox } from "../shared/tracks.js";
import { keptVocabulary } from "./vocabulary.js";
import { topBanner } from "./banner.js";
import { ruleChangePanel } from "../shared/rule_change.js";
import { lineBox } from "./line.js";
import { notePanel } from "../shared/notes.js";

const REACTION_MS = 350; // a finger that lands sooner after a change was aimed at what was there before
const REMARK_CONTROLS = ["note", "dragging", "late", "line", "change"];

/** @param {HTMLElement} root @param {TableView} first @param {Setting} setting @returns {Mounted} */
export function mountTapBoard(root, first, setting) {
  const { session } = first;
  let known = first; // as the server last told it
  let view = first; // as it is shown: the same, or blind once entries wait
  const vocabulary = keptVocabulary(session);
  let blindSince = ""; // what the blind view rests on
  let chosen = null; // the seat whose name was tapped
  let isStumped = false; // a question that only the server knows could not be fetched
  /** @type {Draft} */
  let draft = null;
  let drawn = null; // the draft that the pad shows
  let trouble = setting.trouble ?? "";
  let aside = ""; // why a tap was not taken
  let isAsking = false; // the server, for the questions that follow
  let overtakenAt = -Infinity;
  let typed = ""; // a place's name, as far as it has been typed
  const isRepeat = repeatGuard();
  const stopGuarding = guardAgainstDoubleTaps(root);
  let controls = new Map();
  /** @type {ReturnType<typeof drawBoard>} */
  let board = null;
  const draftKey = `playtrace-draft:${view.session}`;

  const banner = topBanner();
  const [notice, alert] = [0, 1].map(() => el("div", { role: "alert" }));
  const changes = changeNotice(session, () => ((aside = ""), render()));
  const peek = peeking(session, () => (link.refresh(), restart()));
  const notes = notePanel(`table-${view.session}`, remark);
  const ruleChange = ruleChangePanel(session, changeARule);
  const offline = troublePanel(session, setting.isOwnPage);
  const line = lineBox(session, { vocabulary: vocabulary.get, isOffline: () => Boolean(trouble || view.isBlind), onSend: sendLine });
  const held = heldPanel(
    session,
    ({ key }, text) => mayTake("held") && revise({}, { line: text, mends: key, anyway: true }),
    (all) => mayTake("held") && revise({}, { dismisses: all.map(({ key }) => key), text: `# Dismissed: ${all[0].text}` }),
  );
  const tracks = tracksBox();
  const [table, pad, tools, recent] = ["stage", "pad", "tools buttons", "recent"].map((name) => el("div", { class: name }));
  root.append(el(
    "div", { class: "recorder" },
    banner.node, table,
    el("div", { class: "side" }, changes.node, notice, alert, held.node, notes.node, ruleChange.node, pad, line.node, tools, offline.node), tracks, recent,
  ));

  const link = openLink({
    url: `/api/sessions/${view.session}/table`,
    everyMs: 800,
    listens: true,
    trouble,
    seen: () => (peek.isAwaited(known) ? "" : known.seq),
    show: peek.wanted,
    onView: update,
    onAnswer: answered,
    onBuild: setting.onBuild,
    onWaiting() {
      catchUpWithOtherTabs();
      follow();
    },
    onTrouble(message) {
      const hasChanged = message !== trouble;
      [trouble, isStumped] = [message, isStumped && Boolean(message)];
      setting.onTrouble?.(message);
      catchUpWithOtherTabs();
      if (hasChanged) queueMicrotask(() => (follow(), line.refresh(), render())); // after the view that may come with it
      if (!message) vocabulary.learn(known);
    },
  });
  const plays = () => link.waiting.filter((parcel) => parcel.seen !== null);
  // Until an entry of play is answered, nobody knows what may come next.
  const busy = () => plays().some((parcel) => !parcel.waited);
  const isBlind = () => !busy() && (isStumped || plays().length > 0);

  // Another tab may have sent what waited, or gone on while this one slept.
  function catchUpWithOtherTabs() {
    const saved = forTheBrowser.get(viewKey(session));
    if (saved && !plays().length && trouble) update(saved);
  }

  // Shows the blind view while entries wait, and the server's view again afterwards.
  function follow() {
    const grounds = isBlind() ? JSON.stringify([plays().map(({ key }) => key), known.seq]) : "";
    if (grounds === blindSince) return showStatus(), showNews(), refill(tools, drawTools());
    blindSince = grounds;
    if (!grounds && !trouble) overtakenAt = performance.now();
    // A turn that was begun on the blind pad goes on, unless an entry before it was not applied.
    const goesOn = !grounds && !known.held.length && draft?.begun && (draft.open() >= 0 || draft.hasNumbers);
    if (goesOn) showSeat(chosen), render();
    else restart();
    line.refresh();
  }

  /** @param {number | null} seat null for whoever is next */
  function showSeat(seat) {
    chosen = seat;
    if (blindSince) view = blindView(known, vocabulary.get(), plays(), seat);
    else view = known.pad ? scorePadView(known, [], seat) : peek.into(known);
  }

  function chooseSeat(seat) {
    showSeat(seat);
    const offer = view.prompts[0].offers.find(({ id }) => id === draft?.offer.id);
    draft = offer ? draft.handedTo(offer) : null;
    render();
  }

  /** @param {TableView} next @param {Arrival} [arrival] */
  function update(next, { fresh, stored } = {}) {
    changes.own(next.own ?? []);
    const bringsTheCards = peek.isAwaited(known) && !peek.isAwaited(next);
    if (board && (!(supersedes(next, known, fresh) || bringsTheCards) || (!fresh && plays().length))) return;
    if (!board || JSON.stringify([next.board, next.players]) !== JSON.stringify([known.board, known.players])) {
      board = drawBoard(next.board, next.players, (id, event) => tap(`place:${id}`, event));
      refill(table, board.node);
    }
    const before = known;
    known = next;
    keepView(known);
    changes.look(known, fresh);
    peek.follow(known);
    if (blindSince || isBlind()) return follow();
    line.refresh();
    if (bringsTheCards || (stored && stored.seen !== null)) return restart();
    // A note, or any entry that leaves the same turn to play, leaves a half-entered one as it is.
    if (JSON.stringify([next.prompts, next.pad]) === JSON.stringify([before.prompts, before.pad])) return showSeat(chosen), render();
    overtakenAt = performance.now();
    const overtaken = changes.isUnseen() ? "" : `Another device entered "${next.undo}". `;
    refill(notice, draft?.begun && el("div", { class: "panel warn" }, `${overtaken}What you had begun was not stored.`));
    restart();
  }

  function restart() {
    showSeat(null);
    const main = view.prompts[0]?.offers.find((offer) => offer.main);
    draft = main ? new Draft(main) : null;
    typed = "";
    render();
  }

  function keepDraft() {
    const open = draft && !busy() && !view.isBlind && (draft.open() >= 0 || draft.hasNumbers);
    forTheTab.set(draftKey, open ? { playSeq: view.play_seq, draft, chosen } : null);
  }

  /** @param {Entry} entry @param {Sending} [options] */
  function send(entry, options = { seen: known.seq }) {
    if (options.seen !== null) [alert, notice].forEach((node) => refill(node));
    const id = link.send(entry, { text: asText([{ entry }]), ...options });
    follow();
    keepDraft();
    return id;
  }

  /** Changes the log's past, of which only the other devices need to be told. @param {Entry} entry */
  function revise(entry, options = {}) {
    changes.own([send(entry, { seen: known.seq, ...options })]);
  }

  function sendLine(text) {
    const isNote = text.startsWith("#");
    if (!mayTake(isNote ? "note" : "send")) return false;
    send({}, { seen: isNote ? null : known.seq, line: text });
    return true;
  }

  function remark(row, photo) {
    send({ row: { round: (!trouble && view.round) || null, ...row } }, { seen: null, photo });
  }

  // Words bear on no turn, so they are stored as a remark is, whatever other devices have entered.
  function changeARule(row) {
    if (!row.cells.value) return remark(row), true;
    return mayTake("send") && send({ row }, { seen: known.seq, anyway: true });
  }

  /** @param {Reply} reply @param {Parcel} sent */
  function answered({ problem, message }, sent) {
    if (problem === "rule") askWhetherItHappened(message, sent);
    else if (problem) refill(alert, el("div", { class: "panel bad" }, message));
    if (problem && sent.entry.row?.note && sent.entry.row.action !== "switch") notes.giveBack(sent.entry.row.note);
    if (sent.line !== undefined) return void (problem && !sent.mends && line.giveBack(sent.line));
    // What was entered stays, all but the last answer, so that one tap corrects it.
    if (problem && draft?.offer.tree) draft.reopen(draft.questions.length - 1);
    else if (problem && draft && !draft.hasNumbers && draft.open() < 0) {
      const place = lastIndexWhere(draft.questions, (question) => question.kind === "place");
      draft.answers = draft.answers.map((given, index) => (place < 0 || index === place ? null : given));
    }
    render();
  }

  function askWhetherItHappened(message, sent) {
    function confirm(why) {
      const options = { seen: sent.seen, anyway: true };
      if (sent.line === undefined) return send({ row: { ...sent.entry.row, note: why } }, options);
      line.takeAgain(sent.line);
      return send({}, { ...options, line: sent.line, why });
    }
    refill(alert, ruleBreakPanel(session, message, confirm, () => refill(alert)));
  }

  // A tap acts on the screen that it was aimed at, or not at all.
  function reasonToRefuse(control) {
    if (REMARK_CONTROLS.includes(control)) return "";
    if (isAsking) return "That tap was not taken, since the next question was still on its way.";
    if (changes.isUnseen()) return "That tap was not taken. Check whose turn it is, and press Carry on.";
    if (busy() || (link.waiting.some(({ waited }) => !waited) && ["undo", "redo"].includes(control))) return "That tap was not taken, since the entry before it was still being saved.";
    if (performance.now() - overtakenAt < REACTION_MS) return `That tap was not taken: the table had just moved on to "${view.undo}".`;
    return "";
  }

  function mayTake(control) {
    aside = reasonToRefuse(control);
    showNews();
    return !aside;
  }

  function tap(control, event) {
    if (!isRepeat(control, event) && mayTake(control)) controls.get(control)?.();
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
        const tree = await askAbout(growing, { answers: growing.answers });
        if (draft !== growing) return;
        if (!tree && trouble) {
          [isStumped, aside] = [true, "Only Playtrace knows what that asks next. Enter the turn on this pad, or as a line."];
          return follow();
        }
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

  /** What only the server knows of a growing draft; null if it can't say. @param {Draft} growing */
  async function askAbout(growing, question) {
    isAsking = true;
    const q = JSON.stringify({ seat: growing.promptIn(view)?.seat, offer: growing.offer.id, show: peek.wanted(), ...question });
    const reply = trouble ? null : await consult(session, "ask", { q });
    isAsking = false;
    return reply;
  }

  async function rollForMe() {
    const rolling = draft;
    while (draft === rolling && !busy() && !aside && draft.chance >= 0) {
      const question = draft.questions[draft.chance];
      const isSecret = question.kind === "draw" && draft.promptIn(view)?.is_face_down;
      const value = isSecret ? await askAbout(draft, { answers: draft.answers.slice(0, draft.chance), by_chance: true }) : byChance(question);
      if (draft !== rolling) return;
      if (value === null) return (aside = "Only Playtrace knows what that pile holds, and it could not be asked."), showNews();
      draft.drewInSecret ||= isSecret;
      await answer(draft.chance, value);
    }
  }

  function button(control, action, attributes, ...content) {
    controls.set(control, action);
    return el("button", { "data-control": control, onclick: (event) => tap(control, event), ...attributes }, content);
  }

  function drawTools() {
    const waits = lastOf(link.waiting.filter(({ waited }) => waited));
    const undone = waits ? openly(waits, vocabulary.get()) : trouble ? "" : view.undo;
    controls.set("line", line.open);
    return [
      button("undo", () => (waits ? changes.own([link.takeBack()]) : undone && revise({ kind: "undo" })), { disabled: !undone, title: "Key: u" }, undone ? `Undo: ${undone}` : "Undo"),
      !trouble && view.redo && button("redo", () => revise({ kind: "redo" }), { title: "Key: y" }, `Redo: ${view.redo}`),
      button("note", notes.open, { title: "Key: n" }, "Note"),
      button("dragging", () => remark({ action: "note", cells: { value: "dragging" } }), {}, "This is dragging"),
      button("late", () => remark({ action: "late" }), {}, "Late game starts here"),
      button("change", ruleChange.open, {}, "A rule changes here"),
    ];
  }

  function showStatus() {
    banner.showStatus(trouble, link.waiting.length);
    offline.show(trouble, link.waiting);
    root.dataset.seq = String(view.seq);
    root.classList.toggle("stalled", changes.isUnseen() || busy());
  }

  function showNews() {
    banner.showNews(view, trouble, link.waiting.length ? openly(lastOf(link.waiting), vocabulary.get()) : "", aside);
  }

  function render() {
    const active = focusedIn(root);
    const focused = active?.dataset?.control;
    banner.showTurn(view);
    showNews();
    keepDraft();
    const wasTyping = active?.matches("input") && pad.contains(active);
    if (!wasTyping || drawn !== draft) {
      const hands = { typed, faces: view.board.faces, render, restart, keepDraft, answer, choose, chooseSeat, rollForMe, send, tap, button };
      [controls, drawn] = [new Map(), draft];
      refill(pad, view.stranded > 0 && el("div", { class: "panel warn" }, `Earlier entries that no longer apply: ${view.stranded}. See Fix.`), drawPad(view, draft, hands));
      if (wasTyping) focusOn(pad, "input");
    }
    refill(tools, drawTools());
    held.show(trouble ? [] : view.held, view.players);
    changes.draw(`Carry on with ${view.heading}`);
    refill(tracks, view.moment.tracks.length > 0 || !view.isBlind ? [drawTracks(view, view.moment), peek.draw(view, !trouble)] : el("p", { class: "label" }, "Pieces and numbers show again once Playtrace has read what waits."));
    refill(recent, view.recent.map(([sentence, finding]) => el("p", {}, sentence, finding && el("span", { class: "finding" }, finding))));
    board.show(view.moment);
    const place = activePlace(draft);
    if (place >= 0) for (const { id } of view.board.places) controls.set(`place:${id}`, () => answer(place, id));
    const tapped = draft?.answers.filter((_, at) => draft.questions[at].kind === "place" && !draft.questions[at].is_sealed);
    board.light(new Set(place < 0 ? [] : draft.options(place).map((option) => option.value)), tapped, draft?.questions[place]?.seat ?? -1);
    showStatus();
    if (focused) focusOn(root, `[data-control="${CSS.escape(focused)}"]`);
  }

  const stopKeys = onShortcut((event) => {
    if (changes.isUnseen() && ["Enter", "Escape"].includes(event.key)) return changes.carryOn(), true;
    if (event.key === "Escape") return void restart();
    const control = !event.repeat && controlForKey(event.key.toLowerCase(), view, draft, typed);
    if (typeof control === "string") tap(control, event);
    else if (control) (typed = control.typed), render();
    return Boolean(control);
  });

  const begun = forTheTab.get(draftKey);
  line.restore();
  update(first, { fresh: !trouble });
  restart();
  if (!trouble) vocabulary.learn(known);
  if (!view.isBlind && begun?.playSeq === view.play_seq && begun.draft) {
    draft = Object.assign(new Draft(begun.draft.offer), begun.draft);
    showSeat(begun.chosen ?? null);
    render();
  }
  return { update, stop: () => (link.stop(), stopKeys(), stopGuarding()) };
}
