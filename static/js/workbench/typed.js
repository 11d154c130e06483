// A draft or a refused submission as lines that a person can read and copy.

import { h } from "./dom.js";

const TEXTS = new Set(["wording", "reason", "element", "note"]);

function lines(value, name) {
  if (typeof value === "string") return TEXTS.has(name) && value.trim() ? [value] : [];
  if (!value || typeof value !== "object") return [];
  if (name === "value" && value.F) return [Object.values(value).filter(Boolean).join(" ")];
  if (name === "facts" && value.length) return [`Facts: ${value.join(", ")}`];
  return Object.entries(value).flatMap(([inner, part]) => lines(part, inner));
}

export function typedLines(content) {
  const found = lines(content);
  if (!found.length) return h("p.muted", "Nothing was typed.");
  return h(
    "ul",
    found.map((line) => h("li", h("bdi", line))),
  );
}
