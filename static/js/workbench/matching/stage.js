// Matching: each claim gets facts, a reference gap or "out of scope", and its citations.

import { button, chip, choices, notices, pane, scroll, select, toggled } from "../controls.js";
import { focusOn, h } from "../dom.js";
import { citationsView } from "../evidence/citations.js";
import { factsView, verdictView } from "../evidence/facts.js";
import { STILL_LOADING } from "../evidence/shelf.js";
import { ItemStage } from "../items.js";
import { DIGITS, onEnter } from "../keys.js";
import { touches } from "../text.js";
import { earlierMatchView } from "./as-before.js";

const OUTCOME_KEYS = { gap: "g", out_of_scope: "o" };
const UNRELATED = "unrelated";
const NOT_MEANT = { name: "Not meant for this claim", meaning: "It stands near, and no more." };
const NONE_RANKED =
  "No fact shares a word with this claim. Search the pack before you call it a gap.";

export class Matching extends ItemStage {
  submitLabel = "Submit the matches";

  blankEntry() {
    return { outcome: "", facts: [], citations: [], unrelated_citations: [] };
  }

  isComplete(item) {
    return Boolean(this.entry(item).outcome) && !this.unmapped(item).length;
  }

  /** The citations beside the claim that have been neither related to it nor ruled out. */
  unmapped(item = this.item) {
    const { citations, unrelated_citations: unrelated = [] } = this.entry(item);
    const mapped = [...citations.map((link) => link.citation), ...unrelated];
    const { answer } = this.bench.work;
    return answer.citations.filter(
      (citation) => !mapped.includes(citation.id) && isBeside(citation, item.claim, this.claims),
    );
  }

  checkable(item) {
    return item.verdict && { item: item.id, facts: this.entry(item).facts };
  }

  summary(item) {
    const { outcome, facts } = this.entry(item);
    if (outcome !== "facts") return chip(this.bench.terms.outcomes[outcome].name, "info");
    return chip(facts.length === 1 ? "1 fact" : `${facts.length} facts`, "good");
  }

  get listed() {
    return this.shelf.listed(this.item.claim, this.entry().facts);
  }

  get earlier() {
    return this.shelf.assistanceFor(this.item.claim).earlier_match;
  }

  toggle(key) {
    const facts = toggled(this.entry().facts, key);
    this.edit({ facts, outcome: facts.length ? "facts" : "" });
  }

