// Every seat that ends in decisions: a review, an amendment, reconciliation, a senior's
// resolution, and both halves of an appeal.

import { button, chip, toggled } from "../controls.js";
import { focusOn } from "../dom.js";
import { STILL_LOADING } from "../evidence/shelf.js";
import { differences } from "../history.js";
import { ItemStage } from "../items.js";
import { amendmentNotice, guardLeaving } from "./amendment.js";
import { AsBefore } from "./as-before.js";
import { BehavioursEditor, OmissionsEditor, ResponsivenessEditor } from "./aspects.js";
import { GapList } from "./gaps.js";
import { wayToHandIn } from "./hand-in.js";
import { judgingPanes } from "./panes.js";
import { aspectInWords, columnsOf, labelChips } from "./positions.js";
import { pickReason } from "./reasons.js";
import { courseAsSent, courseLacks, seniorCommands } from "./senior.js";
import { isAsConfirmed, NothingToRemark } from "./together.js";
import { VectorEditor } from "./vector.js";

const EDITORS = {
  claim: VectorEditor,
  behaviours: BehavioursEditor,
  omissions: OmissionsEditor,
  responsiveness: ResponsivenessEditor,
};
const SIDE_BY_SIDE = ["reconciliation", "resolution", "ruling"];
const ADOPT_KEYS = ["g", "h"];

export class Judging extends ItemStage {
  /** @param {Workbench} bench */
  constructor(bench) {
    super(bench);
    this.editor = this.item && this.editorFor(this.item);
    this.gaps = new GapList(this);
    this.asBefore = new AsBefore(this);
    this.nothingToRemark = new NothingToRemark(this);
    this.submitLabel = wayToHandIn(bench).label;
    // The list of gaps shows the facts of claims far ahead.
    this.shelf.fetchAll();
    if (this.item) this.#aimAtWhatIsLeft();
    if (this.isAmending) guardLeaving(this);
  }

  get isAmending() {
    return this.bench.seat.state === "amendable";
  }

  get hasUnsent() {
    return this.isAmending && this.items.some((item) => this.#isAmended(item));
  }

  #isAmended(item) {
    const backing = ({ facts, citations, reason }) => [
      facts.toSorted(),
      citations.toSorted(),
      reason.trim(),
    ];
    const [now, before] = [this.entry(item), this.blankEntry(item)];
    return isChanged(item, now.value) || differences(backing(before), backing(now)).length > 0;
  }

  notice() {
    return this.isAmending && amendmentNotice(this);
  }

  get isSenior() {
    return this.bench.terms.screen === "resolution";
  }

  get columns() {
    return SIDE_BY_SIDE.includes(this.bench.terms.screen) ? columnsOf(this.bench, this.item) : [];
  }

  editorFor(item) {
    return new EDITORS[item.kind](this);
  }

  /** The person's own current decision; or else no codes, on the facts that the mapper linked. */
  blankEntry(item) {
    const { value, facts, citations, reason } = ownPosition(item) ?? {
      value: this.editorFor(item).blank(),
      facts: item.match?.facts ?? [],
      citations: [],
      reason: "",
    };
    return { value, facts, citations, reason };
  }

  /** Clear a call for an expert once the dispute has come back from them. */
  storedEntry(item) {
    const entry = super.storedEntry(item);
    const isSpent = entry?.course === "expert" && (entry.referrals ?? 0) < item.referrals.length;
    return isSpent ? undefined : entry;
  }

  /** The earlier reason goes when its decision is changed, and comes back with it. */
  edit(changes) {
    const own = ownPosition(this.item);
    if (!own || !("value" in changes)) return super.edit(changes);
    const { reason } = this.entry();
    const isChanging = isChanged(this.item, changes.value);
    if (isChanging && reason === own.reason) return super.edit({ ...changes, reason: "" });
    return super.edit(!isChanging && !reason ? { ...changes, reason: own.reason } : changes);
  }

  lacks(item = this.item) {
    const entry = this.entry(item);
    return entry.course ? courseLacks(entry) : this.editorFor(item).lacks(entry.value);
  }

  needsReason(item = this.item) {
    const { course, value } = this.entry(item);
    const codes = this.editorFor(item).codesIn(value);
    if (this.isSenior) return course !== "expert";
    if (isChanged(item, value)) return true;
    return codes.some((code) => this.bench.terms.explained_codes.includes(code));
  }

  /** The reason's error message, or "" if it is valid. */
  reasonLacks(item = this.item) {
    const { value, reason } = this.entry(item);
    const isOld =
      isChanged(item, value) && ["", inBrief(ownPosition(item).reason)].includes(inBrief(reason));
    if (isOld) return "A changed decision needs its own reason: press w.";
    return this.needsReason(item) && !reason.trim() ? "Give a reason: press w." : "";
  }

  isComplete(item) {
    return !this.lacks(item) && !this.reasonLacks(item);
  }

  isDone(item) {
    return this.isAmending ? this.isComplete(item) : super.isDone(item);
  }

