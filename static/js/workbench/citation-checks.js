// One citation beside one claim: what its look-up found, the source's text, and a verdict on the
// two. What is typed here lives in the draft, but a verdict goes on the record as it is given.

import { request } from "./api.js";
import { sourceText, status, suggested, verdictButtons, verdictOf } from "./citation-parts.js";
import { button, textInput } from "./controls.js";
import { noteOf } from "./dialogs.js";
import { h, patch } from "./dom.js";

/** Those of one seat. A check is made, and fetched, when it is first drawn. */
export class CitationChecks {
  /** By path. One request serves all the citations of a claim. */
  replies = new Map();
  /** The claims whose far citations have been asked for. Only then are they drawn. */
  unfolded = new Set();
  #checks = new Map();

  /** @param {Workbench} bench */
  constructor(bench) {
    this.bench = bench;
  }

  /** @param {Claim} claim */
  draw(claim, citation) {
    const id = `${claim.id} ${citation.id}`;
    if (!this.#checks.has(id)) {
      this.#checks.set(id, new Check(this.bench, claim, citation));
      this.#checks.get(id).load();
    }
    return this.#checks.get(id).draw();
  }

  reload(citationId) {
    const checks = [...this.#checks.values()].filter(({ id }) => id === citationId);
    return Promise.all(checks.map((check) => check.load()));
  }
}

class Check {
  element = Object.assign(document.createElement("div"), { className: "citation-check" });
  hasPasted = false;
  problem = "";
  sending = Promise.resolve();

  /** @param {Workbench} bench @param {Claim} claim */
  constructor(bench, claim, citation) {
    const { seat } = bench;
    this.bench = bench;
    this.id = citation.id;
    this.key = `${claim.id}-${citation.id}`;
    this.number = citation.number;
    this.claimPath = `seats/${seat.id}/items/${claim.id}/citations`;
    this.textPath = `seats/${seat.id}/citations/${citation.id}/text`;
  }

  /** The one that went with the person's verdict, until they type another. */
  get quotation() {
    return this.bench.content.notes[`quotation-${this.key}`]?.note ?? this.recordedQuotation;
  }

  set quotation(note) {
    this.bench.change((content) => (content.notes[`quotation-${this.key}`] = { note }));
  }

  get recordedQuotation() {
    return this.source.own?.quotation?.text ?? "";
  }

  get pasted() {
    return noteOf(this.bench, `source-${this.id}`);
  }

  set pasted(note) {
    this.bench.change((content) => (content.notes[`source-${this.id}`] = { note }));
  }

  async load() {
    const { replies } = this.bench.citationChecks;
    if (!replies.has(this.claimPath)) replies.set(this.claimPath, request("GET", this.claimPath));
    try {
      const { citations } = await replies.get(this.claimPath);
      this.source = citations.find((one) => one.id === this.id);
    } catch (error) {
      replies.delete(this.claimPath);
      this.problem = error.message;
    }
    this.draw();
  }

  /** Requests are sent in order, so that the last click wins. */
  send(path, body, then) {
    this.sending = this.sending.then(async () => {
      try {
        await request("PUT", path, body);
      } catch (error) {
        this.problem = `Not saved. ${Object.values(error.errors)[0]?.[0] ?? error.message}`;
        this.draw();
        return;
      }
      this.problem = "";
      this.bench.citationChecks.replies.clear();
      await then();
    });
  }

  judge(verdict) {
    this.chosen = verdict;
    // A verdict rests on the text in view, so one that is pasted and not yet kept goes first.
    if (this.pasted.trim()) this.paste();
    const body = { verdict, quotation: this.quotation, suggestion: this.source.suggestion?.id };
    this.send(`${this.claimPath}/${this.id}/verdict`, body, () => this.load());
  }

  quote(words) {
    this.quotation = words;
    const verdict = this.chosen ?? this.source.own?.verdict;
    if (verdict) this.judge(verdict);
  }

  paste() {
    const text = this.pasted;
    this.send(this.textPath, { text }, () => {
      if (this.pasted === text) this.pasted = "";
      this.element.querySelector(".paste").removeAttribute("open");
      return this.bench.citationChecks.reload(this.id);
    });
  }

  retry() {
    this.problem = "";
    this.load();
  }

  /** Bring the element up to date, and return it. */
  draw() {
    patch(this.element, this.view());
    return this.element;
  }

  view() {
    const { source } = this;
    const problem = this.problem && h("p.notice.bad", { role: "alert" }, this.problem);
    if (!source) {
      const again = button("Try again", () => this.retry());
      return problem ? [problem, again] : [];
    }
    const hasText = source.texts.length > 0;
    return [
      status(source),
      hasText && sourceText(source, (words) => this.quote(words)),
      source.suggestion && this.suggestion(source.suggestion),
      hasText && this.quotationField(),
      verdictButtons(source, this.number, (verdict) => this.judge(verdict)),
      problem,
      h("p.muted", { role: "status" }, suggested(source)),
      h(
        "div",
        source.others.map((one) => h("p", `Reviewer ${one.reviewer}: `, verdictOf(one))),
      ),
      this.pasteField(hasText),
    ];
  }

  suggestion(offered) {
    const accept = () => {
      this.quotation = offered.quotation?.text ?? "";
      this.judge(offered.verdict);
    };
    return h(
      "div.notice.info",
      h("p", "A model suggests: ", verdictOf(offered)),
      h("p.muted", { dir: "auto" }, offered.reason),
      button("Accept the suggestion", accept),
    );
  }

  quotationField() {
    const id = `quotation-${this.key}`;
    const attributes = { id, rows: 2, onchange: ({ target }) => this.quote(target.value) };
    return h(
      "div",
      h("label.muted", { for: id }, "Quotation: click a sentence, select words, or type"),
      textInput("textarea", attributes, this.quotation, (text) => (this.quotation = text)),
      this.quotation.trim() !== this.recordedQuotation &&
        h("p.muted", "It goes on the record when you give a verdict."),
    );
  }

  pasteField(hasText) {
    const attributes = { rows: 4, "aria-label": `Abstract or passage of citation ${this.number}` };
    return h(
      "details.paste",
      // It opens for a text that is waiting, and does not fold when the field is emptied.
      { open: (this.hasPasted ||= Boolean(this.pasted)) || null },
      h("summary", hasText ? "Paste a passage from the source" : "Paste the source's text"),
      textInput("textarea", attributes, this.pasted, (text) => (this.pasted = text)),
      h(
        "p.muted",
        "Once you keep it, every reviewer is shown it, in place of anything pasted before.",
      ),
      button("Keep this text", () => this.paste()),
    );
  }
}
