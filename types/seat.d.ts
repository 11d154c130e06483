// What the server gives the workbench. The OpenAPI schema describes the same replies in full.

/** In code points of the answer's text, with `end` exclusive. */
interface Span {
  start: number;
  end: number;
}

interface Marker extends Span {
  kind: string;
}

interface Block extends Marker {
  level: number;
  cells?: Span[];
}

/** A part of the answer to draw. A `text` shows its span, or its own `text` in place of it. */
interface AnswerNode extends Span {
  tag: string;
  children?: AnswerNode[];
  text?: string;
  href?: string;
  title?: string;
  number?: number;
  dir?: string;
}

interface Layout {
  nodes: AnswerNode[];
  blocks: Block[];
  inline: Marker[];
  syntax: (Marker & { text?: string })[];
}

interface Answer {
  id: string;
  prompt: string;
  text: string;
  language: string;
  answered_on: string;
  question_market: string[];
  earlier_turns: string;
  is_cut_off: boolean;
  required_elements: string[];
  citations: SeatPart[];
}

/** The fields that a script reads by name. It reaches the others through `Terms.claim_fields`. */
interface Claim {
  id: string;
  wording: string;
  spans: Span[];
  centrality: string;
  type: string;
  subject: string;
  subject_is_ambiguous: boolean;
  geographic_scope: string;
  negation: string;
  risk: string;
  domain: string;
  numbers: ClaimNumber[];
  medicine: MedicineFields;
  outside_standard: boolean;
  depends_on: string[];
  // Only in a draft:
  confirmed?: string[];
  replaces?: string[];
  suggestion?: string;
  candidates?: string[];
  // Tells a claim from a suggestion in one list.
  source?: never;
}

interface ClaimNumber {
  value: string;
  precision: string;
  unit?: string;
  denominator?: string;
  period?: string;
}

interface MedicineFields {
  proposition?: string;
  form?: string;
  market?: string | string[];
  hedged?: boolean | "";
}

interface Behaviour {
  kind: string;
  spans: Span[];
}

interface FrozenSet {
  id: string;
  claims: Claim[];
  behaviours: Behaviour[];
}

interface Fault {
  claim: string | null;
  fault: string;
  spans: Span[];
}

/** A claim or an aspect of the answer, with what the stage may know of earlier work on it. */
interface Item {
  id: string;
  kind: string;
  match: { outcome: string; facts: string[]; citations: SeatPart[] } | null;
  verdict: SeatPart;
  as_gap: Record<string, string | null> | null;
  positions: SeatPart[];
  disputed: string[];
  referrals: SeatPart[];
  earlier_result: SeatPart;
  /** Added by the page. */
  claim?: Claim;
}

/** A part of a reply whose fields are not checked here. */
type SeatPart = any;

interface Work {
  profile: string;
  entities: string[];
  scope: string;
  declared_market: string[];
  answer: Answer;
  claim_set: FrozenSet | null;
  candidates: FrozenSet[];
  suggestions: { id: string; wording: string; spans: Span[] }[];
  faults: Fault[];
  items: Item[];
  pack: number | null;
  qualification: string;
  appeals: SeatPart[];
  correction: { claim: string; change: string; wording: string; labels: string[] }[];
}

interface Seat {
  audit: string;
  id: string;
  stage: string;
  state: string;
  work: Work;
  draft: { revision: number; content: DraftContent; kept: DraftContent[] };
  left_out: string[];
}

interface Assistance {
  has_word_lists: boolean;
  layout: Layout;
  sentences: Span[];
  clauses: Span[];
  markers: Marker[];
  candidates: Candidate[];
  suggestions: { id: string; spans: Span[]; in_scope: boolean }[];
  claims: { id: string; facts: SeatPart[]; same_as: SeatPart[]; earlier_match: SeatPart }[];
  deferred: string[];
  reasons: string[];
}

interface Candidate {
  id: string;
  wording: string;
  spans: Span[];
  in_scope: boolean;
  borrowed: Span[];
  fields: Partial<Claim>;
  origin: string;
  rewritten_by: string[];
}

interface ExtractionWarning {
  rule: string;
  kind: string;
  message: string;
  claim?: string;
  span: Span | null;
}

interface Cue {
  claim?: string;
  kind: string;
  words: string;
}

/** Names and meanings, by code. */
type Vocabulary = Record<string, { name: string; meaning: string }>;

interface ClaimField {
  name: string;
  meaning: string;
  default: unknown;
  max_length: number | null;
  choices: Vocabulary;
}

interface SeatGuide {
  guidelines: {
    audience: string;
    number: number;
    compared_with: number;
    lines: { text: string; change: "" | "added" | "removed" }[];
  } | null;
  questions: { has_reply: boolean; words: { about: string; text: string; reply: string | null } }[];
  may_ask: boolean;
  aside_until: string | null;
  is_first: boolean;
}

interface Terms {
  examples: Record<"code" | "group" | "name" | "answer" | "evidence" | "why", string>[];
  task: string;
  screen: string;
  behaviours: Vocabulary;
  faults: Vocabulary;
  precisions: Vocabulary;
  appeal_parties: Vocabulary;
  appeal_types: Vocabulary;
  omissions: Vocabulary;
  outcomes: Vocabulary;
  qualifications: Vocabulary;
  relations: Vocabulary;
  responsiveness: Vocabulary;
  source_types: Vocabulary;
  statuses: Vocabulary;
  assessments: Record<string, Vocabulary>;
  dimensions: Record<string, { name: string; codes: Vocabulary }>;
  unremarkable: Record<string, string>;
  skippable: { dimensions: string[]; with: string[] };
  explained_codes: string[];
  tones: Record<string, string>;
  freshness: Record<string, string>;
  may_send_back: boolean;
  faults_of_the_set: string[];
  claim_fields: Record<string, ClaimField>;
  medicine: {
    propositions: Vocabulary;
    forms: Record<string, Vocabulary>;
    fields: Record<
      string,
      { id: string; type: string; name: string; explanation: string; values: string[] }
    >;
  };
}

/** The JSON in the seat's page. */
interface Given {
  seat: Seat;
  assistance: Assistance;
  terms: Terms;
  guide: SeatGuide;
  links: Record<string, string>;
  page: { address: string; name: string; scripts: string };
}
