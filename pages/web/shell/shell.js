// On every page: sends the entries that no view on it is sending, shows those that must wait, and opens each new screen at its top.

import { asText, dropParcel, firstRun, hasWaited, sessionOf, waitingParcels } from "../shared/outbox.js";
import { countWaiting, waitingBox } from "../shared/waiting.js";
import { ask, deliver } from "../shared/requests.js";
import { el, refill } from "../shared/dom.js";
import { mendStreamlit } from "./mends.js";
import { openLinks } from "../shared/link.js";

const ROUND_MS = 1000;

/** @param {HTMLElement} root @param {{ screens: number }} first @returns {Mounted} */
export function mountShell(root, first) {
  let { screens } = first;
  let timer = null;
  let stopped = false;
  let shown = "";
  mendStreamlit();
  root.classList.remove("playtrace");

  const untended = (url) => (openLinks().has(url) ? [] : waitingParcels(url).filter(hasWaited));

  async function sendAll() {
    const stuck = [];
    for (const url of new Set(waitingParcels().map((parcel) => parcel.url))) {
      let { trouble } = untended(url).length ? await ask(url, "") : { trouble: "" };
      while (!trouble && untended(url).length) ({ trouble } = await deliver(firstRun(untended(url)), true));
      if (trouble) stuck.push([url, trouble, asText(untended(url))]);
    }
    if (stopped) return;
    show(stuck.filter(([, , lines]) => lines));
    timer = setTimeout(sendAll, ROUND_MS);
  }

  function show(stuck) {
    if (JSON.stringify(stuck) === shown) return;
    shown = JSON.stringify(stuck);
    root.classList.toggle("playtrace", stuck.length > 0);
    refill(root, stuck.map(banner));
  }

  function banner([url, trouble]) {
    const count = countWaiting(untended(url).filter((parcel) => !parcel.withdrawn).length);
    const discard = () => confirm(`${count}. Discard for good?`) && untended(url).forEach(dropParcel);
    const box = waitingBox(url);
    box.show(untended(url));
    return el(
      "div", { class: "panel bad unsent", role: "alert" }, el("p", {}, `${trouble} ${count} in this browser, to be sent as soon as that is possible.`), box.node,
      el("div", { class: "buttons" }, el("a", { class: "button", href: `/table?session=${sessionOf(url)}` }, "Open its table"), el("button", { onclick: discard }, "Discard")),
    );
  }

  // Streamlit swaps a page's contents in place, so a new screen would open as far down as the last was left.
  function update(next) {
    if (next.screens > screens) document.querySelector("[data-testid=stMain]").scrollTo(0, 0);
    screens = next.screens;
  }

  timer = setTimeout(sendAll, ROUND_MS);
  return { update, stop: () => ((stopped = true), clearTimeout(timer)) };
}
