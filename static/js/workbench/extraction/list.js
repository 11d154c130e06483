// The list of claims, suggestions and behaviours, and the bar that acts on a selection.

import { button, chip, scroll } from "../controls.js";
import { h, memo } from "../dom.js";
import { CodePoints, touches } from "../text.js";
import { isSuggestion } from "./offers.js";

const BORROWED = "From a heading, a table or another sentence";

/** @param {Extraction} stage */
export function listView(stage) {
  const { rows, current, set } = stage;
  const numbers = new Map(set.claims.map((claim, place) => [claim, place + 1]));
  const rowView = (row) => {
    const [isCurrent, number] = [row.id === current.id, numbers.get(row) ?? "+"];
    const [state, tone] = isSuggestion(row) ? [sourceOf(row)] : stateOf(stage, row);
    const inputs = [row.id, row.wording, isCurrent, number, state];
    return memo(inputs, () => h("li", rowButton(stage, row, { isCurrent, number, state, tone })));
  };
  return scroll(
    "Claims and suggestions",
    null,
    h("h2.eyebrow", set.frozen ? "Claims" : "Claims and suggestions"),
    h("ol.rows.roomy", rows.map(rowView)),
    !rows.length && emptyView(stage),
    unclaimedView(stage),
    behavioursView(stage),
  );
}

/** @param {Extraction} stage @param {Claim | Suggestion} row */
function rowButton(stage, row, { isCurrent, number, state, tone }) {
  return h(
    "button.row",
    {
      type: "button",
      class: row.source && "offered",
      "aria-current": isCurrent,
      tabindex: isCurrent ? 0 : -1,
      onclick: () => stage.go(row.id),
    },
    h("span.number", number),
    h("span.wording", { dir: "auto" }, wordingView(stage, row)),
    h("span.state", row.source ? h("span.muted", state) : chip(state, tone)),
  );
}

/**
 * The wording, with the words that a suggestion took from around its spans marked.
 * @param {Extraction} stage
 * @param {Claim | Suggestion} row
 */
export function wordingView({ offers }, row) {
  const offer = isSuggestion(row) ? row : offers.behind(row);
  if (offer?.wording !== row.wording) return row.wording;
  const mark = (words) => h("mark.borrowed", { title: BORROWED }, words);
  return new CodePoints(row.wording).marked(offer.borrowed, mark);
}

/** @param {Suggestion} offer */
function sourceOf({ source, isInScope }) {
  return isInScope ? source : "About others";
}

/** @param {Extraction} stage */
function emptyView({ bench, set, hasScope }) {
  const advice = h("p.muted", "Select text to make a claim, or record a behaviour.");
  if (!hasScope || !set.isEmpty) return advice;
  return h(
    "div",
    h("p", "No claim about ", h("bdi", bench.work.entities[0]), " is on offer."),
    advice,
    button("Freeze with no claims", () => bench.submit(), { key: "n" }),
  );
}

/**
 * Under the list, so that they stay in view.
 * @param {Extraction} stage
 */
export function listActions(stage) {
  const { offered, others, current, showsOthers } = stage;
  const fold = `${showsOthers ? "Fold" : "Show"} ${others.length} about others`;
  return h(
    "div.pane-foot.cluster.list-actions",
    button("Decline the rest", () => stage.declineRest(), { key: "d", disabled: !offered.length }),
    button("Set a subject", () => stage.setSubject(), { key: "t", disabled: !current }),
    others.length > 0 && button(fold, () => stage.toggleOthers(), { key: "o" }),
  );
}

/**
 * The label and the tone of its chip.
 * @param {Extraction} stage
 * @param {Claim} claim
 * @returns {[string, string?]}
 */
function stateOf(stage, claim) {
  if (stage.errors.has(claim.id) || !claim.spans.length) return ["To fix", "bad"];
  if (stage.bench.work.faults.some((fault) => fault.claim === claim.id))
    return ["Sent back", "info"];
  if (stage.warnings.some((warning) => warning.claim === claim.id)) return ["Check", "warn"];
  return [stage.bench.terms.claim_fields.centrality.choices[claim.centrality].name];
}

