// On every page: sends entries that no open view is sending, and shows those that were not stored.

import { ask, dropParcel, forTheBrowser, keepParcel, waitingParcels } from "../shared/outbox.js";
import { el, refill } from "../shared/dom.js";
import { mendStreamlit } from "./mends.js";

const ROUND_MS = 1000;
const UNTENDED_MS = 2500;

/** @param {HTMLElement} root @returns {Mounted} */
export function mountShell(root) {
  let timer = null;
  let stopped = false;
  let shown = "";
  mendStreamlit();
  root.classList.remove("playtrace");

  const untended = () => waitingParcels().filter((parcel) => !(Date.now() - parcel.tendedAt < UNTENDED_MS));

  async function deliver() {
    const stuck = new Map(); // an address's later entries wait behind its first
    for (const parcel of untended().filter(({ problem }) => !problem)) {
      if (stuck.has(parcel.url)) continue;
      const { trouble, problem, message } = await ask(parcel.url, "", parcel);
      if (trouble) stuck.set(parcel.url, trouble);
      else if (!problem) dropParcel(parcel);
      else if (forTheBrowser.get(parcel.key)) keepParcel({ ...parcel, problem, message }, 0);
    }
    if (stopped) return;
    show(untended().filter((parcel) => parcel.problem || stuck.has(parcel.url)), stuck);
    timer = setTimeout(deliver, ROUND_MS);
  }

  function show(parcels, stuck) {
    const now = JSON.stringify([parcels, [...stuck]]);
    if (now === shown) return;
    shown = now;
    root.classList.toggle("playtrace", parcels.length > 0);
    refill(root, parcels.map((parcel) => banner(parcel, stuck.get(parcel.url))));
  }

  /** @param {Parcel} parcel @param {string} [trouble] */
  function banner(parcel, trouble) {
    const words = parcel.problem
      ? `An entry that was waiting in this browser is not saved. ${parcel.message}`
      : `${trouble} An entry is waiting in this browser, and is sent as soon as that is possible.`;
    const act = (label, work) => el("button", { onclick: () => (work(), node.remove()) }, label);
    const node = el(
      "div", { class: "panel bad unsent", role: "alert" }, el("p", {}, words),
      parcel.entry.row?.note && el("span", { class: "note" }, parcel.entry.row.note),
      el(
        "div", { class: "buttons" },
        parcel.problem === "rule" && act("The table did it anyway", () => keepParcel({ ...parcel, problem: null, anyway: true }, 0)),
        el("a", { class: "button", href: `/record?session=${parcel.url.split("/")[3]}` }, "Open its table"),
        act("Discard it", () => dropParcel(parcel)),
      ),
    );
    return node;
  }

  timer = setTimeout(deliver, ROUND_MS);
  return { update() {}, stop: () => ((stopped = true), clearTimeout(timer)) };
}
