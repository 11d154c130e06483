"""The stages of a round, and every way from one to another."""

from adjudication.models import Stage
from ledger.models import Role

START = ""

TRANSITIONS: dict[tuple[str, str], str] = {
    (START, Stage.EXTRACTION): "imported, or a claim sent back",
    (START, Stage.MATCHING): "pack corrected, or a match set aside",
    (START, Stage.DECISION): "decision set aside, or a spot check",
    (START, Stage.ADMISSION): "appeal filed",
    (START, Stage.WAITING): "appeal admitted",
    (Stage.EXTRACTION, Stage.CHOICE): "extracted twice",
    (Stage.EXTRACTION, Stage.MATCHING): "frozen",
    (Stage.EXTRACTION, Stage.DECISION): "frozen, no claims",
    (Stage.EXTRACTION, Stage.APPEAL_REVIEW): "frozen on appeal, no claims",
    (Stage.CHOICE, Stage.MATCHING): "set chosen",
    (Stage.CHOICE, Stage.DECISION): "set chosen, no claims",
    (Stage.MATCHING, Stage.DECISION): "matched",
    (Stage.MATCHING, Stage.APPEAL_REVIEW): "matched on appeal",
    (Stage.DECISION, Stage.EXPERT): "expertise missing",
    (Stage.DECISION, Stage.RECONCILIATION): "dispute",
    (Stage.DECISION, Stage.RESOLUTION): "dispute, no reconciliation",
    (Stage.DECISION, Stage.CLOSED): "agreed, or reviewed once",
    (Stage.EXPERT, Stage.RECONCILIATION): "dispute",
    (Stage.EXPERT, Stage.RESOLUTION): "back to a senior",
    (Stage.EXPERT, Stage.CLOSED): "agreed, or U-7",
    (Stage.RECONCILIATION, Stage.RESOLUTION): "still disputed",
    (Stage.RECONCILIATION, Stage.CLOSED): "reconciled, or U-6 in a pair",
    (Stage.RESOLUTION, Stage.EXPERT): "expert called",
    (Stage.RESOLUTION, Stage.CLOSED): "decided, or U-6",
    (Stage.ADMISSION, Stage.CLOSED): "admitted or refused",
    (Stage.WAITING, Stage.EXTRACTION): "claims to correct",
    (Stage.WAITING, Stage.APPEAL_REVIEW): "result stands ready",
    (Stage.APPEAL_REVIEW, Stage.APPEAL_RULING): "decided blind",
    (Stage.APPEAL_RULING, Stage.APPEAL_REVIEW): "reviewer left",
    (Stage.APPEAL_RULING, Stage.CLOSED): "ruled",
}

# Who may take a seat at each stage, in the order in which the queue offers them.
ROLES: dict[str, tuple[str, ...]] = {
    Stage.EXTRACTION: (Role.EXTRACTOR,),
    Stage.CHOICE: (Role.SENIOR,),
    Stage.MATCHING: (Role.MAPPER,),
    Stage.DECISION: (Role.ADJUDICATOR,),
    Stage.EXPERT: (Role.ADJUDICATOR,),
    Stage.RECONCILIATION: (Role.ADJUDICATOR,),
    Stage.RESOLUTION: (Role.SENIOR,),
    Stage.ADMISSION: (Role.SENIOR, Role.OWNER),
    Stage.APPEAL_REVIEW: (Role.APPEAL_REVIEWER,),
    Stage.APPEAL_RULING: (Role.APPEAL_REVIEWER,),
}

# These seats are made for the people of the stage before, and never pass through the queue.
RESERVED = (Stage.RECONCILIATION, Stage.APPEAL_RULING)
QUEUED = tuple(stage for stage in ROLES if stage not in RESERVED)
# Whoever has held one of these has given or seen a decision on the answer.
JUDGING = (
    Stage.DECISION,
    Stage.EXPERT,
    Stage.RECONCILIATION,
    Stage.RESOLUTION,
    Stage.ADMISSION,
    Stage.APPEAL_REVIEW,
    Stage.APPEAL_RULING,
)
WITHOUT_PACK = (Stage.EXTRACTION, Stage.CHOICE, Stage.ADMISSION)


def allowed(source: str, target: str) -> bool:
    """A round also closes from any stage when nothing is left in it."""
    return (source, target) in TRANSITIONS or target == Stage.CLOSED


def diagram() -> str:
    """The table as a Mermaid state diagram, for the manual."""
    arrows = (
        f"    {source or '[*]'} --> {target}: {cause}"
        for (source, target), cause in TRANSITIONS.items()
    )
    return "\n".join(["stateDiagram-v2", *arrows])
