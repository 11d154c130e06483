// The current claim's record: the common fields first, and the rest one step away.

import {
  button,
  checkbox,
  chip,
  field,
  named,
  notices,
  scroll,
  select,
  textInput,
  toggled,
} from "../controls.js";
import { h } from "../dom.js";
import { onEnter } from "../keys.js";
import { touches } from "../text.js";
import { wordingView } from "./list.js";
import { medicineView } from "./medicine.js";
import { askedSelect } from "./suggested.js";

const COMMON = ["centrality", "type", "subject", "risk"];
const DRAWN_APART = ["wording", "numbers", "medicine", "outside_standard"];
const NUMBER_PARTS = ["value", "unit", "denominator", "period"];
// These join the common fields when the claim calls for them.
const CALLED_FOR = {
  domain: (claim) => claim.risk === "high",
  comparison_set: (claim) => claim.type === "comparison",
  intended_user: (claim) => claim.type === "recommendation",
};

/** @param {Extraction} stage */
export function recordView(stage) {
  const { current, claim } = stage;
  const title = claim ? `Claim ${stage.set.claims.indexOf(claim) + 1}` : current?.source;
  return [
    h(
      "div.pane-head.cluster.spread",
      h(
        "h2.eyebrow",
        { id: "resting-place", tabindex: -1, "aria-live": "polite", "aria-atomic": true },
        title ?? "No claims",
        h("span.visually-hidden", current?.source && `: ${current.wording}`),
      ),
      current && h("div.cluster", claim ? claimActions(stage) : suggestionActions(stage)),
    ),
    scroll(
      "Record",
      current?.id,
      claim ? claimView(stage, claim) : current && suggestionView(stage),
    ),
  ];
}

/** @param {Extraction} stage */
function claimActions(stage) {
  return [
    button("Split", () => stage.split(), { key: "s" }),
    button("Merge with next", () => stage.mergeWithNext(), { key: "m" }),
    button(stage.set.frozen ? "Withdraw" : "Remove", () => stage.remove(), { key: "x" }),
  ];
}

/** @param {Extraction} stage */
function suggestionActions(stage) {
  return [
    button("Accept", () => stage.accept(), { class: "small primary", key: "Enter" }),
    button("Edit", () => stage.accept({ andEdit: true }), { key: "e" }),
    button("Split", () => stage.split(), { key: "s" }),
    button("Decline", () => stage.remove(), { key: "x" }),
  ];
}

/** @param {Extraction} stage */
function suggestionView(stage) {
  const { bench } = stage;
  const offer = /** @type {Suggestion} */ (stage.current);
  const advice = offer.spans.length
    ? "Accept it if it says one thing that could be true or false, and can be read alone."
    : "Its place in the answer was not found. If you accept it, select its text and add that.";
  const borrowed = "Underlined words come from a heading, a table or another sentence.";
  return [
    h("p.claim-wording", { dir: "auto" }, wordingView(stage, offer)),
    h("p.small.muted", advice, offer.borrowed.length > 0 && ` ${borrowed}`),
    offer.isDraft ? qualifiersView(bench, offer.spans) : previewView(bench, offer.fields),
  ];
}

/** @param {Workbench} bench @param {Candidate["fields"]} fields */
function previewView({ terms }, { numbers = [], medicine, ...rest }) {
  /** @type {[string, unknown][]} */
  const shown = Object.entries(rest).map(([name, value]) => {
    const { name: label, choices } = terms.claim_fields[name];
    return [label, choices?.[String(value)].name ?? value];
  });
  for (const number of numbers) {
    const parts = NUMBER_PARTS.map((part) => number[part]).filter(Boolean);
    shown.push(["Number", `${parts.join(" ")} (${terms.precisions[number.precision].name})`]);
  }
  if (medicine)
    shown.push(["Proposition", named(medicine.proposition, terms.medicine.propositions)]);
  const rowView = ([label, value]) => [h("dt", label), h("dd", h("bdi", value))];
  return (
    shown.length > 0 &&
    h(
      "div.part",
      h("h3.eyebrow", "Suggested for its record"),
      h("dl.definitions.small", shown.map(rowView)),
    )
  );
}

/** @param {Workbench} bench @param {Span[]} spans */
function qualifiersView({ assistance, text }, spans) {
  const inside = assistance.markers.filter((marker) => touches(spans, marker));
  const chips = inside.map((marker) => chip([`${marker.kind}: `, h("bdi", text.slice(marker))]));
  return h("div.chips", chips);
}

