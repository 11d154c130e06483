"""Sources as a pack stores them."""

from datetime import date

import pytest

from standards.authority import (
    EVIDENCE_CLASSES,
    SOURCE_FIELDS,
    RequestError,
    fields_for,
    pair_by_procedure,
    to_wire,
    validate_claim,
    validate_source,
)


def test_the_wire_form_leaves_out_blanks_and_the_procedure_number_but_keeps_false():
    stored = {
        "evidence_class": "supply_record",
        "effective_from": date(2026, 10, 14),
        "for_sale": False,
        "issuer": "",
        "market": [],
        "reach": None,
        "procedure_number": "EMEA/H/C/000001",
    }
    wire = {"evidenceClass": "supply_record", "effectiveFrom": "2026-10-14", "forSale": False}
    assert to_wire(stored) == wire
    assert to_wire(wire) == wire


@pytest.mark.parametrize("key", ["supply_kind", "supplyKind", "colour"])
def test_a_faulty_source_is_refused_under_the_key_given(key):
    with pytest.raises(RequestError) as caught:
        validate_source({"evidence_class": "supply_record", key: "shop"})
    assert caught.value.field == key


def test_a_faulty_claim_is_refused_under_the_key_given():
    stored = {"proposition": "P1", "answer_date": date(2026, 10, 14), "form": ""}
    validate_claim(stored)
    with pytest.raises(RequestError) as caught:
        validate_claim({**stored, "stated_date": "last year"})
    assert caught.value.field == "stated_date"


def test_each_field_is_offered_for_the_classes_that_need_it():
    offered = {name for kind in EVIDENCE_CLASSES for name in fields_for(kind)}
    assert offered == set(SOURCE_FIELDS) - {"evidence_class"}
    assert "supply_kind" in fields_for("supply_record")
    assert not {"supply_kind", "market"} & set(fields_for("authorised_label"))


def test_there_are_27_classes_of_which_nine_need_an_authority():
    assert len(EVIDENCE_CLASSES) == 27
    assert sum(kind.needs_authority for kind in EVIDENCE_CLASSES.values()) == 9


def test_a_decision_is_paired_with_its_opinion_by_number_and_never_by_date():
    opinion = {"evidence_class": "regulatory_opinion", "authority": "eu_ema"}
    granted = {"evidence_class": "authorisation_decision", "authority": "eu_ec"}
    same_day = {"effective_from": "2026-01-08"}
    sources = [
        {**opinion, **same_day, "procedure_number": "EMEA/H/C/000001/R/0002"},
        {**opinion, "procedure_number": "emea/h/c/000001/0000 "},
        {**granted, **same_day, "procedure_number": "EMEA/H/C/000001/0000"},
        {**opinion, **same_day},
        {**granted, **same_day},
    ]
    assert pair_by_procedure(sources) == [(2, 1)]