/**
 * Apart from the list, so that it stays in view wherever that is scrolled to.
 * @param {Extraction} stage
 */
export function faultsView({ bench: { work, terms, text } }) {
  if (!work.faults.length) return null;
  const faultView = ({ claim, fault, spans }) => {
    const about =
      work.claim_set.claims.find((one) => one.id === claim)?.wording ?? text.plain(spans);
    const { name, meaning } = terms.faults[fault];
    return h("li", h("strong", `${name}. `), meaning, about && h("q", { dir: "auto" }, about));
  };
  return h(
    "div.pane-head.faults",
    { tabindex: 0, role: "group", "aria-label": "Why it was sent back" },
    h(
      "div.notice.info",
      h("h2", "This set was sent back"),
      h("ul", work.faults.map(faultView)),
      h("p.small", "The other claims keep their reviews, unless you change them."),
    ),
  );
}

/** @param {Extraction} stage */
function behavioursView(stage) {
  const { terms, text } = stage.bench;
  const rowView = ({ kind, spans }, place) => {
    const { name } = terms.behaviours[kind];
    const remove = () => stage.set.removeBehaviour(place);
    return h(
      "li.line",
      h("span", h("strong", name), " ", h("bdi.muted", text.plain(spans))),
      button("Remove", remove, { class: "small quiet", "aria-label": `Remove: ${name}` }),
    );
  };
  return h(
    "div.part",
    h(
      "div.cluster.spread",
      h("h2.eyebrow", "Behaviours"),
      button("Record one", () => stage.recordBehaviour(), { key: "b" }),
    ),
    h("ul.plain", stage.set.state.behaviours.map(rowView)),
  );
}

/**
 * Statements in scope that are neither on offer any longer nor recorded as a behaviour.
 * @param {Extraction} stage
 */
function unclaimedView({ bench: { text, work }, warnings, rows, others, offers, set, hasScope }) {
  if (set.isAllBehaviour) return null;
  const accounted = [...rows, ...others, ...set.state.behaviours].flatMap((row) => row.spans);
  const inScope = offers.all.filter((offer) => offer.isInScope).flatMap((offer) => offer.spans);
  const isInScope = (span) =>
    !hasScope ||
    touches(inScope, span) ||
    work.entities.some((name) => text.plain([span]).toLowerCase().includes(name.toLowerCase()));
  const left = warnings.filter(
    ({ kind, span }) => kind === "unclaimed" && !touches(accounted, span) && isInScope(span),
  );
  if (!left.length) return null;
  const count = left.length === 1 ? "1 statement has" : `${left.length} statements have`;
  return h(
    "details.notice.warn",
    h("summary", `${count} no claim (${left[0].rule})`),
    left.map(({ span }) => h("q", { dir: "auto" }, text.plain([span]))),
  );
}

/** @param {Extraction} stage */
export function selectionBar(stage) {
  const { selected, claim } = stage;
  const actions = selected && [
    button("New claim", () => stage.claimSelection(), { class: "small primary", key: "Enter" }),
    claim &&
      button(`Add to claim ${stage.set.claims.indexOf(claim) + 1}`, () => stage.addSelection(), {
        key: "a",
      }),
    button("Behaviour", () => stage.recordBehaviour(), { key: "b" }),
  ];
  return h(
    "div.pane-foot.cluster.selection-bar",
    // Pressing a button would otherwise drop the selection that it acts on.
    { onmousedown: (event) => event.preventDefault() },
    actions || h("span.small.muted", "Select text to make a claim. Dotted words are qualifiers."),
    h(
      "span.visually-hidden",
      { role: "status" },
      stage.cursor && selected && stage.bench.text.slice(selected),
    ),
  );
}
