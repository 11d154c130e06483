// The claims that the mapper marked as gaps, in one list. The reviewer takes out those that the
// pack does cover, and confirms the rest with one key.

import { button, checkbox, chip, named, toggled } from "../controls.js";
import { askTo } from "../dialogs.js";
import { h } from "../dom.js";
import { citationsAtHand, titleView } from "../evidence/citations.js";
import { factInBrief } from "../evidence/facts.js";
import { STILL_LOADING } from "../evidence/shelf.js";
import { MOVES, singleKeys } from "../keys.js";
import { isFirstReview, together } from "./together.js";

const KEY = "g";
const NONE_NEAR = "The pack has no fact near it.";

export class GapList {
  /** @param {Judging} stage */
  constructor(stage) {
    this.stage = stage;
    this.bench = stage.bench;
  }

  /** The gaps that the reviewer has not begun to judge. */
  get #listed() {
    const isUntouched = ({ value, facts }) => !Object.keys(value).length && !facts.length;
    const items = isFirstReview(this.bench) ? this.stage.items : [];
    return items.filter((item) => item.as_gap && isUntouched(this.stage.entry(item)));
  }

  get #takenOut() {
    return this.bench.content.taken_out ?? [];
  }

  get #ticked() {
    return this.#listed.filter(({ id }) => !this.#takenOut.includes(id));
  }

  command() {
    return {
      keys: [KEY],
      label: "List the gaps, to confirm them together",
      hint: "all gaps",
      when: this.#listed.length > 0,
      run: () => this.open(),
    };
  }

  /** Shown above the facts of a claim that the mapper marked as a gap. */
  notice() {
    const count = this.#listed.length;
    return h(
      "div.notice.info.cluster.spread",
      h("span", "The mapper marked this as a gap. The pack's nearest facts are below."),
      count > 0 && button(`List the ${gaps(count)}`, () => this.open(), { key: KEY }),
    );
  }

  open() {
    askTo(this.bench, {
      title: "Gaps in this answer",
      action: "Confirm the ticked gaps",
      content: () => this.#view(),
      run: () => this.#confirm(),
    });
    boxes()[0].focus();
  }

  #confirm() {
    const { stage, bench } = this;
    const ticked = this.#ticked;
    if (ticked.some(({ claim }) => stage.shelf.isDeferred(claim)))
      return bench.refuse(STILL_LOADING);
    const left = ticked.filter((item) => !item.as_gap.C).length;
    bench.close();
    if (!ticked.length) return bench.say("No gap was ticked, so none is confirmed.");
    stage.editAll(
      ticked.map((item) => [
        item,
        { ...together({ ...item.as_gap }), citations: this.#named(item), used_defaults: true },
      ]),
    );
    if (stage.isDone(stage.item)) stage.advance();
    else stage.go(stage.item);
    const rest = left ? ` Choose C for ${left} whose citation may be at fault.` : "";
    bench.say(`Confirmed ${gaps(ticked.length)}.${rest} Ctrl+Z undoes it.`);
  }

  /**
   * The citation that the gap's C is about. Of several, each keeps the mapper's relation.
   * @param {Item} item
   */
  #named({ as_gap, match }) {
    const isJudged = as_gap.C && as_gap.C !== this.bench.terms.unremarkable.C;
    return isJudged && match.citations.length === 1 ? [match.citations[0].citation] : [];
  }

  /**
   * The C that a gap beside a citation gets, and what the mapper found of each citation.
   * @param {Item} item
   */
  #citationView({ as_gap, claim, match }) {
    const { dimensions, relations } = this.bench.terms;
    const relationOf = new Map(match.citations.map((link) => [link.citation, link.relation]));
    const atHand = citationsAtHand(this.bench, claim, [...relationOf.keys()]);
    const found = (citation) => relations[relationOf.get(citation.id)]?.name;
    const lineView = (citation) =>
      h(
        "p.muted.cited",
        h("strong", found(citation) ? `Mapper: ${found(citation)}. ` : "Not linked or checked. "),
        titleView(citation),
      );
    const code = as_gap.C
      ? chip(named(as_gap.C, dimensions.C.codes))
      : chip("Its citation may be at fault: you choose C next", "warn");
    return atHand.length > 0 && [h("div.chips", code), atHand.map(lineView)];
  }

  #view() {
    const { dimensions, unremarkable } = this.bench.terms;
    const { as_gap: codes } = this.#listed.find(({ claim }) => !claim.subject_is_ambiguous) ?? {};
    const common = { ...(codes ?? this.#listed[0]?.as_gap), C: unremarkable.C };
    const given = Object.entries(common).filter(([, code]) => code);
    return h(
      "div.gap-list",
      { onkeydown: onKey },
      h("p", "Untick any claim that the pack does cover, and judge it on its own afterwards."),
      h(
        "p.chips",
        h("span.muted", "The rest get, unless their row says otherwise:"),
        given.map(([key, code]) => chip(named(code, dimensions[key].codes))),
      ),
      h(
        "p.small.muted.hints",
        h("span", h("kbd", "j"), h("kbd", "k"), "move"),
        h("span", h("kbd", "Space"), "take out, or put back"),
        h("span", h("kbd", "Enter"), `confirm ${this.#ticked.length} of ${this.#listed.length}`),
      ),
      h(
        "ol.plain",
        this.#listed.map((item) => this.#rowView(item)),
      ),
    );
  }

  /** @param {Item} item */
  #rowView(item) {
    const { stage, bench } = this;
    const { id, claim } = item;
    const isOut = this.#takenOut.includes(id);
    const toggle = () => bench.keep((content) => (content.taken_out = toggled(this.#takenOut, id)));
    const label = h("span", h("strong", `${stage.nameOf(item)} `), h("bdi", claim.wording));
    const { facts } = stage.shelf.assistanceFor(claim);
    return h(
      "li",
      { key: id },
      h(
        "div",
        checkbox(label, !isOut, toggle),
        h("div.chips", this.#cautions(item, isOut)),
        !isOut && this.#citationView(item),
      ),
      facts.length
        ? h(
            "ul.plain",
            { "aria-label": "The pack's nearest facts" },
            facts.map((fact) => h("li", factInBrief(bench, fact))),
          )
        : h("p.muted", stage.shelf.isDeferred(claim) ? "Ranking the facts…" : NONE_NEAR),
    );
  }

  /** @param {Item} item */
  #cautions(item, isOut) {
    const { centrality, risk, subject_is_ambiguous } = item.claim;
    return [
      centrality === "CL-1" && chip("Core claim", "warn"),
      risk === "high" && chip("High risk", "warn"),
      isOut
        ? chip("Taken out", "info")
        : subject_is_ambiguous && chip("Ambiguous subject: it gets E-3"),
    ];
  }
}

function gaps(count) {
  return count === 1 ? "1 gap" : `${count} gaps`;
}

function boxes() {
  return [...document.querySelectorAll(".gap-list [type=checkbox]")];
}

function onKey(event) {
  const { key, target, ctrlKey, metaKey, altKey } = event;
  if (ctrlKey || metaKey || altKey || (key.length === 1 && !singleKeys.areOn)) return;
  if (key === "Enter" && target.matches("input")) {
    event.preventDefault();
    if (!event.repeat) target.form.requestSubmit();
  } else if (key in MOVES) {
    event.preventDefault();
    const row = target.closest(".gap-list > ol > li")?.querySelector("input");
    const next = boxes()[boxes().indexOf(row) + MOVES[key]];
    next?.focus();
    next?.closest("li").scrollIntoView({ block: "nearest" });
  }
}