  #link(place) {
    if (this.shelf.isLoading(this.item.claim)) this.bench.say(STILL_LOADING);
    else if (this.listed[place]) this.toggle(this.listed[place]);
  }

  confirm() {
    if (!this.entry().outcome) {
      return this.bench.say("Link a fact by its number, or mark a reference gap or out of scope.");
    }
    if (!this.#askAboutCitation()) this.advance();
  }

  /** Go to the current claim's first unmapped citation, and return whether it has one. */
  #askAboutCitation() {
    const [citation] = this.unmapped();
    if (!citation) return false;
    this.bench.say("A citation stands beside this claim. Say how it bears on it.");
    focusOn(`relation-${citation.number}`);
    return true;
  }

  #goToCitations() {
    const first = () => document.querySelector("#citations select");
    if (!first()) {
      this.bench.citationChecks.unfolded.add(this.item.claim.id);
      this.bench.render();
    }
    focusOn(first().id);
  }

  settle(outcome, facts = [], source = null) {
    this.bench.quietly(() => this.edit({ outcome, facts, reused_from: source }));
    this.confirm();
  }

  reuse() {
    this.settle(this.earlier.outcome, this.earlier.facts, this.earlier.id);
  }

  commands() {
    const hasCitations = this.bench.work.answer.citations.length > 0;
    return [
      {
        keys: ["Enter"],
        label: "Next claim",
        hint: this.entry().outcome && "next",
        run: () => this.confirm(),
      },
      {
        keys: DIGITS,
        label: "Link or unlink that fact",
        hint: "link a fact",
        run: (key) => this.#link(key - 1),
      },
      { keys: ["g"], label: "Reference gap, and next", hint: "gap", run: () => this.settle("gap") },
      {
        keys: ["o"],
        label: "Out of scope, and next",
        hint: "out of scope",
        run: () => this.settle("out_of_scope"),
      },
      {
        keys: ["p"],
        label: "Reuse your earlier match of this claim, and next",
        hint: "as before",
        when: Boolean(this.earlier),
        run: () => this.reuse(),
      },
      {
        keys: ["c"],
        label: "Go to the citations",
        hint: "citations",
        when: hasCitations,
        run: () => this.#goToCitations(),
      },
      ...this.itemCommands(),
    ];
  }

  view() {
    const { item } = this;
    const facts = factsView(this, item.claim, {
      chosen: this.entry().facts,
      toggle: (key) => this.toggle(key),
      verb: "Link",
      whenNone: NONE_RANKED,
    });
    const next = button("Next claim", () => this.confirm(), { class: null, key: "Enter" });
    return [
      this.answerPane(),
      pane("Claim and facts", this.itemHead(), scroll("Facts", item.id, facts)),
      pane(
        "Match",
        scroll("This claim's match", item.id, this.#matchView()),
        h(
          "div.pane-foot.cluster.spread",
          h("span.small.muted", "Link what bears on it, for or against."),
          next,
        ),
      ),
    ];
  }

  #matchView() {
    const { bench, item } = this;
    const { outcome, citations } = this.entry();
    const { facts: _, ...withoutFacts } = bench.terms.outcomes;
    const choose = (code) => this.edit({ outcome: code, facts: [] });
    return [
      notices(this.refusalsOf()),
      h("h2.eyebrow", "Linked facts"),
      this.#linkedView(),
      choices(
        "outcome",
        "Or, with no fact",
        withoutFacts,
        outcome,
        choose,
        (code) => OUTCOME_KEYS[code],
      ),
      this.earlier && earlierMatchView(this),
      verdictView(this.lastCheckOf()?.verdict ?? item.verdict),
      citationsView(
        bench,
        item.claim,
        citations.map((link) => link.citation),
        (one) => this.#relationView(one),
      ),
    ];
  }

  #linkedView() {
    const rowView = (key) =>
      h(
        "li.line",
        h(
          "span.clipped",
          h("bdi.mono", key),
          " ",
          h("bdi.muted", this.shelf.fact(this.item.claim, key)?.statement),
        ),
        button("Unlink", () => this.toggle(key), {
          class: "small quiet",
          "aria-label": `Unlink ${key}`,
        }),
      );
    const { facts } = this.entry();
    return h(
      "ul.plain.linked",
      facts.length ? facts.map(rowView) : h("li.line.muted", "None yet."),
    );
  }

  #relationView(citation) {
    const { id, number } = citation;
    const { citations, unrelated_citations: unrelated = [] } = this.entry();
    const options = { ...this.bench.terms.relations, [UNRELATED]: NOT_MEANT };
    const linked = citations.find((link) => link.citation === id)?.relation;
    const value = unrelated.includes(id) ? UNRELATED : linked;
    const choose = (relation) => {
      const link = relation && relation !== UNRELATED ? [{ citation: id, relation }] : [];
      const ruledOut = relation === UNRELATED ? [id] : [];
      this.edit({
        citations: [...citations.filter((one) => one.citation !== id), ...link],
        unrelated_citations: [...unrelated.filter((one) => one !== id), ...ruledOut],
      });
    };
    const attributes = {
      id: `relation-${number}`,
      "aria-label": `Citation ${number} and this claim`,
      onkeydown: onEnter(() => {
        this.bench.rest();
        this.confirm();
      }),
    };
    const isAsked = isBeside(citation, this.item.claim, this.claims);
    return h(
      "div",
      select(attributes, options, value, choose, isAsked ? "Choose…" : "Not linked to this claim"),
      h("p.helptext", options[value]?.meaning),
    );
  }

  submit = () => {
    if (!this.isReady()) return this.entry().outcome && this.#askAboutCitation();
    const matches = this.items.map((item) => ({ item: item.id, ...this.entry(item) }));
    this.bench.handIn("matches", { matches }, this.placeErrors("matches"));
  };
}

/**
 * In the claim's sentence; or, ending a paragraph outside any claim, after its last claim.
 * @param {Citation} citation
 * @param {Claim} claim
 * @param {Claim[]} claims
 */
function isBeside({ places }, claim, claims) {
  /** @param {Claim} one @param {number[]} range */
  const isIn = (one, [start, end]) => touches(one.spans, { start, end });
  return places.some((place) => {
    if (claims.some((one) => isIn(one, place.sentence))) return isIn(claim, place.sentence);
    return place.ends_paragraph && claims.findLast((one) => isIn(one, place.paragraph)) === claim;
  });
}
