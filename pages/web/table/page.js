// /table: the tap board by itself. The browser keeps this page, and so it opens without the server too.

import { el, refill } from "../shared/dom.js";
import { forTheBrowser, forTheTab, viewKey } from "../shared/storage.js";
import { isAllKept, waitingParcels } from "../shared/outbox.js";
import { LOCKED_OUT, ask } from "../shared/requests.js";
import { waitingBox } from "../shared/waiting.js";
import { mountTapBoard } from "../recorder/recorder.js";

const AGAIN_MS = 1500;
const RELOADED_KEY = "playtrace-reloaded-for";

/** @param {HTMLElement} root @param {string} session */
async function openTable(root, session) {
  const url = `/api/sessions/${encodeURIComponent(session)}/table`;
  let isOffline = false;

  // A reload is the one thing that replaces the kept page. Once for each build, so that it can't loop.
  function isOutdated(build) {
    if (!build || build === root.dataset.build || !isAllKept() || forTheTab.get(RELOADED_KEY) === build) return false;
    const isMarked = forTheTab.set(RELOADED_KEY, build) || !performance.getEntriesByType("navigation").some((entry) => entry.toJSON().type === "reload");
    if (isMarked) location.reload();
    return isMarked;
  }

  refill(root, el("p", { class: "label" }, "Opening the table…"));
  let reply = await ask(url, "");
  if (isOutdated(reply.build)) return;
  while (!reply.view && !forTheBrowser.get(viewKey(session))) {
    if (reply.trouble === LOCKED_OUT) return location.reload(); // to the door
    const box = waitingBox(url);
    box.show(waitingParcels(url));
    if (!root.querySelector(".panel")) refill(root, el("p", { class: "panel bad", role: "alert" }, `${reply.trouble} The table opens as soon as it can be reached.`), waitingParcels(url).length > 0 && box.node);
    await new Promise((resume) => setTimeout(resume, AGAIN_MS));
    reply = await ask(url, "");
  }

  const places = [["Fix", "/record", "&view=fix"], ["Finish", "/record", "&view=finish"], ["Replay", "/replay", ""]];
  const links = el("nav", {}, places.map(([label, page, more]) => el("a", { href: `${page}?session=${session}${more}` }, label)), el("a", { href: "/table" }, "Other sessions"));
  function onTrouble(trouble) {
    links.hidden = isOffline = Boolean(trouble);
  }

  refill(root);
  onTrouble(reply.trouble);
  mountTapBoard(root, reply.view ?? forTheBrowser.get(viewKey(session)), { isOwnPage: true, trouble: reply.trouble, onTrouble, onBuild: isOutdated });
  root.append(links);
  // Without the server, a reload would end on the browser's error page.
  addEventListener("beforeunload", (event) => (isOffline || !isAllKept()) && (event.preventDefault(), (event.returnValue = "offline")));
}

openTable(document.querySelector("main"), new URLSearchParams(location.search).get("session"));
