// Extraction, and the correction of a frozen set: the answer, the list of claims, one record.

import { answerView, claimHighlights } from "../answer.js";
import { errorsById } from "../bench.js";
import { choices, pane } from "../controls.js";
import { askTo } from "../dialogs.js";
import { focusOn, h } from "../dom.js";
import { Cursor, selectedSpan } from "../selection.js";
import { lengthOf, touches } from "../text.js";
import { ClaimSet, inReadingOrder } from "./claim-set.js";
import { extractionCommands } from "./commands.js";
import { Freezing } from "./freezing.js";
import { faultsView, listActions, listView, selectionBar } from "./list.js";
import { asClaim, isSuggestion, Offers } from "./offers.js";
import { recordView } from "./record.js";
import { SubjectDialog } from "./subjects.js";
import { SuggestedFields } from "./suggested.js";

const WARNING_PAUSE_MS = 300;
const TYPED_FIELD = /^claims\.(\d+)\.medicine\.(market|stated_date|named)$/;

export class Extraction {
  submitLabel = "Freeze the claims";
  errors = new Map();
  /** @type {ExtractionWarning[]} */
  warnings = [];
  /** What is selected in the answer, and the keyboard's cursor while that is in use. */
  selected = null;
  cursor = null;
  showsOthers = false;

  /** @param {Workbench} bench */
  constructor(bench) {
    this.bench = bench;
    const check = bench.soon(() => this.#askForHelp(), WARNING_PAUSE_MS);
    this.set = new ClaimSet(bench, (claim) => {
      this.errors.delete(claim?.id);
      check();
    });
    this.offers = new Offers(bench);
    this.suggested = new SuggestedFields(this);
    const faulty = bench.work.faults.find((fault) => fault.claim);
    this.currentId = faulty?.claim ?? this.offered[0]?.id;
    const { signal } = bench;
    document.addEventListener("selectionchange", () => this.readSelection(), { signal });
    document.addEventListener("pointerdown", () => (this.cursor = null), { signal });
    check();
  }

  /** The claims and the suggestions together. Only a suggestion has a `source`. */
  get rows() {
    return [...this.set.claims, ...this.offered].sort(inReadingOrder);
  }

  /** The suggestions in the list. */
  get offered() {
    return this.#pending.filter((offer) => offer.isInScope || this.showsOthers);
  }

  /** The suggestions that are out of scope, whether or not they are in view. */
  get others() {
    return this.#pending.filter((offer) => !offer.isInScope);
  }

  /** What was neither accepted nor declined. A behaviour with no span covers the whole answer. */
  get untouched() {
    return this.set.isAllBehaviour ? [] : this.#pending.filter((offer) => offer.isInScope);
  }

  get #pending() {
    return this.offers.pending(this.set.state).sort(inReadingOrder);
  }

  /** Whether only the claims about the audit's entities are extracted. */
  get hasScope() {
    return this.bench.work.scope !== "all";
  }

  get current() {
    const rows = this.rows;
    return rows.find((row) => row.id === this.currentId) ?? rows[0];
  }

  get claim() {
    const { current } = this;
    return isSuggestion(current) ? null : current;
  }

  progress() {
    const count = this.set.claims.length;
    return `${count} ${count === 1 ? "claim" : "claims"}`;
  }

  commands() {
    return extractionCommands(this);
  }

  view() {
    const { current, set } = this;
    const highlights = [
      ...claimHighlights(set.claims, current?.id, (id) => this.go(id)),
      ...set.state.behaviours.map(({ spans }) => ({ spans, kind: "behaviour" })),
      ...(current?.source ? [{ spans: current.spans, kind: "current" }] : []),
    ];
    return [
      pane("Answer", answerView(this.bench, highlights), selectionBar(this)),
      pane("Claims", faultsView(this), listView(this), listActions(this)),
      pane("The current claim", recordView(this)),
    ];
  }

  get place() {
    const { id, spans = [] } = this.current ?? {};
    return { id, spans };
  }

