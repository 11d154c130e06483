// What the workbench's scripts keep, and pass to one another.

type Workbench = import("../static/js/workbench/bench.js").Workbench;
type Extraction = import("../static/js/workbench/extraction/stage.js").Extraction;
type Judging = import("../static/js/workbench/judging/stage.js").Judging;
type Matching = import("../static/js/workbench/matching/stage.js").Matching;
type CodePoints = import("../static/js/workbench/text.js").CodePoints;

type Attributes = Record<string, unknown>;

/** What a person has typed for a seat. Stored drafts must still open, so never rename a field. */
interface DraftContent {
  /** Identifies the page that saved it. */
  writer?: string;
  notes?: Record<string, { note: string }>;
  set?: DraftSet;
  chosen?: string;
  entries?: Record<string, Entry>;
  titles?: Record<string, string>;
  /** The gaps that the reviewer has taken out of the list. */
  taken_out?: string[];
  left_out?: Record<string, Entry>;
  fates?: Record<string, string>;
  ruling?: string;
  corrects_claims?: boolean;
  awaits_evidence?: boolean;
  faults?: Record<string, string>;
  is_left_out?: boolean;
}

/** The match or the decision for one item. Its fields depend on the stage and the kind of item. */
type Entry = any;

interface DraftSet {
  claims: Claim[];
  behaviours: { kind: string; spans: Span[] }[];
  declined: string[];
}

/** A claim on offer to the extractor. */
interface Suggestion {
  id: string;
  source: string;
  wording: string;
  spans: Span[];
  /** In code points of the wording. */
  borrowed: Span[];
  fields: Candidate["fields"];
  isDraft: boolean;
  isInScope: boolean;
  /** The drafts that stand in for it. */
  rewrittenBy: string[];
}

interface AnswerHighlight {
  spans: Span[];
  kind: string;
  id?: string;
  label?: number;
  select?: () => void;
}
