// An earlier claim's wording above the present one, with the words that differ marked.

import { h } from "./dom.js";
import { CodePoints } from "./text.js";

/**
 * @param {EarlierClaim} earlier
 * @param {Claim} claim
 */
export function wordingsView({ wording, removed, added }, claim) {
  if (!removed.length && !added.length) return h("p.small", "It had the same words.");
  return h(
    "dl.wordings",
    h("dt", "Before"),
    h("dd", { dir: "auto" }, markedView(wording, removed, "del")),
    h("dt", "Now"),
    h("dd", { dir: "auto" }, markedView(claim.wording, added, "ins")),
  );
}

/** @param {Span[]} spans */
function markedView(wording, spans, tag) {
  return new CodePoints(wording).marked(spans, (words) => h(tag, words));
}
