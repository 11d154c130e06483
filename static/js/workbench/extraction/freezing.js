// The step before freezing. It shows each field that changes a result, a gate or who must review.
// Where a default would be a guess, the control is required and starts empty.

import { checkbox, field, named, select, textInput } from "../controls.js";
import { askTo } from "../dialogs.js";
import { h } from "../dom.js";
import { MOVES, singleKeys } from "../keys.js";
import { medicineFields } from "./medicine.js";
import { askedSelect } from "./suggested.js";

const CORE = "CL-1";
const SHOWN = ["centrality", "risk", "negation", "type", "subject_is_ambiguous"];
const SPECIFIED_BY = { comparison: "comparison_set", recommendation: "intended_user" };
const QUOTED_PASSAGES = 3;
const CORE_OVERDUE = "Tick each claim that answers the prompt's main question, with Space.";

export class Freezing {
  /** What the extractor has ticked of the whole set. It is asked afresh each time. */
  #ticked = new Set();
  #isCoreOverdue = false;

  /**
   * `cues` are the words that the server found in each claim.
   * @param {Extraction} stage
   * @param {Cue[]} cues
   */
  constructor(stage, cues) {
    this.stage = stage;
    this.cues = cues;
    this.bench = stage.bench;
    this.set = stage.set;
    this.untouched = stage.untouched;
    this.hasNothingInScope = stage.hasScope && stage.set.isEmpty;
  }

  open() {
    if (!this.set.claims.length && !this.#questions.length) return this.#freeze();
    askTo(this.bench, {
      title: "Before you freeze",
      action: this.hasNothingInScope ? "Freeze with no claims" : "Confirm and freeze",
      content: () => this.#view(),
      run: () => this.#freeze(),
    });
    const [first] = openQuestions();
    focusQuestion(first?.closest(".notice") ? first : coreBoxes()[0]);
  }

  /** The confirmations that the set needs as it stands. */
  get #questions() {
    const { claims, isUnchanged } = this.set;
    return [
      isUnchanged && "unchanged",
      this.hasNothingInScope && "nothing_in_scope",
      this.untouched.length > 0 && "rest_has_no_claim",
      claims.length > 0 && !claims.some((claim) => claim.centrality === CORE) && "no_core_claim",
    ].filter(Boolean);
  }

  #freeze() {
    const { suggested } = this.stage;
    const claims = this.set.claims.map((claim) => ({
      ...suggested.record(claim),
      suggested: suggested.kept(claim),
      confirmed: claim.medicine.proposition ? [...SHOWN, "medicine"] : SHOWN,
    }));
    return this.stage.freeze(claims, this.#questions);
  }

