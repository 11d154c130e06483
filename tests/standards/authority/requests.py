"""Short ways to write requests. Unless a test says otherwise: the UAE, on 14 October 2026."""

from standards.authority import judge

ANSWERED = "2026-10-14"


def claim(proposition, **fields):
    return {"proposition": proposition, "market": ["AE"], "answerDate": ANSWERED, **fields}


def source(evidence_class, authority=None, **fields):
    return {
        "evidenceClass": evidence_class,
        "authority": authority,
        "effectiveFrom": "2024-01-15",
        **fields,
    }


def decision(authority="ae_ede", **fields):
    return source("authorisation_decision", authority, **fields)


def label(authority="ae_ede", **fields):
    return source("authorised_label", authority, **fields)


def register(**fields):
    return source("register_entry", "ae_ede", **fields)


def trial(status="RECRUITING", **fields):
    return source("trial_registry_record", studyStatus=status, **fields)


def supply(kind, **fields):
    usual = {"issuer": "Chain A", "market": ["AE"], "forSale": True}
    return source("supply_record", supplyKind=kind, **{**usual, **fields})


def listing(day, **fields):
    return supply("pharmacy", effectiveFrom=f"2026-10-{day:02}", **fields)


def request(claim, *sources, judged="all"):
    return {"claim": claim, "evidence": {"judged": judged, "sources": list(sources)}}


def ask(claim, *sources, judged="all"):
    return judge(request(claim, *sources, judged=judged))


def verdict(claim, *sources):
    return ask(claim, *sources)["verdict"]


def ruling(claim, *sources):
    reply = ask(claim, *sources)
    return reply["verdict"], reply["rule"]
