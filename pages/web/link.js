// The line to the server. An entry waits in localStorage until the database has it, and is
// sent again under the same id, so neither a reload nor a retry can lose or double it.

const RETRY_MS = 1200;
const LOST = "No connection to Playtrace.";

const randomBytes = (count) => crypto.getRandomValues(new Uint8Array(count));
const newId = () => [...randomBytes(8)].map((byte) => byte.toString(16).padStart(2, "0")).join("");

// What a rerun hands over may be out of date. The server's own answer counts even if the log is
// now shorter, as it is after a restore.
const supersedes = (next, shown, fresh) => (fresh ? next.seq !== shown.seq : next.seq > shown.seq);

function openLink({ url, everyMs, seen, onView, onAnswer, onTrouble }) {
  const storageKey = `playtrace:${url}`;
  let waiting = recall();
  let timer = null;
  let stopped = false;
  let exchanges = 0;

  function recall() {
    try {
      return JSON.parse(localStorage.getItem(storageKey));
    } catch {
      return null; // storage is switched off, so an entry waits in memory only
    }
  }

  function hold(message) {
    waiting = message;
    try {
      if (message) localStorage.setItem(storageKey, JSON.stringify(message));
      else localStorage.removeItem(storageKey);
    } catch {
      // as above
    }
  }

  async function exchange() {
    clearTimeout(timer);
    const mine = ++exchanges;
    const sent = waiting;
    let trouble = "";
    let body = null;
    try {
      const request = sent ? { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(sent) } : {};
      const response = await fetch(`${url}?seen=${seen()}`, { ...request, cache: "no-store", signal: AbortSignal.timeout(4000) });
      if (response.status === 401) trouble = "The access code has changed. Scan the new QR code.";
      else if (response.status !== 204) body = await response.json();
      trouble ||= body?.trouble ?? "";
    } catch {
      trouble = LOST;
    }
    if (stopped || mine !== exchanges) return;
    timer = setTimeout(exchange, trouble ? RETRY_MS : everyMs);
    if (sent && !trouble) hold(null);
    onTrouble(trouble, waiting);
    if (body?.view) onView(body.view, { fresh: true, isAnswer: Boolean(sent) });
    if (sent && !trouble) onAnswer(body, sent);
  }

  const wake = () => document.hidden || exchange();
  document.addEventListener("visibilitychange", wake);
  timer = setTimeout(exchange, waiting ? 0 : everyMs);

  return {
    busy: () => waiting !== null,
    send(entry, options) {
      hold({ entry: { id: newId(), ...entry }, ...options });
      exchange();
    },
    stop() {
      stopped = true;
      clearTimeout(timer);
      document.removeEventListener("visibilitychange", wake);
    },
  };
}

function noteForm(onSave, onClose) {
  const text = el("textarea", { rows: 2, maxlength: 10000, placeholder: "What happened, or what should change?", "aria-label": "Note" });
  const save = (tag) => () => text.value.trim() && onSave({ action: "note", note: text.value.trim(), cells: tag ? { value: tag } : {} });
  queueMicrotask(() => text.focus());
  return el(
    "div", { class: "panel" }, text,
    el(
      "div", { class: "buttons" },
      el("button", { class: "primary", onclick: save("") }, "Save note"),
      el("button", { onclick: save("question") }, "Rule question"),
      el("button", { onclick: save("idea") }, "Idea"),
      el("button", { class: "quiet", onclick: onClose }, "Cancel"),
    ),
  );
}
