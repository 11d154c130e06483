"""Read a request in the wire format into a claim and its sources."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import date

from standards.authority.authorities import Authority
from standards.authority.dates import Period, read_day, read_period
from standards.authority.errors import RequestError
from standards.authority.fields import CLAIM_FIELDS, SOURCE_FIELDS
from standards.authority.places import fix_market
from standards.authority.propositions import FORMS
from standards.authority.records import Claim, Source
from standards.authority.shapes import read_fields, read_list, read_object

_MARKET_STEPS = {"answer": "market", "question": "question_market", "declared": "declared_market"}
_SOURCE_COUNTS = {"single": 1, "bracket": 2, "all": None}
_SOURCE_DATES = [field.id for field in SOURCE_FIELDS.values() if field.type == "date"]


@dataclass(frozen=True)
class Request:
    claim: Claim
    judged: str
    sources: list[Source]


def read_request(value: object, authorities: Mapping[str, Authority]) -> Request:
    request = read_object(value, ("claim", "evidence"), "")
    claim = read_claim(request.get("claim"))
    evidence = read_object(request.get("evidence"), ("judged", "sources"), "evidence")
    judged = evidence.get("judged")
    if not isinstance(judged, str) or judged not in _SOURCE_COUNTS:
        raise RequestError("evidence.judged", f"Must be one of: {', '.join(_SOURCE_COUNTS)}.")
    items = read_list(evidence.get("sources"), "evidence.sources")
    count = _SOURCE_COUNTS[judged]
    if count is not None and len(items) != count:
        message = f'"{judged}" takes exactly {count}, not {len(items)}; "all" takes any number.'
        raise RequestError("evidence.sources", message)
    sources = [
        read_source(item, authorities, f"evidence.sources[{index}]")
        for index, item in enumerate(items)
    ]
    return Request(claim, judged, sources)


def read_claim(value: object) -> Claim:
    values = read_fields(value, CLAIM_FIELDS, "claim")
    answer_date = read_day(values.pop("answer_date"))
    if answer_date is None:
        message = "Must be an ISO 8601 date or date-time, such as 2026-10-14."
        raise RequestError("claim.answerDate", message)
    market = fix_market({step: values.pop(name, ()) for step, name in _MARKET_STEPS.items()})
    is_event = values.get("date_kind") == "event"
    period = _claim_period(values.pop("stated_date", ""), answer_date, is_event)
    form = _form(values["proposition"], values.pop("form", ""))
    return Claim(market=market, answer_date=answer_date, period=period, form=form, **values)


def read_source(value: object, authorities: Mapping[str, Authority], path: str) -> Source:
    values = read_fields(value, SOURCE_FIELDS, path)
    days = {name: read_day(values[name]) for name in _SOURCE_DATES if name in values}
    bad_dates = tuple(name for name, day in days.items() if day is None)
    body = authorities.get(values.get("authority", ""))
    values.update(days)
    return Source(body=body, bad_dates=bad_dates, **values)


def _claim_period(stated: str, answer_date: date, is_event: bool) -> Period | None:
    if not stated:
        return Period.of(answer_date)
    if stated == "earlier":
        # Every event is earlier than its answer, and Rule 7 provides for undated ones.
        return Period.of(answer_date) if is_event else None
    period = read_period(stated)
    if period is None:
        message = 'Must be like 2023, 2023-10 or 2023-10-05, or be "earlier".'
        raise RequestError("claim.statedDate", message)
    if answer_date in period and not is_event:
        return Period.of(answer_date)
    return period


def _form(proposition: str, form: str) -> str:
    forms = FORMS.get(proposition)
    if forms is None:
        return ""
    if form and form not in forms:
        raise RequestError("claim.form", f"For {proposition}, must be one of: {', '.join(forms)}.")
    return form or next(iter(forms))