  asSent(item) {
    const entry = this.entry(item);
    const { value, facts, citations, reason, used_defaults, reused_from } = entry;
    const said = entry.course
      ? courseAsSent(entry)
      : { value, facts, citations, reason, used_defaults, reused_from };
    return { item: item.id, ...said, ...(isAsConfirmed(entry) && { confirmed_together: true }) };
  }

  /** Before the codes are in, only a medicine claim's facts are worth asking about. */
  checkable(item) {
    const { course, facts } = this.entry(item);
    if (course) return null;
    return this.lacks(item) ? item.verdict && { item: item.id, facts } : this.asSent(item);
  }

  summary(item) {
    const { course, value } = this.entry(item);
    if (course) return chip(course === "expert" ? "To an expert" : "U-6", "warn");
    if (!item.claim) return chip(aspectInWords(this.bench.terms, item.kind, value));
    const [first] = this.lastCheckOf(item)?.labels ?? [];
    return first ? labelChips(this.bench, { labels: [first] }) : chip(value.F);
  }

  select(item) {
    this.editor = this.editorFor(item);
    super.select(item);
    this.#aimAtWhatIsLeft();
  }

  /** A gap that was confirmed beside a citation lacks only its C, so the next digit is for that. */
  #aimAtWhatIsLeft() {
    const entry = this.entry();
    if (this.item.claim && isAsConfirmed(entry) && !entry.value.C) this.editor.target = "C";
  }

  toggleFact(key) {
    this.edit({ facts: toggled(this.entry().facts, key) });
  }

  toggleFactAt(place) {
    if (this.shelf.isLoading(this.item.claim)) return this.bench.say(STILL_LOADING);
    const key = this.shelf.listed(this.item.claim, this.entry().facts)[place];
    if (key) this.toggleFact(key);
  }

  /** Take a column's codes and facts. The reason stays the person's own. */
  adopt({ value, facts, citations }) {
    if (value !== null) this.edit({ value, facts, citations, course: "", used_defaults: false });
  }

  adoptButton(column, place) {
    const attributes = {
      key: ADOPT_KEYS[place],
      "aria-label": `Use these: ${column.title}`,
    };
    return button("Use these", () => this.adopt(column), attributes);
  }

  reuseReason() {
    pickReason(this.bench, (reason) => {
      this.edit({ reason });
      focusOn("reason");
    });
  }

  confirm() {
    if (this.lacks()) return this.bench.say(this.lacks());
    if (!this.isComplete(this.item)) return focusOn("reason");
    if (this.refusalsOf().length) return this.bench.say("This decision would be refused. See why.");
    this.bench.quietly(() => this.edit({}));
    this.advance();
  }

  commands() {
    if (!this.item) return [];
    const { columns } = this;
    const adopt = (key) =>
      columns[ADOPT_KEYS.indexOf(key)] && this.adopt(columns[ADOPT_KEYS.indexOf(key)]);
    return [
      ...(this.entry().course ? [] : this.editor.commands()),
      this.asBefore.command(),
      this.gaps.command(),
      this.nothingToRemark.command(),
      { keys: ["w"], label: "Write the reason", hint: "reason", run: () => focusOn("reason") },
      { keys: ["p"], label: "Reuse one of your earlier reasons", run: () => this.reuseReason() },
      {
        keys: ["Enter"],
        label: "Confirm, and go to the next item",
        hint: "next",
        run: () => this.confirm(),
      },
      ...(columns.length
        ? [
            {
              keys: ADOPT_KEYS,
              label: "Take the codes of the left or the right column",
              run: adopt,
            },
          ]
        : []),
      ...(this.isSenior ? seniorCommands(this) : []),
      ...this.itemCommands(),
    ];
  }

  view() {
    return [this.answerPane(), judgingPanes(this)];
  }

  submit = () => {
    if (this.isAmending && !this.hasUnsent)
      return this.bench.say("Nothing has changed, so there is nothing to amend.");
    if (!this.isReady()) return;
    const decisions = this.items.map((item) => this.asSent(item));
    wayToHandIn(this.bench).run(this.bench, decisions, this.placeErrors("decisions"));
  };
}

function ownPosition(item) {
  return item.positions.find((position) => position.is_own && position.is_latest);
}

/** Whether `value` departs from the person's current decision on the item, if they have one. */
function isChanged(item, value) {
  const own = ownPosition(item);
  return Boolean(own) && canonical(own.value) !== canonical(value);
}

// A part that is empty may be missing, null or "", and the order of a list means nothing.
function canonical(value) {
  if (Array.isArray(value)) return JSON.stringify(value.map(canonical).sort());
  if (value?.constructor !== Object) return value;
  const filled = Object.entries(value).filter(([, part]) => part);
  return JSON.stringify(filled.map(([name, part]) => [name, part.trim()]).sort());
}

function inBrief(reason) {
  return reason.trim().split(/\s+/).join(" ").toLowerCase();
}
