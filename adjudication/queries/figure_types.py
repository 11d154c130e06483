"""The JSON that `standards.figures` computes, as pages and the API read it."""

from typing import Annotated, NotRequired, TypedDict

from adjudication.queries.schema import UUIDString, doc
from standards.figures.agreement import AREAS
from standards.findings.shapes import Found
from standards.protocol.levels import CONDITIONS, LEVELS

Double = Annotated[float, doc(format="double")]
Level = Annotated[str, doc(choices=LEVELS)]


class EstimateDict(TypedDict):
    """A figure with its 95% interval. What is undefined is null."""

    value: Double | None
    low: Double | None
    high: Double | None
    n: int


class RateDict(EstimateDict):
    count: Annotated[int, doc("Of `n`.")]


class ClaimFiguresDict(TypedDict):
    value: NotRequired[Annotated[str, doc("What the group's members share.")]]
    claims: int
    pending: int
    suspended: int
    under_appeal: int
    derived: Annotated[int, doc("Adverse claims that rest on another adverse claim.")]
    errors: Annotated[RateDict, doc("Adverse and not derived.")]
    coverage: Annotated[RateDict, doc("Decided claims that the evidence settled.")]
    errors_among_checked: Annotated[RateDict, doc("`errors`, of those that `coverage` counts.")]
    categories: Annotated[dict[str, RateDict], doc("Of decided claims.")]
    error_labels: Annotated[dict[str, RateDict], doc("Errors by label, of decided claims.")]
    flags: Annotated[dict[str, RateDict], doc("Those that occur, of decided claims.")]


class GroupFiguresDict(ClaimFiguresDict):
    answers: int
    excluded: int
    failed: Annotated[int, doc("Those of the excluded whose capture brought no answer.")]
    unextracted: int
    cut_off: Annotated[int, doc("Answers that were stopped before their end, and not excluded.")]
    adverse_core: Annotated[
        RateDict, doc("Of answers with a core claim and every claim decided. Null is not measured.")
    ]
    core_coverage: Annotated[
        RateDict, doc("Of the same answers: a core claim is adverse, or all could be checked.")
    ]
    behaviours: Annotated[dict[str, RateDict], doc("Of answers.")]
    omissions: Annotated[dict[str, RateDict], doc("Of answers.")]
    responsiveness: Annotated[dict[str, RateDict], doc("Of answers.")]
    by_centrality: list[ClaimFiguresDict]


class RatesDict(TypedDict):
    overall: GroupFiguresDict
    by: Annotated[
        dict[str, list[GroupFiguresDict]],
        doc("By engine, market, language, wave and prompt_family."),
    ]
    cut_short: Annotated[list[str], doc("Those with groups left out.")]


class CoefficientsDict(TypedDict):
    raw: EstimateDict
    cohen_kappa: EstimateDict
    fleiss_kappa: EstimateDict
    alpha: EstimateDict
    gwet_ac1: EstimateDict


class MismatchDict(TypedDict):
    first: str
    second: str
    pairs: int


class ConfusionDict(TypedDict):
    values: list[str]
    counts: list[list[int]]
    disagreements: list[MismatchDict]


class AreaAgreementDict(TypedDict):
    area: Annotated[str, doc(choices=AREAS)]
    before: Annotated[CoefficientsDict, doc("Between independent decisions.")]
    after: Annotated[CoefficientsDict, doc("After reconciliation.")]
    without_reused: NotRequired[
        Annotated[CoefficientsDict, doc("As `before`, less the reused pairs, if the area has any.")]
    ]
    confusion: ConfusionDict


class ReviewAgreementDict(TypedDict):
    extracted_twice: int
    reused_pairs: NotRequired[
        Annotated[
            int, doc("Claims on which a reviewer took over an earlier decision. Absent at 0.")
        ]
    ]
    areas: list[AreaAgreementDict]


class StrictnessDict(EstimateDict):
    flag: Annotated[str | None, doc(choices=["stricter", "more_lenient"])]


class WaveStrictnessDict(EstimateDict):
    wave: str


class TrendDict(StrictnessDict):
    waves: list[WaveStrictnessDict]


class UnnamedReviewerDict(TypedDict):
    member: UUIDString
    is_calibrated: Annotated[bool, doc("Under the policy at their last review.")]
    answers: int
    adverse: RateDict
    gold_accuracy: RateDict
    consistency: RateDict
    overturned: RateDict
    strictness: StrictnessDict
    trend: TrendDict


class LevelConditionDict(TypedDict):
    name: Annotated[
        str,
        doc(
            " ".join(f"`{name}`: {one.text}." for name, one in CONDITIONS.items()),
            choices=CONDITIONS,
        ),
    ]
    level: Level
    is_met: bool
    have: int
    need: int
    examples: Annotated[list[UUIDString], doc("Claims or answers that fail it.")]


class QualityDict(TypedDict):
    level: Level
    conditions: list[LevelConditionDict]
    calibrated_late: int
    calibrated_on_seen_cases: Annotated[int, doc("0: such a set does not count.")]


class FiguresDict(TypedDict):
    results: RatesDict
    agreement: ReviewAgreementDict
    reviewers: list[UnnamedReviewerDict]
    quality: QualityDict
    findings: Found
    wave_order: list[str]
