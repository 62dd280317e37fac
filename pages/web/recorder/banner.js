// Above the board: whose turn it is, whether all is saved, and what happened last.

import { isAllKept } from "../shared/outbox.js";
import { chip, el, refill } from "../shared/dom.js";
import { LOCKED_OUT } from "../shared/requests.js";
import { countWaiting } from "../shared/waiting.js";

export function topBanner() {
  const heading = el("h3", {});
  const status = el("span", { class: "status", role: "status" });
  const news = el("p", { class: "news", "aria-live": "polite" });
  return {
    node: el("div", { class: "top" }, el("div", { class: "bar" }, heading, status), news),
    /** @param {TableView} view */
    showTurn(view) {
      const player = view.players[view.prompts[0]?.seat];
      refill(heading, player && chip(player), view.heading, view.moment.scene.phase && el("span", { class: "phase", "aria-current": "step" }, view.moment.scene.phase));
    },
    /** @param {string} trouble @param {number} waits */
    showStatus(trouble, waits) {
      status.textContent = trouble ? (waits ? `Offline: ${countWaiting(waits)}` : "Offline") : waits ? "Saving…" : "Saved";
      status.className = `status ${trouble ? "bad" : waits ? "" : "good"}`;
    },
    /** @param {TableView} view @param {string} trouble @param {string} waits the last entry that does @param {string} aside why a tap was not taken */
    showNews(view, trouble, waits, aside) {
      if (aside) refill(news, el("mark", {}, aside));
      else if (trouble || view.isBlind) refill(news, waits ? `Waits: ${waits}` : "The table as last seen.", trouble && el("b", { class: "apart" }, adviceFor(trouble)));
      else refill(news, view.held.length > 0 ? el("mark", {}, `Kept, but not applied: ${view.held.length}. See below.`) : view.last, view.news && el("b", {}, ` ${view.news}`));
    },
  };
}

function adviceFor(trouble) {
  if (!isAllKept()) return "Storage is full or off: keep this page open.";
  return trouble === LOCKED_OUT ? "Enter the new access code below." : "Play on, and don't reload.";
}
