// The tap board inside Streamlit. Without the server, Streamlit soon covers it with a dialog, so the
// table's own page is fetched ahead, and takes over then.

import { isAllKept } from "../shared/outbox.js";
import { mountTapBoard } from "./recorder.js";

/** @param {HTMLElement} root @param {TableView} first @returns {Mounted} */
export function mountRecorder(root, first) {
  const address = `/table?session=${first.session}`;
  let isCached = false;
  fetch(address).then(async (response) => (isCached = response.ok && Boolean(await response.text())), () => {});

  async function onTrouble(trouble) {
    const isCovered = [...document.querySelectorAll("[role=dialog]")].some((dialog) => dialog.textContent.includes("Connection error"));
    if (!trouble || !isCovered || !isCached || !isAllKept()) return;
    const copy = await fetch(address, { cache: "only-if-cached", mode: "same-origin" }).catch(() => null);
    if (copy?.ok) location.assign(address);
  }

  return mountTapBoard(root, first, { onTrouble });
}
