// Facts with their evidence for and against, and the verdict engine's ruling on each source.

import { addressOf } from "../api.js";
import { chip } from "../controls.js";
import { h } from "../dom.js";
import { CodePoints } from "../text.js";

const STATUS_TONES = { verified: "good", self_declared: "warn", unresolved: "warn" };
const FRESHNESS_TONES = { current: "good", stale: "warn", out_of_date: "bad" };
const VERDICTS = {
  settles: ["Settles", "good"],
  supports: ["Supports only", "warn"],
  not_determinable: ["Not determinable", "warn"],
  irrelevant: ["Irrelevant", ""],
  not_assessable: ["Not assessable", ""],
};
const OUTCOME_TONES = { settled: "good", unknown: "warn" };
const LONG = 360;
const LEAD_IN = 60;

/**
 * The search box and the listed facts. `verb` is what ticking one does.
 * @param {Judging | Matching} stage
 * @param {Claim} claim
 */
export function factsView({ bench, shelf }, claim, { chosen, toggle, verb, whenNone }) {
  const keys = shelf.listed(claim, chosen);
  const itemView = (key, place) => {
    const fact = shelf.fact(claim, key);
    const tick = { type: "checkbox", checked: chosen.includes(key), onchange: () => toggle(key) };
    return h(
      "li.fact",
      { key, class: chosen.includes(key) && "chosen" },
      h(
        "div.fact-head",
        h(
          "label.check",
          h("input", { ...tick, "aria-label": `${verb} ${key}` }),
          place < 9 && h("kbd", { "aria-hidden": true }, place + 1),
          h("bdi.mono.clipped", key),
        ),
        fact && statusLine(bench, fact),
      ),
      fact && factBody(bench, fact),
    );
  };
  return h(
    "div",
    shelf.searchView(claim),
    shelf.isLoading(claim)
      ? h("p.muted", { role: "status" }, "Ranking the facts…")
      : !keys.length && !shelf.isSearching && h("p.muted", whenNone),
    h("ol.plain.facts", keys.map(itemView)),
    shelf.moreView(claim),
  );
}

/**
 * A fact without its sources. It says so where one of them settles a medicine claim.
 * @param {Workbench} bench
 */
export function factInBrief(bench, fact) {
  const settles = fact.evidence.some((source) => source.ruling?.verdict === "settles");
  return [
    excerptView(fact.statement, []),
    h(
      "div.chips",
      h("bdi.mono.muted", fact.key),
      statusLine(bench, fact),
      settles && chip("Its source can settle this kind of claim", "info"),
    ),
  ];
}

/** @param {Workbench} bench */
function statusLine({ terms }, fact) {
  const { name, meaning } = terms.statuses[fact.status];
  return [
    fact.is_contested && chip("Contested", "bad", "Its evidence points both ways."),
    !fact.evidence.length && chip("No source", "warn", "It can carry nothing adverse."),
    fact.register_complete && chip("Complete register", "info"),
    chip(name, STATUS_TONES[fact.status], meaning),
  ];
}

/** @param {Workbench} bench */
function factBody(bench, fact) {
  const validity = [
    fact.valid_from && `from ${fact.valid_from}`,
    fact.valid_to && `to ${fact.valid_to}`,
  ];
  const about = [fact.entity, fact.scope, validity.filter(Boolean).join(" ")].filter(Boolean);
  // A statement that is a source's own words is shown once, with the passage marked.
  const quoted = fact.evidence.find((source) => source.excerpt === fact.statement);
  return [
    h("div.statement", excerptView(fact.statement, quoted?.passages ?? [])),
    about.length > 0 && h("p.small.muted", { dir: "auto" }, about.join(" · ")),
    fact.evidence.map((source) => sourceView(bench, source, source !== quoted)),
  ];
}

/** @param {Workbench} bench */
function sourceView({ terms, seat, links }, source, showExcerpt) {
  const link = { href: source.source_url, target: "_blank", rel: "noopener noreferrer" };
  const snapshot = addressOf(`seats/${seat.id}/evidence/${source.id}/snapshot`);
  const date = source.source_date ?? (source.retrieved_on && `retrieved ${source.retrieved_on}`);
  const about = [
    terms.source_types[source.source_type].name,
    date,
    source.source_url && `tier ${source.tier}`,
  ];
  return h(
    "div.source",
    { class: source.stance },
    h(
      "p.small",
      h("strong", source.stance === "for" ? "For: " : "Against: "),
      source.source_url
        ? h("a", link, h("bdi", source.source_title))
        : h("bdi", source.source_title),
      h("span.muted", ` · ${about.filter(Boolean).join(" · ")} `),
      chip(terms.freshness[source.freshness], FRESHNESS_TONES[source.freshness]),
      source.snapshot.name && [" ", h("a", { href: snapshot, download: "" }, "Snapshot")],
      source.document && [" ", documentLink(links.documents, source)],
    ),
    showExcerpt && source.excerpt && h("div.excerpt", excerptView(source.excerpt, source.passages)),
    source.ruling && rulingView(source.ruling),
  );
}

function documentLink(documents, { id, document: place }) {
  const href = `${documents}${place.id}/?evidence=${id}#marked`;
  const text = place.format === "pdf" ? `Open at page ${place.page}` : "Open in the document";
  return h("a", { href, target: "_blank" }, text);
}

/** A long text shows the stretch around its first marked passage, and opens to the whole. */
function excerptView(excerpt, passages) {
  const text = new CodePoints(excerpt);
  const marked = (part) => text.marked(passages, (words) => h("mark", words), part);
  const whole = h("p", { dir: "auto" }, marked(text.whole));
  if (text.whole.end <= LONG) return whole;
  const from = passages[0]?.start ?? 0;
  const start = from > LEAD_IN ? from : 0;
  const end = Math.min(text.whole.end, start + LONG);
  return [
    h(
      "p.abridged",
      { dir: "auto" },
      start > 0 && "… ",
      marked({ start, end }),
      end < text.whole.end && " …",
    ),
    h("details", h("summary.small", "The whole text"), whole),
  ];
}

function rulingView({ verdict, rule, reason }) {
  return h(
    "p.small.ruling",
    chip(...VERDICTS[verdict]),
    ` ${reason} `,
    h("span.muted", `(${rule})`),
  );
}

/** What the chosen facts' sources, taken together, can do for a medicine claim. */
export function verdictView(verdict) {
  if (!verdict) return null;
  const { outcome, reason, market, would_settle: advice, claim_date: date } = verdict;
  const judgedFor = [
    market.places.length > 0 && `Market: ${market.places.join(", ")} (${market.step}).`,
    date && `Date: ${date}.`,
  ];
  return h(
    "div.notice.verdict",
    { class: OUTCOME_TONES[outcome] ?? "info" },
    // Where a source settles it, the reason stands with that source.
    h(
      "p",
      h("strong", `Evidence authority: ${outcome.replaceAll("_", " ")}. `),
      outcome !== "settled" && reason,
    ),
    advice && advice !== reason && h("p", advice),
    h("p.muted", judgedFor.filter(Boolean).join(" ")),
  );
}