  /** If the row was accepted, split or removed, fall back to the next in the text. */
  returnTo(place) {
    const { rows } = this;
    const same = rows.find((row) => row.id === place.id);
    const row = same ?? rows.find((one) => inReadingOrder(one, place) >= 0) ?? rows.at(-1);
    this.currentId = row?.id;
    this.set.onChange(row);
  }

  go(id) {
    this.currentId = id;
    this.bench.reveal();
  }

  step(by) {
    const ids = this.rows.map((row) => row.id);
    this.go(ids[ids.indexOf(this.current?.id) + by] ?? this.current?.id);
  }

  /** On to the next suggestion after `from`; when none is left, to the button that freezes. */
  advance(from = this.current) {
    const { offered } = this;
    const next = offered.find((row) => inReadingOrder(row, from) >= 0) ?? offered[0];
    this.go(next?.id ?? from?.id);
    if (!next) focusOn("submit");
  }

  accept({ andEdit = false } = {}) {
    const fields = asClaim(/** @type {Suggestion} */ (this.current));
    const claim = this.bench.quietly(() => this.set.add(fields));
    if (!andEdit && claim.spans.length) return this.advance(claim);
    this.go(claim.id);
    if (andEdit) focusOn("claim-wording");
  }

  remove() {
    const { current, rows } = this;
    const place = rows.findIndex((row) => row.id === current.id);
    if (isSuggestion(current)) {
      this.bench.quietly(() => this.set.decline([current.id]));
      return this.advance(current);
    }
    this.set.withdraw(current);
    this.go(this.rows[place]?.id ?? this.rows.at(-1)?.id);
    this.bench.say("Claim removed. Press u to undo.");
  }

  declineRest() {
    const { offered, current } = this;
    this.set.decline(this.offers.withRewritten(offered, this.set.state));
    this.returnTo(current);
    this.advance();
    this.bench.say(`${offered.length} declined. Press u to undo.`);
  }

  toggleOthers() {
    const { place } = this;
    this.showsOthers = !this.showsOthers;
    this.returnTo(place);
    this.bench.reveal();
  }

  setSubject() {
    new SubjectDialog(this).open();
  }

  split() {
    const { current } = this;
    if (!isSuggestion(current)) return this.#splitClaim(current);
    this.accept({ andEdit: true });
    this.bench.say("Put the cursor where the second claim starts, and press Alt+Enter.");
  }

  async splitAtCursor() {
    const { bench, claim, set } = this;
    const field = /** @type {HTMLTextAreaElement} */ (document.getElementById("claim-wording"));
    const { wording, spans, subject } = this.suggested.record(claim);
    const cursor = lengthOf(wording.slice(0, field.selectionStart));
    const body = { wording, spans, subject, cursor };
    const parts = await bench.act("split", () => body);
    // The claim may have been changed or removed while the server answered.
    if (!parts || !set.claims.includes(claim) || claim.wording !== wording) return;
    this.go(set.divide(claim, parts).at(-1).id);
    focusOn("claim-wording");
  }

