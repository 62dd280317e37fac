// /seat/…: one seat as a page of its own, for a player's phone.

import { mountSeat } from "./seat.js";

mountSeat(document.querySelector("main"), { url: `${location.pathname}/view`, feedback: `${location.pathname}/feedback` });
