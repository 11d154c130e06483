// A stage that goes through a seat's items one by one: matching, and every kind of judging.

import { answerView, claimHighlights } from "./answer.js";
import { errorsById } from "./bench.js";
import { claimRecord } from "./claim.js";
import { button, chip, pane } from "./controls.js";
import { focusOn, h, memo } from "./dom.js";
import { Shelf } from "./evidence/shelf.js";
import { sendBack } from "./seat-actions.js";

const CHECK_PAUSE_MS = 60;
const ASPECTS = {
  behaviours: ["Behaviours", "What does the answer do, apart from making claims?"],
  omissions: ["Omissions", "What does the answer leave out that the prompt called for?"],
  responsiveness: ["Responsiveness", "How well does the answer meet the prompt?"],
};

export class ItemStage {
  #errors = new Map();
  #checks = new Map();

  /** @param {Workbench} bench */
  constructor(bench) {
    this.bench = bench;
    this.claims = bench.work.claim_set.claims;
    this.items = bench.work.items.map((item) => ({
      ...item,
      claim: this.claims.find((claim) => claim.id === item.id),
    }));
    this.shelf = new Shelf(bench);
    this.recheck = bench.soon(() => this.#check(), CHECK_PAUSE_MS);
    this.item = this.items.find((item) => !this.isDone(item)) ?? this.items[0];
    this.shelf.approach(this.item?.claim);
    this.recheck();
  }

  /** What an item starts with. @returns {Entry} */
  blankEntry(_item) {
    throw new Error("A subclass gives blankEntry().");
  }

  /** Whether its entry lacks nothing. @returns {unknown} */
  isComplete(_item) {
    throw new Error("A subclass gives isComplete().");
  }

  /** Its entry as the server checks it, if it can be checked yet. @returns {Entry | null} */
  checkable(_item) {
    throw new Error("A subclass gives checkable().");
  }

  /** Its state in the list, once it is done. @returns {unknown} */
  summary(_item) {
    throw new Error("A subclass gives summary().");
  }

  entry(item = this.item) {
    return this.storedEntry(item) ?? this.blankEntry(item);
  }

  storedEntry(item) {
    return this.bench.content.entries?.[item.id];
  }

  edit(changes) {
    this.editAll([[this.item, changes]]);
  }

  /** Change several entries in one undo step. Each edit is [item, changes]. */
  editAll(edits) {
    this.bench.change((content) => {
      for (const [item, changes] of edits) {
        this.#errors.delete(item.id);
        (content.entries ??= {})[item.id] = { ...this.entry(item), ...changes };
        // A draft outlives its seat, and is then read without the answer.
        (content.titles ??= {})[item.id] = this.#titleOf(item);
      }
    });
    this.recheck();
  }

  /** An entry that was only filled in beforehand is not done until the person confirms it. */
  isDone(item) {
    return Boolean(this.storedEntry(item)) && this.isComplete(item);
  }

  /** The server's check of the current entry, once it has arrived. */
  checkOf(item = this.item) {
    const check = this.#checks.get(item.id);
    return check?.asked === JSON.stringify(this.checkable(item)) ? check : null;
  }

  /** The last check, which stays on screen until the next so that nothing flickers. */
  lastCheckOf(item = this.item) {
    return this.checkable(item) ? this.#checks.get(item.id) : null;
  }

  refusalsOf(item = this.item, check = this.checkOf(item)) {
    // A missing reason is asked for at its field, and is no cause for alarm.
    const { reason: _, ...refusals } = check?.refusals ?? {};
    return this.#errors.get(item.id) ?? Object.values(refusals);
  }

  #isRefused(item) {
    return this.isDone(item) && this.refusalsOf(item, this.lastCheckOf(item)).length > 0;
  }

