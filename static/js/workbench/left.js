// The page of a seat that is done or lost: what was typed for it and did not go on record.

import { h, patch } from "./dom.js";
import { Draft } from "./draft.js";
import { typedLines } from "./typed.js";

const { seat } = JSON.parse(document.getElementById("given").textContent);
const draft = new Draft(seat);
const card = (title, content) => h("section.card", h("h2", title), typedLines(content, draft));

draft.onStatus = () => draft.status === "stale" && draft.forgetLocalCopy();
patch(document.getElementById("typed"), [
  (seat.state === "lost" || !draft.isSaved) && card("What you typed", draft.content),
  draft.kept.map((copy, place) => card(`Kept copy ${place + 1}`, copy)),
]);
