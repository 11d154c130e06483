// What the server gives the workbench. `./run lint` writes replies.d.ts from the Python types.

/** In code points of the answer's text, with `end` exclusive. */
type Span = import("./replies.js").OffsetsDict;
type AnswerNode = import("./replies.js").Node;
type Layout = import("./replies.js").Layout;
type Answer = import("./replies.js").SeatAnswerDict;
type Citation = import("./replies.js").CitationDict;
type Work = import("./replies.js").WorkDict;
type HandedIn = import("./replies.js").ActedOnDict;
type Assistance = import("./replies.js").SeatAssistanceDict;
type Candidate = import("./replies.js").CandidateDict;
type SeatGuide = import("./replies.js").SeatGuideDict;
type EarlierClaim = import("./replies.js").SameClaimDict | import("./replies.js").EarlierMatchDict;

// The page adds an item's claim, and puts a claim's id in place of its index.
type Item = import("./replies.js").SeatItemDict & { claim?: import("./replies.js").ClaimDict };
type ExtractionWarning = WithClaimId<import("./replies.js").ExtractionWarningDict>;
type Cue = WithClaimId<import("./replies.js").CueDict>;
type WithClaimId<Reply> = Omit<Reply, "claim"> & { claim?: string };

type Seat = Omit<import("./replies.js").PackageDict, "draft"> & {
  draft: { revision: number; content: DraftContent; kept: DraftContent[] };
};

/** A frozen claim, or one of a draft. */
type Claim = Omit<import("./replies.js").ClaimDict, "spans" | "medicine"> & {
  spans: Span[];
  medicine: {
    proposition?: string;
    form?: string;
    market?: string | string[];
    hedged?: boolean | "";
  };
  // Only in a draft:
  confirmed?: string[];
  replaces?: string[];
  suggestion?: string;
  candidates?: string[];
  // Tells a claim from a suggestion in one list.
  source?: never;
};

/** Names and meanings, by code. */
type Vocabulary = Record<string, { name: string; meaning: string }>;

interface ClaimField {
  name: string;
  meaning: string;
  default: unknown;
  max_length: number | null;
  choices: Vocabulary;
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
