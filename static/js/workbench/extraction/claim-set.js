// The claim set that an extractor is making, and each way to change it.

import { randomId } from "../draft.js";
import { common, merged, overlaps } from "../text.js";

// A new wording may call for another answer to these.
const ASKED_AGAIN = ["risk", "negation"];

export class ClaimSet {
  /** @param {Workbench} bench */
  constructor(bench, onChange) {
    this.bench = bench;
    this.onChange = onChange;
    this.frozen = bench.work.claim_set;
    bench.content.set ??= {
      claims: structuredClone(this.frozen?.claims ?? []),
      behaviours: structuredClone(this.frozen?.behaviours ?? []),
      declined: [],
    };
  }

  get state() {
    return this.bench.content.set;
  }

  /** In reading order. A claim that has no text yet comes last. */
  get claims() {
    return this.state.claims.toSorted(inReadingOrder);
  }

  /** Whether this is a correction with no changes. */
  get isUnchanged() {
    const { frozen, state } = this;
    return (
      Boolean(frozen) &&
      state.claims.length === frozen.claims.length &&
      state.claims.every((claim) => this.isAsFrozen(claim)) &&
      canonical(state.behaviours) === canonical(frozen.behaviours)
    );
  }

  get isEmpty() {
    return !this.state.claims.length && !this.state.behaviours.length;
  }

  get isAllBehaviour() {
    const { claims, behaviours } = this.state;
    return !claims.length && behaviours.some(({ spans }) => !spans.length);
  }

  /** @param {Claim} claim */
  isAsFrozen(claim) {
    const before = this.frozen?.claims.find((one) => one.id === claim.id);
    const names = [...Object.keys(this.bench.terms.claim_fields), "spans", "depends_on"];
    return Boolean(before) && names.every((n) => canonical(claim[n]) === canonical(before[n]));
  }

  /**
   * Whether the field has been chosen, if only by choosing its default.
   * @param {Claim} claim
   */
  isAnswered(claim, name) {
    const isDefault = claim[name] === this.bench.terms.claim_fields[name].default;
    return !isDefault || Boolean(claim.confirmed?.includes(name));
  }

  /**
   * Set fields as the extractor's own choice, even if that is the default.
   * @param {Claim} claim
   */
  choose(claim, fields) {
    const confirmed = [...new Set([...(claim.confirmed ?? []), ...Object.keys(fields)])];
    this.edit(claim, { ...fields, confirmed });
  }

  /** @param {Claim} claim */
  reword(claim, wording) {
    const confirmed = (claim.confirmed ?? []).filter((name) => !ASKED_AGAIN.includes(name));
    this.edit(claim, { wording, confirmed });
  }

  /**
   * The frozen claims that this one is, or was made from.
   * @param {Claim} claim
   */
  ancestors(claim) {
    const ids = this.#lineage([claim]);
    return this.frozen?.claims.filter(({ id }) => ids.includes(id)) ?? [];
  }

  add(fields) {
    const claim = this.#newClaim(fields);
    this.#step((state) => state.claims.push(claim));
    return claim;
  }

  /** @param {Claim} claim */
  edit(claim, fields) {
    this.bench.change(() => Object.assign(claim, fields));
    this.onChange(claim);
  }

  /** @param {Claim} claim @param {Span[]} spans */
  setSpans(claim, spans) {
    this.#step(() => (claim.spans = merged(spans)), claim);
  }

  /** @param {Claim} claim */
  withdraw(claim) {
    this.#replace([claim], []);
  }

  /**
   * A claim for each of its clauses; or, of one clause, two copies to reword. A wording other than
   * the answer's own stays with the first part.
   * @param {Claim} claim
   */
  split(claim) {
    const parts = this.bench.assistance.clauses.flatMap((clause) =>
      claim.spans.filter((span) => overlaps(span, clause)).map((span) => common(span, clause)),
    );
    const own = parts.map((part) => ({ spans: [part], wording: this.bench.text.plain([part]) }));
    if (own.length && this.isReworded(claim)) own[0].wording = claim.wording;
    return this.divide(claim, parts.length > 1 ? own : [{}, {}])[0];
  }