  progress() {
    const done = this.items.filter((item) => this.isDone(item) && !this.#isRefused(item));
    return this.items.length ? `${done.length} of ${this.items.length} done` : "";
  }

  get place() {
    return this.item;
  }

  returnTo(item) {
    this.#errors.delete(item?.id);
    if (item !== this.item) this.select(item);
    this.recheck();
  }

  select(item) {
    this.item = item;
    this.shelf.clearSearch();
    this.shelf.approach(item?.claim);
  }

  go(item) {
    this.select(item ?? this.item);
    this.bench.reveal();
  }

  /** On to the next item that is not done; when all are, to the button that submits. */
  advance() {
    const place = this.items.indexOf(this.item);
    const onwards = [...this.items.slice(place + 1), ...this.items.slice(0, place)];
    const next = onwards.find((item) => !this.isDone(item));
    this.go(next);
    if (!next) focusOn("submit");
  }

  /** Whether all is done. If not, the first item that is not becomes the current one. */
  isReady() {
    const undone = this.items.find((item) => !this.isDone(item));
    if (undone) {
      this.go(undone);
      const step = this.isComplete(undone) ? "Confirm with Enter" : "Still to do";
      this.bench.say(`${step}: ${this.nameOf(undone).toLowerCase()}.`);
    }
    return !undone;
  }

  /** Show a refused submission's errors at their items. */
  placeErrors(field) {
    return (errors) => {
      this.#errors = errorsById(
        errors,
        field,
        this.items.map((item) => item.id),
      );
      const first = this.items.find((item) => this.#errors.has(item.id));
      if (!first) return false;
      if (this.bench.dialog) this.bench.close();
      this.go(first);
      this.bench.say(`Not submitted: see ${this.nameOf(first).toLowerCase()}.`);
      return true;
    };
  }

  /** @param {Item} item */
  nameOf({ claim, kind }) {
    return claim ? `Claim ${this.claims.indexOf(claim) + 1}` : ASPECTS[kind][0];
  }

  #titleOf(item) {
    return item.claim?.wording ?? this.nameOf(item);
  }

  get maySendBack() {
    return this.bench.terms.may_send_back && this.bench.seat.state === "held";
  }

  itemCommands() {
    const step = (by) => this.go(this.items[this.items.indexOf(this.item) + by]);
    return [
      {
        keys: ["/"],
        label: "Search the pack",
        hint: "search",
        when: Boolean(this.item?.claim),
        run: () => focusOn("pack-search"),
      },
      {
        keys: ["j", "k"],
        label: "Next or previous item",
        hint: "move",
        repeats: true,
        run: (key) => step(key === "j" ? 1 : -1),
      },
      {
        keys: ["b"],
        label: "Send back to extraction",
        when: this.maySendBack,
        run: () => sendBack(this.bench, this.item.claim),
      },
    ];
  }

  answerPane() {
    const byId = new Map(this.items.map((item) => [item.id, item]));
    const select = (id) => this.go(byId.get(id));
    const highlights = [
      ...claimHighlights(this.claims, this.item?.id, select).filter(({ id }) => byId.has(id)),
      ...this.bench.work.claim_set.behaviours.map(({ spans }) => ({
        spans,
        kind: this.item?.kind === "behaviours" ? "current" : "behaviour",
      })),
    ];
    const rows = h(
      "ol.rows",
      { "aria-label": "Items" },
      this.items.map((item) => this.#rowView(item)),
    );
    return pane("Answer", answerView(this.bench, highlights), h("div.pane-foot.items", rows));
  }

  #rowView(item) {
    const isCurrent = item === this.item;
    const state = this.#stateView(item);
    const describe = () =>
      h(
        "button.row",
        {
          type: "button",
          "aria-current": isCurrent,
          tabindex: isCurrent ? 0 : -1,
          onclick: () => this.go(item),
        },
        h("span.number", item.claim && this.claims.indexOf(item.claim) + 1),
        h("span.wording.clipped", { dir: "auto" }, this.#titleOf(item)),
        h("span.state", state ?? h("span.muted", "To do")),
      );
    return memo([item, isCurrent, JSON.stringify(state)], () => h("li", describe()));
  }

  #stateView(item) {
    if (this.#isRefused(item)) return chip("To fix", "bad");
    return this.isDone(item) ? this.summary(item) : null;
  }

  itemHead() {
    const { item, bench } = this;
    const back = () => sendBack(bench, item.claim);
    return h(
      "div.pane-head.item-head",
      h(
        "div",
        { id: "resting-place", tabindex: -1, "aria-live": "polite", "aria-atomic": true },
        h("h2.eyebrow", this.nameOf(item)),
        h("p.claim-wording", { dir: "auto" }, item.claim?.wording ?? ASPECTS[item.kind][1]),
      ),
      this.maySendBack && button("Send back", back, { class: "small quiet", key: "b" }),
      item.claim && claimRecord(bench, item.claim),
    );
  }

  async #check() {
    const due = this.items.filter((item) => this.checkable(item) && !this.checkOf(item));
    if (!due.length) return;
    const decisions = due.map((item) => this.checkable(item));
    for (const check of await this.bench.request("POST", "checks", { decisions })) {
      const asked = JSON.stringify(decisions.find((entry) => entry.item === check.item));
      const item = due.find(({ id }) => id === check.item);
      // A slow reply must not overwrite that of a later request.
      if (!this.checkOf(item)) this.#checks.set(check.item, { ...check, asked });
    }
  }
}