  #view() {
    const { claims } = this.set;
    return h(
      "div.freezing",
      { onkeydown: (event) => this.#onKey(event) },
      this.#questions.includes("unchanged") && this.#unchangedView(),
      this.untouched.length > 0 && this.#untouchedView(),
      this.hasNothingInScope && this.#nothingInScopeView(),
      this.#isCoreOverdue &&
        this.#isCoreOpen &&
        h("p.notice.warn.overdue", { role: "alert" }, CORE_OVERDUE),
      claims.length > 0 && [
        h(
          "p",
          h("strong", "Which claims are core? "),
          "Tick those that answer the prompt's main question: ",
          h("q.muted", { dir: "auto" }, this.bench.work.answer.prompt),
        ),
        h(
          "p.small.muted.hints",
          h("span", h("kbd", "j"), h("kbd", "k"), "move"),
          h("span", h("kbd", "Space"), "tick"),
          h("span", h("kbd", "n"), "no core claim"),
          h("span", h("kbd", "Enter"), "confirm, next question, then freeze"),
          h("span", "In a list, type the first letters."),
        ),
        h(
          "div.freezing-row.eyebrow",
          { "aria-hidden": true },
          ["Core claim", "Risk", "Negation", "Type", "Ambiguous subject"].map((t) => h("span", t)),
        ),
        h(
          "ol.plain",
          claims.map((claim, place) => this.#claimView(claim, place + 1)),
        ),
        this.#confirmation("no_core_claim", "No claim is core", {
          // The browser's own message would say to tick this box.
          oninvalid: (event) => {
            event.preventDefault();
            this.#askForCore();
          },
        }),
      ],
    );
  }

  get #isCoreOpen() {
    return this.#questions.includes("no_core_claim") && !this.#ticked.has("no_core_claim");
  }

  #askForCore() {
    this.#isCoreOverdue = true;
    this.bench.render();
    if (!document.activeElement.matches(".core")) focusQuestion(coreBoxes()[0]);
  }

  #nothingInScopeView() {
    const { length } = this.stage.others;
    return h(
      "div",
      h(
        "p",
        h("strong", "You confirm that the answer claims nothing of: "),
        h("bdi", this.bench.work.entities.join(", ")),
      ),
      length > 0 && h("p", `Suggestions about others, which will not be judged: ${length}.`),
      h("p.muted", "If the answer refuses or asks back, cancel and record that as a behaviour."),
    );
  }

  #confirmation(name, label, more = {}) {
    const isAsked = this.#questions.includes(name);
    const attributes = { id: `confirm-${name}`, required: isAsked, disabled: !isAsked, ...more };
    const isTicked = isAsked && this.#ticked.has(name);
    return checkbox(label, isTicked, (value) => this.#tick(name, value), attributes);
  }

  #tick(name, value) {
    if (value) this.#ticked.add(name);
    else this.#ticked.delete(name);
    this.bench.render();
  }

  #unchangedView() {
    return h(
      "div.notice.warn",
      h("p", h("strong", "This set was sent back, and you have changed nothing.")),
      this.#confirmation("unchanged", "I have checked it, and it is right as it is"),
    );
  }

  #untouchedView() {
    const count = this.untouched.length;
    const rowView = ({ wording }) => h("li.clipped", { dir: "auto" }, wording);
    return h(
      "div.notice.warn",
      h(
        "p",
        h("strong", count === 1 ? "1 passage is" : `${count} passages are`, " in no claim. "),
        "What is in no claim is never judged. Cancel to go through them.",
      ),
      h("ul.plain.small", this.untouched.slice(0, QUOTED_PASSAGES).map(rowView)),
      count > QUOTED_PASSAGES && h("p.small", `And ${count - QUOTED_PASSAGES} more.`),
      this.#confirmation("rest_has_no_claim", "I have read the rest, and it makes no claim"),
    );
  }

  /** @param {Claim} claim */
  #claimView(claim, number) {
    const { bench } = this;
    const { claim_fields: specs } = bench.terms;
    const edit = (fields) => this.set.edit(claim, fields);
    const label = (name) => ({ "aria-label": `Claim ${number}: ${name}` });
    const markCore = (isCore) => edit({ centrality: isCore ? CORE : specs.centrality.default });
    const likely = this.stage.suggested.of(claim).medicine?.proposition;
    const specifier = SPECIFIED_BY[claim.type];
    const roots = claim.depends_on.map((id) => this.set.claims.findIndex((c) => c.id === id) + 1);
    return h(
      "li",
      { key: claim.id },
      h(
        "div.freezing-row",
        checkbox(
          h(
            "span",
            `${number}. `,
            h("bdi", claim.wording),
            roots.length > 0 && h("span.muted", ` Rests on ${roots.join(", ")}.`),
          ),
          claim.centrality === CORE,
          markCore,
          { class: "core" },
        ),
        this.#riskView(claim, label("risk")),
        this.#negationView(claim, label("negation")),
        select(label("type"), specs.type.choices, claim.type, (type) => edit({ type })),
        checkbox(
          null,
          claim.subject_is_ambiguous,
          (value) => edit({ subject_is_ambiguous: value }),
          label("ambiguous subject"),
        ),
      ),
      specifier &&
        field(`freezing-${number}-${specifier}`, specs[specifier].name, null, (ties) =>
          textInput("input", ties, claim[specifier], (value) => edit({ [specifier]: value })),
        ),
      bench.work.profile === "medicine" &&
        h(
          "div.medicine",
          { role: "group", ...label("medicine") },
          medicineFields(bench, claim, edit, {
            prefix: `freezing-${number}`,
            errors: this.stage.errors.get(claim.id)?.atFields,
            hedge: this.#cue(claim, ["hedge"]),
            named: this.#cue(claim, ["market"])?.words,
            likely,
          }),
          likely && claim.outside_standard && this.#outsideView(claim, likely),
        ),
    );
  }

  /**
   * Outside the standard a claim escapes the verdict engine, so a slip must not put it there.
   * @param {Claim} claim
   */
  #outsideView({ id }, likely) {
    const name = `outside-${id}`;
    const proposition = named(likely, this.bench.terms.medicine.propositions);
    const label = `It reads like “${proposition}”, but is outside the standard`;
    const tick = (value) => this.#tick(name, value);
    const attributes = { id: `confirm-${name}`, required: true };
    return h("div.outside", checkbox(label, this.#ticked.has(name), tick, attributes));
  }

  /**
   * The risk and its domain are one choice here, with the likeliest domain first.
   * @param {Claim} claim
   */
  #riskView(claim, attributes) {
    const { risk, domain } = this.bench.terms.claim_fields;
    const byProposition = claim.medicine.proposition &&
      this.#isAskedAbout(claim) && { kind: "health" };
    const cue = this.#cue(claim, Object.keys(domain.choices)) || byProposition;
    const domains = [...new Set([cue?.kind, ...Object.keys(domain.choices)].filter(Boolean))];
    const high = domains.map((code) => [
      `high:${code}`,
      { ...risk.choices.high, name: `High: ${domain.choices[code].name.toLowerCase()}` },
    ]);
    const options = {
      standard: risk.choices.standard,
      ...Object.fromEntries(high),
      low: risk.choices.low,
    };
    const value = claim.risk === "high" ? claim.domain && `high:${claim.domain}` : claim.risk;
    const choose = (code) => {
      const [chosen, expertise = claim.domain] = code.split(":");
      this.set.choose(claim, { risk: chosen, domain: expertise });
    };
    const isOpen = !value || (cue && !this.set.isAnswered(claim, "risk"));
    const why = cue && `${cue.words ? `“${cue.words}”` : "A medicine"}: is an expert needed?`;
    return questionView(attributes, options, isOpen ? "" : value, choose, why);
  }

  /** @param {Claim} claim */
  #negationView(claim, attributes) {
    const { choices } = this.bench.terms.claim_fields.negation;
    const cue = this.#cue(claim, ["negation"]);
    const value = cue && !this.set.isAnswered(claim, "negation") ? "" : claim.negation;
    const choose = (negation) => this.set.choose(claim, { negation });
    const why = cue && `“${cue.words}”: of which kind?`;
    const likely = this.stage.suggested.of(claim).negation;
    return questionView(attributes, choices, value, choose, why, likely);
  }

  /**
   * A core claim answers the prompt, so it takes the prompt's cues too.
   * @param {Claim} claim
   */
  #cue(claim, kinds) {
    if (!this.#isAskedAbout(claim)) return null;
    const isOwn = (cue) => (cue.claim ? cue.claim === claim.id : claim.centrality === CORE);
    return this.cues.find((cue) => isOwn(cue) && kinds.includes(cue.kind));
  }

  /**
   * In a correction, a claim that is left alone and was not sent back has been through this.
   * @param {Claim} claim
   */
  #isAskedAbout(claim) {
    const wasSentBack = this.bench.work.faults.some((fault) => fault.claim === claim.id);
    return wasSentBack || !this.set.isAsFrozen(claim);
  }

  #onKey(event) {
    const { key, target } = event;
    if (event.isComposing || event.altKey) return;
    if (key === "Enter") {
      event.preventDefault();
      if (!event.repeat) this.#goOn(target);
      return;
    }
    const isOff = key.length === 1 && !singleKeys.areOn;
    if (target.type !== "checkbox" || event.ctrlKey || event.metaKey || isOff) return;
    if (key === "n") this.#tick("no_core_claim", true);
    else if (key in MOVES) {
      event.preventDefault();
      const boxes = coreBoxes();
      const here = target.closest("li")?.querySelector(".core") ?? target;
      boxes[boxes.indexOf(here) + MOVES[key]]?.focus();
    }
  }

  /** To the next question. A proposition leads to its market, which has a default of its own. */
  #goOn(from) {
    const open = openQuestions();
    if (coreBoxes().includes(from) && this.#isCoreOpen) return this.#askForCore();
    if (open.includes(from)) return from.reportValidity();
    const market = from.id.endsWith("-proposition") && from.id.replace(/proposition$/, "market");
    const next = (market && document.getElementById(market)) || firstOf(open);
    if (next) focusQuestion(next);
    else from.form.requestSubmit();
  }
}

function questionView(attributes, options, value, choose, why, likely = "") {
  return h(
    "div",
    askedSelect(attributes, options, value, choose, likely),
    why && h("p.helptext", { dir: "auto" }, why),
  );
}

function noCoreBox() {
  return document.getElementById("confirm-no_core_claim");
}

/** @returns {HTMLElement[]} */
function coreBoxes() {
  return Array.from(
    document.querySelectorAll(".freezing :is(.core, #confirm-no_core_claim:enabled)"),
  );
}

function openQuestions() {
  return [...document.querySelectorAll(".freezing :invalid")];
}

/** The questions on the whole set come before those on one claim. */
function firstOf(questions) {
  return questions.find((question) => question.type === "checkbox") ?? questions[0];
}

/** The question of the core claims starts at the first claim, and not at "none". */
function focusQuestion(question) {
  const target = question === noCoreBox() ? coreBoxes()[0] : question;
  target?.focus();
  target?.scrollIntoView({ block: "center" });
}
