// A seat's line to the game. One request is always held open, which the server answers as soon as there is news.

const AGAIN_AFTER_MS = 1000;
const LONGEST_WAIT_MS = 12000;
const NO_LINE = "No connection to Playtrace. The game goes on from here as soon as it is back.";

/** @param {string} url @param {SeatHooks} hooks */
export function openLine(url, { query, onView, onTrouble }) {
  let stamp = "";
  let isOpen = true;
  /** @type {AbortController} */
  let latest;

  /** Gives the view, unless there was no news or a later request took over. Gives null if the server was not reached. */
  async function exchange(order) {
    latest?.abort();
    const own = (latest = new AbortController());
    const timer = setTimeout(() => own.abort(), LONGEST_WAIT_MS);
    const sending = order && { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(order) };
    let [reply, trouble] = [{}, ""];
    try {
      const response = await fetch(`${url}?${new URLSearchParams({ ...query(), seen: stamp })}`, { ...sending, cache: "no-store", signal: own.signal });
      if (response.status === 401) trouble = "Playtrace asks for its access code again. Reload the page.";
      else if (response.status !== 204) reply = await response.json();
      if (!response.ok) trouble ||= reply["trouble"] || NO_LINE;
    } catch {
      trouble = NO_LINE;
    }
    clearTimeout(timer);
    if (own !== latest) return { isOvertaken: true, trouble };
    onTrouble(trouble);
    if (reply["stamp"]) {
      stamp = reply["stamp"];
      onView(/** @type {SeatView} */ (reply));
    }
    return { trouble, refusal: reply["refusal"] };
  }

  // Orders go one at a time, so that none is cut off by the next.
  let sending = Promise.resolve("");
  let unsent = 0;

  // A browser has six connections to a server, so a hidden tab holds none.
  async function listen() {
    while (isOpen && !unsent && !document.hidden) {
      const { isOvertaken, trouble } = await exchange();
      if (isOvertaken) return;
      const waiting = latest;
      if (trouble) await new Promise((resume) => setTimeout(resume, AGAIN_AFTER_MS));
      if (waiting !== latest) return;
    }
  }

  /** Gives why the order was not carried out, or "". @param {object} order */
  function send(order) {
    unsent += 1;
    return (sending = sending.then(async () => {
      const { trouble, refusal } = await exchange(order);
      unsent -= 1;
      listen();
      return trouble || refusal || "";
    }));
  }

  document.addEventListener("visibilitychange", listen);
  listen();
  return {
    send,
    refresh: listen,
    close() {
      isOpen = false;
      latest?.abort();
      latest = undefined;
      document.removeEventListener("visibilitychange", listen);
    },
  };
}