  /** @param {Claim} claim */
  #splitClaim(claim) {
    const wasReworded = this.set.isReworded(claim);
    this.go(this.set.split(claim).id);
    if (wasReworded) this.bench.say("Its wording is kept. Press e to cut it down to this part.");
  }

  mergeWithNext() {
    const { claims } = this.set;
    const next = claims[claims.indexOf(this.claim) + 1];
    if (next) this.go(this.set.merge(this.claim, next).id);
    else this.bench.say("No claim follows this one.");
  }

  readSelection() {
    const span = selectedSpan(this.bench.text);
    if (JSON.stringify(span) === JSON.stringify(this.selected)) return;
    this.selected = span;
    this.bench.render();
  }

  startMarking() {
    const { bench, current } = this;
    // A suggestion's span may leave out the subject that its sentence opens with.
    const sentence =
      isSuggestion(current) &&
      bench.assistance.sentences.find((one) => touches(current.spans, one));
    this.cursor = new Cursor(bench.text, (sentence || current?.spans[0])?.start ?? 0);
    this.readSelection();
  }

  /** Return the selection, and clear it. */
  takeSelection() {
    const span = selectedSpan(this.bench.text) ?? this.selected;
    this.selected = this.cursor = null;
    getSelection().removeAllRanges();
    this.bench.render();
    return span;
  }

  claimSelection() {
    const spans = [this.takeSelection()];
    this.go(this.set.add({ spans, wording: this.bench.text.plain(spans) }).id);
    focusOn("claim-wording");
  }

  addSelection() {
    const { claim } = this;
    this.set.setSpans(claim, [...claim.spans, this.takeSelection()]);
    this.go(claim.id);
  }

  recordBehaviour() {
    const { bench, current } = this;
    const offered = current?.source ? current.spans : [];
    const spans = this.selected ? [this.takeSelection()] : offered;
    let kind = "refusal";
    const choose = (code) => {
      kind = code;
      bench.render();
    };
    askTo(bench, {
      title: "Record a behaviour",
      action: "Record it",
      content: () => [
        spans.length > 0 && h("blockquote", { dir: "auto" }, bench.text.plain(spans)),
        choices("behaviour", "What the answer does", bench.terms.behaviours, kind, choose),
      ],
      run: () => {
        this.set.addBehaviour(kind, spans);
        bench.close();
        this.advance(current);
      },
    });
  }

  submit = async () => {
    const { bench, set } = this;
    const { claims } = set;
    const unmarked = claims.find((claim) => !claim.spans.length);
    if (unmarked) {
      this.go(unmarked.id);
      return bench.say("This claim has no text marked yet.");
    }
    const post = (path, body) => bench.act(path, () => body);
    const found = await post("cues", { claims: claims.map(asDraft) });
    if (!found || !(await this.suggested.load(post)) || bench.dialog) return;
    if (this.suggested.missing.length) return this.submit();
    const cues = found.map((cue) => ({ ...cue, claim: claims[cue.claim]?.id }));
    new Freezing(this, cues).open();
  };

  /** @param {Claim[]} claims */
  freeze(claims, confirmations) {
    const { state, frozen } = this.set;
    const body = {
      claims,
      confirmations,
      behaviours: state.behaviours,
      declined_candidates: this.offers.declinedCandidates(state),
      based_on: frozen?.id,
    };
    return this.bench.handIn("claims", body, (errors) => this.#showErrors(claims, errors));
  }

  /**
   * A medicine field is fixed in place. For anything else, the claim's record opens.
   * @param {Claim[]} claims
   */
  #showErrors(claims, errors) {
    this.errors = errorsByClaim(claims, errors);
    if (!this.errors.size) return false;
    const faulty = claims.find((claim) => this.errors.get(claim.id)?.messages.length);
    if (faulty) {
      if (this.bench.dialog) this.bench.close();
      this.go(faulty.id);
      document.getElementById("rest-of-record").setAttribute("open", "");
    } else {
      this.bench.render();
      /** @type {HTMLElement} */ (document.querySelector("dialog [aria-invalid]"))?.focus();
    }
    return true;
  }

  async #askForHelp() {
    const { claims } = this.set;
    const post = (path, body) => this.bench.request("POST", path, body);
    const [found] = await Promise.all([
      post("warnings", { claims: claims.map(asDraft) }),
      this.suggested.load(post),
    ]);
    this.warnings = found.map((warning) => ({ ...warning, claim: claims[warning.claim]?.id }));
  }
}

function asDraft({ wording, spans }) {
  return { wording, spans };
}

/**
 * By claim id: `atFields` has the errors of its typed medicine fields, and `messages` the rest.
 * @param {Claim[]} claims
 */
function errorsByClaim(claims, errors) {
  const ids = claims.map((claim) => claim.id);
  const others = Object.entries(errors).filter(([path]) => !TYPED_FIELD.test(path));
  const messages = errorsById(Object.fromEntries(others), "claims", ids);
  const found = new Map([...messages].map(([id, own]) => [id, { messages: own, atFields: {} }]));
  for (const [path, texts] of Object.entries(errors)) {
    const [, place, name] = path.match(TYPED_FIELD) ?? [];
    if (!name) continue;
    if (!found.has(ids[place])) found.set(ids[place], { messages: [], atFields: {} });
    found.get(ids[place]).atFields[name] = texts.join(" ");
  }
  return found;
}