/** @param {Extraction} stage @param {Claim} claim */
function claimView(stage, claim) {
  const { bench, set } = stage;
  const edit = (fields) => set.choose(claim, fields);
  const [record, suggested] = [stage.suggested.record(claim), stage.suggested.of(claim)];
  const kept = stage.suggested.kept(claim);
  const called = Object.keys(CALLED_FOR).filter((name) => CALLED_FOR[name](claim));
  const filled = Object.keys(suggested).filter((name) => !DRAWN_APART.includes(name));
  const common = [...new Set([...COMMON, ...called, ...filled])];
  const rest = Object.keys(bench.terms.claim_fields).filter(
    (name) => ![...common, ...DRAWN_APART].includes(name),
  );
  const isAsked = (name) => name === "negation" && suggested[name] && !set.isAnswered(claim, name);
  const oneField = (name) =>
    isAsked(name)
      ? askedView(bench, name, suggested[name], edit)
      : fieldView(bench, record, name, edit, kept.includes(name));
  const fields = (names) => h("div.fields", names.map(oneField));
  const numbers = numbersView(bench, record, edit, kept.includes("numbers"));
  const warnings = stage.warnings.filter((warning) => warning.claim === claim.id);
  const errors = stage.errors.get(claim.id);
  return [
    notices(errors?.messages ?? []),
    wordingField(stage, claim),
    spansView(stage, claim),
    qualifiersView(bench, claim.spans),
    fields(common),
    suggested.numbers && numbers,
    notices(
      warnings.map(({ message, rule }) => `${message} (${rule})`),
      "warn",
    ),
    bench.work.profile === "medicine" &&
      medicineView(bench, claim, edit, errors?.atFields, suggested),
    h(
      "details.part",
      { id: "rest-of-record" },
      h("summary", "The rest of the record ", h("kbd", { "aria-hidden": true }, "r")),
      fields(rest),
      !suggested.numbers && numbers,
      dependenciesView(stage.set.claims, claim, edit),
    ),
    h(
      "datalist",
      { id: "entities" },
      bench.work.entities.map((value) => h("option", { value })),
    ),
  ];
}

/** @param {Extraction} stage @param {Claim} claim */
function wordingField(stage, claim) {
  const leave = onEnter(() => stage.bench.rest());
  const split = onEnter(() => stage.splitAtCursor());
  const onkeydown = (event) => (event.altKey ? split : leave)(event);
  const reword = (wording) => stage.set.reword(claim, wording);
  return field("claim-wording", "Wording", "Appellants and the public can read it.", (ties) => [
    textInput("textarea", { ...ties, rows: 3, maxlength: 2000, onkeydown }, claim.wording, reword),
    button("Split at the cursor", () => stage.splitAtCursor(), {
      class: "small quiet split-here",
      key: "Alt+Enter",
    }),
  ]);
}

/** @param {Extraction} stage @param {Claim} claim */
function spansView({ bench, set }, claim) {
  if (!claim.spans.length)
    return notices(["Select this claim's text in the answer, then press a."]);
  const spanView = (span) => {
    const remove = () => set.setSpans(claim, toggled(claim.spans, span));
    const label = `Remove the span ${span.start}–${span.end}`;
    return h(
      "li.line.small",
      h("q.clipped", { dir: "auto" }, bench.text.plain([span])),
      button("Remove", remove, { class: "small quiet", "aria-label": label }),
    );
  };
  return h("ul.plain.spans", { "aria-label": "Spans" }, claim.spans.map(spanView));
}

function labelView(name, isSuggested) {
  return [name, isSuggested && h("span.suggested", " suggested")];
}

/** @param {Workbench} bench */
function askedView({ terms }, name, likely, edit) {
  const { name: label, choices } = terms.claim_fields[name];
  return field(`claim-${name}`, label, choices[likely].meaning, (ties) =>
    askedSelect(ties, choices, "", (code) => edit({ [name]: code }), likely),
  );
}

/** @param {Workbench} bench @param {Claim} claim */
function fieldView({ terms }, claim, name, edit, isSuggested) {
  const spec = terms.claim_fields[name];
  const value = claim[name];
  const change = (changed) => edit({ [name]: changed });
  if (typeof value === "boolean")
    return checkbox(spec.name, value, change, { title: spec.meaning });
  const limits = { maxlength: spec.max_length, list: name === "subject" ? "entities" : null };
  return field(
    `claim-${name}`,
    labelView(spec.name, isSuggested),
    spec.choices?.[value]?.meaning ?? spec.meaning,
    (ties) =>
      spec.choices
        ? select(ties, spec.choices, value, change, !spec.default && "None")
        : textInput("input", { ...ties, ...limits }, value, change),
  );
}

/** @param {Workbench} bench */
function numbersView({ terms }, { numbers }, edit, isSuggested) {
  const rowView = (number, place) => {
    const set = (part) => (value) =>
      edit({ numbers: numbers.with(place, { ...number, [part]: value }) });
    const label = (part) => ({ "aria-label": `Number ${place + 1}: ${part}` });
    const remove = () => edit({ numbers: numbers.toSpliced(place, 1) });
    return h(
      "div.number-row",
      NUMBER_PARTS.map((part) =>
        textInput(
          "input",
          { ...label(part), placeholder: part, maxlength: 200 },
          number[part],
          set(part),
        ),
      ),
      select(label("precision"), terms.precisions, number.precision, set("precision")),
      button("Remove", remove, {
        class: "small quiet",
        "aria-label": `Remove number ${place + 1}`,
      }),
    );
  };
  const add = () => edit({ numbers: [...numbers, { value: "", precision: "exact" }] });
  return h(
    "fieldset",
    h("legend", labelView("Numbers", isSuggested)),
    h("div", numbers.map(rowView)),
    button("Add a number", add),
  );
}

/** @param {Claim[]} claims @param {Claim} claim */
function dependenciesView(claims, claim, edit) {
  const rowView = (other, place) =>
    other !== claim &&
    checkbox(
      h("span.clipped", `${place + 1}. `, h("bdi", other.wording)),
      claim.depends_on.includes(other.id),
      () => edit({ depends_on: toggled(claim.depends_on, other.id) }),
    );
  return (
    claims.length > 1 && h("fieldset", h("legend", "Rests on these claims"), claims.map(rowView))
  );
}
