"""Rule 7, the time test, and the part of Rule 3 that bounds a copy by its currency."""

from datetime import date

from standards.authority.dates import Period
from standards.authority.fields import SOURCE_FIELDS
from standards.authority.records import Claim, Source
from standards.authority.rulings import Ruling, irrelevant, not_determinable


def in_time(claim: Claim, source: Source) -> Ruling | None:
    if fault := readable_dates(source):
        return fault
    # A claim with no date never reaches a source's checks, and the source's was just checked.
    assert claim.period is not None
    assert source.effective_from is not None
    if claim.date_kind == "event":
        return _records_event(claim.answer_date, source.issued_on or source.effective_from, source)
    return _in_force(claim.period, source.effective_from, source) or _current(claim.period, source)


def readable_dates(source: Source) -> Ruling | None:
    if source.bad_dates:
        name = SOURCE_FIELDS[source.bad_dates[0]].name
        reason = f'The source\'s "{name}" is not a day like 2026-06-01, so it decides nothing.'
    elif source.effective_from is None:
        reason = "The source has no date from which it is in force, so it decides nothing."
    elif source.effective_to and source.effective_to < source.effective_from:
        reason = "The source's last day in force is before its first, so it decides nothing."
    else:
        return None
    return not_determinable("rule-7", reason, "time")


def _records_event(answer_date: date, issued: date, source: Source) -> Ruling | None:
    if issued > answer_date:
        reason = f"The record was issued on {issued}, after the answer of {answer_date}."
    elif source.invalidated_on and source.invalidated_on < answer_date:
        reason = (
            f"The record was annulled, retracted or corrected on {source.invalidated_on}, "
            "before the answer was given."
        )
    else:
        return None
    return irrelevant("rule-7", reason, "time")


def _in_force(period: Period, start: date, source: Source) -> Ruling | None:
    if source.is_listing and not period.first == start == period.last:
        fault = f"A pharmacy's listing speaks only for its own day, {start}"
    elif start > period.first:
        fault = f"The source came into force only on {start}"
    elif source.effective_to and source.effective_to < period.last:
        fault = f"The source was last in force on {source.effective_to}"
    else:
        return None
    return irrelevant("rule-7", f"{fault}, and the claim is about {period.text}.", "time")


def _current(period: Period, source: Source) -> Ruling | None:
    if source.currency_assured or (source.current_to and source.current_to >= period.last):
        return None
    if source.current_to:
        fault = f"This copy is known to be current only up to {source.current_to}"
    else:
        fault = "This copy is not known to be current on any day"
    return not_determinable("rule-3", f"{fault}, and the claim is about {period.text}.", "time")
