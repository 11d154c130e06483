// A draft or a refused submission as lines that a person can read and copy.

import { h } from "./dom.js";

const TEXTS = new Set(["wording", "reason", "element", "note"]);

export const LEFT_OUT =
  "While you worked, this was sent back to extraction or reopened for a correction, so it will be reviewed afresh. What you typed for it does not count, but it is kept.";

const isVector = (value) => Object.keys(value).some((key) => /^[A-Z]$/.test(key));

const inWords = (code) => code[0] + code.slice(1).toLowerCase().replaceAll("_", " ");

function lines(value, name) {
  if (typeof value === "string" && name === "value") return value ? [inWords(value)] : [];
  if (typeof value === "string") return TEXTS.has(name) && value.trim() ? [value] : [];
  if (!value || typeof value !== "object") return [];
  // A claim's `value` is a part of its wording, and no code.
  if ("wording" in value) return lines(value.wording, "wording");
  if (name === "value" && isVector(value)) return [Object.values(value).filter(Boolean).join(" ")];
  if (name === "facts" && value.length) return [`Facts: ${value.join(", ")}`];
  return Object.entries(value).flatMap(([inner, part]) => lines(part, inner));
}

/** A draft has its entries by item, and a submission has them in a list. Claims have no item. */
function partsOf(content) {
  const { notes, left_out: _, ...rest } = content;
  const listed = content.decisions ?? content.matches;
  if (Array.isArray(listed)) {
    return [...listed.map((entry) => [entry.item, entry]), [null, { reason: content.reason }]];
  }
  return [...(content.entries ? Object.entries(content.entries) : [[null, rest]]), [null, notes]];
}

/** A submission names items by id alone, so their titles come from the `draft` beside it. */
export function typedLines(content, draft) {
  const titles = { ...draft.content.titles, ...content.titles };
  const parts = partsOf(content).map(([item, part]) => [titles[item], lines(part)]);
  const filled = parts.filter(([, found]) => found.length);
  if (!filled.length) return h("p.muted", "Nothing was typed.");
  return filled.map(([title, found]) => [
    title && h("p", h("strong", h("bdi", title))),
    h(
      "ul",
      found.map((line) => h("li", h("bdi", line))),
    ),
  ]);
}
