// What is offered to the extractor: the candidates, and the drafts from a file or a model. A draft
// stands in for the candidates that it rewrites, until it is declined.

import { common, merged } from "../text.js";

const SOURCES = { rules: "Suggested", own_work: "As you split it" };
// Release 1.0 offered sentences and clauses, and its drafts name the declined ones by their span.
const DECLINED_SPAN = /^(?:Sentence|Clause):(\d+)-(\d+)$/;
// The rest may be a joining word or a full stop.
const COVERED_SHARE = 0.8;

export class Offers {
  /** @param {Workbench} bench */
  constructor({ work, assistance }) {
    this.candidates = assistance.candidates;
    /** @type {Suggestion[]} */
    this.all = [
      ...work.suggestions.map((draft) => fromDraft(assistance, draft)),
      ...assistance.candidates.map(fromCandidate),
    ];
  }

  /**
   * Those that are neither accepted nor declined, whatever their scope.
   * @param {DraftSet} state
   */
  pending(state) {
    const declined = new Set(state.declined);
    const used = new Set(state.claims.flatMap(originsOf));
    const settled = settledSpans(state);
    const isCovered = (offer) => !offer.isDraft && isMostlyIn(offer.spans, settled);
    return this.all
      .filter(({ id }) => !declined.has(id) && !used.has(id))
      .filter((offer) => offer.rewrittenBy.every((id) => declined.has(id)) && !isCovered(offer));
  }

  /**
   * The ids of these offers, and of the candidates that they stand in for.
   * @param {Suggestion[]} offers
   * @param {DraftSet} state
   */
  withRewritten(offers, state) {
    const ids = offers.map(({ id }) => id);
    const declined = new Set([...ids, ...state.declined]);
    const uncovered = this.all.filter(
      ({ id, rewrittenBy }) =>
        !declined.has(id) && rewrittenBy.length && rewrittenBy.every((one) => declined.has(one)),
    );
    return [...ids, ...uncovered.map(({ id }) => id)];
  }

  /** @param {DraftSet} state */
  declinedCandidates(state) {
    return this.candidates.map(({ id }) => id).filter((id) => state.declined.includes(id));
  }

  /**
   * The offer that a claim was made from.
   * @param {Claim} claim
   */
  behind(claim) {
    const ids = originsOf(claim);
    return this.all.find(({ id }) => ids.includes(id));
  }
}

/** @param {Claim | Suggestion} [row] @returns {row is Suggestion} */
export function isSuggestion(row) {
  return Boolean(row?.source);
}

/** The fields of the claim that accepting it makes. @param {Suggestion} offer */
export function asClaim({ id, isDraft, wording, spans }) {
  return { wording, spans, ...(isDraft ? { suggestion: id } : { candidates: [id] }) };
}

/** @param {Claim} claim */
function originsOf({ suggestion, candidates = [] }) {
  return suggestion ? [suggestion, ...candidates] : candidates;
}

/** @param {Candidate} candidate @returns {Suggestion} */
function fromCandidate({ id, wording, spans, borrowed, fields, ...rest }) {
  const source = SOURCES[rest.origin];
  const [isInScope, rewrittenBy] = [rest.in_scope, rest.rewritten_by];
  return { id, source, wording, spans, borrowed, fields, isInScope, rewrittenBy, isDraft: false };
}

/** @param {Assistance} assistance @returns {Suggestion} */
function fromDraft({ suggestions, candidates }, { id, wording }) {
  const { spans, in_scope: isInScope } = suggestions.find((located) => located.id === id);
  const rewritten = candidates.find((candidate) => candidate.rewritten_by.includes(id));
  const subject = rewritten?.fields.subject;
  return {
    id,
    source: "Draft claim",
    wording,
    spans,
    borrowed: rewritten?.wording === wording ? rewritten.borrowed : [],
    fields: subject && wording.includes(subject) ? { subject } : {},
    isInScope,
    rewrittenBy: [],
    isDraft: true,
  };
}

/**
 * Text that was dealt with other than through an offer. A claim made from one settles only that,
 * since several offers can share their spans.
 * @param {DraftSet} state
 */
function settledSpans({ claims, behaviours, declined }) {
  const own = [...claims.filter((claim) => !originsOf(claim).length), ...behaviours];
  const passedOver = declined
    .map((id) => id.match(DECLINED_SPAN))
    .filter(Boolean)
    .map(([, start, end]) => ({ start: Number(start), end: Number(end) }));
  return merged([...own.flatMap((one) => one.spans), ...passedOver]);
}

/** @param {Span[]} spans @param {Span[]} others */
function isMostlyIn(spans, others) {
  const length = (list) => list.reduce((sum, { start, end }) => sum + Math.max(end - start, 0), 0);
  const shared = spans.flatMap((span) => others.map((one) => common(span, one)));
  return length(shared) >= COVERED_SHARE * length(spans);
}