  /**
   * Replace a claim by one for each of the `parts`, which have the fields that differ.
   * @param {Claim} claim
   */
  divide(claim, parts) {
    const made = parts.map((fields) =>
      this.#newClaim({ ...claim, ...fields, replaces: this.#lineage([claim]) }),
    );
    this.#replace([claim], made);
    return made;
  }

  isReworded({ wording, spans }) {
    // Splitting and merging change what stands between clauses, which is no rewording.
    const words = (text) => text.replace(/[,;·،؛](?=\s|$)|[，；\s]/g, "");
    return words(wording) !== words(this.bench.text.plain(spans));
  }

  /** @param {Claim} first @param {Claim} second */
  merge(first, second) {
    const joint = this.bench.text.joint(first.spans.at(-1), second.spans[0]);
    const made = this.#newClaim({
      ...first,
      wording: first.wording + joint + second.wording,
      spans: merged([...first.spans, ...second.spans]),
      depends_on: [...new Set([...first.depends_on, ...second.depends_on])],
      replaces: this.#lineage([first, second]),
      suggestion: first.suggestion ?? second.suggestion,
      candidates: [...new Set([first, second].flatMap((claim) => claim.candidates ?? []))],
    });
    this.#replace([first, second], [made]);
    return made;
  }

  /** @param {string[]} ids */
  decline(ids) {
    this.#step((state) => state.declined.push(...ids));
  }

  /** @param {Span[]} spans */
  addBehaviour(kind, spans) {
    this.#step((state) => state.behaviours.push({ kind, spans }));
  }

  removeBehaviour(place) {
    this.#step((state) => state.behaviours.splice(place, 1));
  }

  /** @param {(state: DraftSet) => unknown} edit @param {Claim} [claim] */
  #step(edit, claim) {
    this.bench.change((content) => edit(content.set));
    this.onChange(claim);
  }

  #newClaim(fields) {
    const specs = Object.entries(this.bench.terms.claim_fields);
    const defaults = Object.fromEntries(specs.map(([name, spec]) => [name, spec.default]));
    return structuredClone({
      ...defaults,
      depends_on: [],
      ...fields,
      confirmed: [],
      id: randomId(),
    });
  }

  /**
   * The frozen claims that these are, or were made from.
   * @param {Claim[]} claims
   */
  #lineage(claims) {
    const isFrozen = (claim) => this.frozen?.claims.some((one) => one.id === claim.id);
    return [...new Set(claims.flatMap((one) => (isFrozen(one) ? [one.id] : (one.replaces ?? []))))];
  }

  /**
   * Move the dependencies on a removed claim to the claims that replace it.
   * @param {Claim[]} leaving
   * @param {Claim[]} arriving
   */
  #replace(leaving, arriving) {
    const gone = leaving.map((claim) => claim.id);
    const heirs = arriving.map((claim) => claim.id);
    this.#step((state) => {
      state.claims = [...state.claims.filter((claim) => !gone.includes(claim.id)), ...arriving];
      for (const claim of state.claims) {
        const roots = claim.depends_on.flatMap((id) => (gone.includes(id) ? heirs : [id]));
        claim.depends_on = [...new Set(roots)].filter((id) => id !== claim.id);
      }
    });
  }
}

export function inReadingOrder(one, other) {
  const start = ({ spans }) => spans[0]?.start ?? Number.MAX_SAFE_INTEGER;
  return start(one) - start(other);
}

/** A value as text, without what makes no difference to the record: blanks, and a span's text. */
export function canonical(value) {
  if (Array.isArray(value)) return value.map(canonical).join(", ");
  if (value?.constructor !== Object) return value ? String(value).trim() : "";
  return Object.entries(value)
    .filter(([name, inner]) => name !== "text" && canonical(inner))
    .map(([name, inner]) => `${name}: ${canonical(inner)}`)
    .sort()
    .join("; ");
}
