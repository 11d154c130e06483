"""Whom each route is for. `name:METHOD` stands before the plain name, for that method."""

from adjudication.blinding.access import is_looking
from adjudication.blinding.comparing import may_compare

WORKERS = "extractor mapper adjudicator senior appeal_reviewer"
PACK_READERS = "owner curator auditor mapper adjudicator senior appeal_reviewer"

# Beside the roles, a person may be: anybody, an account, a member other than a client, the
# installation's operator, looking (an owner or auditor who has chosen to look), comparing (free to
# see results that differ), the maker of the object named, or the owner of an audit elsewhere.
AUDIENCES = {
    "anybody": """
        health api_docs api_schema demo invitation verify api:verify api:sign_up api:judge
    """,
    "account": """
        deletions api:deletions api:agenda
        home check_citations measure_agreement public_key signing_keys:GET
        api:audits:GET api:accept_invitation api:citation_reports api:measure_agreement
        api:signing_keys:GET api:source_health:GET
    """,
    "operator": """
        erasures erasure api:erasures
        source_health outside_settings try_model new_custom_source custom_source
        remove_custom_source signing_keys lost_authenticators
        api:outside_settings api:source_health api:model_trial api:custom_sources
        api:custom_source api:signing_keys
        local_models turn_off_local_models api:local_models
    """,
    "member client": "audit inbox api:notices api:read_notices",
    "member": """
        what_settles api:audit:GET api:overview api:seats api:what_settles api:authorities:GET
    """,
    "maker": """
        deletion deletion_receipt api:deletion api:deletion_receipt
        seat review_answers_import review_pack_import citation_report feedback_result
        calibration_feedback
        api:job api:citation_report api:citation_report_verdicts api:feedback_result api:dissent
        api:calibration_feedback
        api:seat api:seat_draft api:seat_checks api:seat_claims api:seat_choice api:seat_matches
        api:seat_decisions api:seat_amendments api:seat_resolution api:seat_admission
        api:seat_ruling api:seat_send-back api:seat_skip api:seat_recusal api:seat_recognition
        api:seat_assistance api:seat_warnings api:seat_facts api:seat_snapshot api:seat_attachment
        api:seat_guide api:seat_questions
        api:seat_fields api:seat_split api:seat_ranked_facts
        api:seat_cues api:seat_citations api:seat_citation_verdict api:seat_citation_text
    """,
    "owner": """
        delete_audit api:delete_audit
        progress next_audit add_colleague api:progress api:next_audit api:colleagues
        audit_settings review_policy prompt_families delete_prompt_family closing people person
        revoke_invitation attention blockage authorities audit_assistant opening
        answer:POST edit_guidelines api:guidelines api:add_reply
        api:audit api:policies api:prompt_families api:prompt_family api:audit_close
        api:audit_reopen api:members api:member api:member_declarations api:member_reassign
        api:member_reset_link api:member_deactivate api:member_reactivate api:member_make_owner
        api:member_clear_conflict api:invitations api:invitation api:attention
        api:attention_answers api:attention_waive api:attention_forgo api:attention_exclude
        api:exclusion api:authorities api:audit_assistant api:opening
    """,
    "owner auditor": """
        look stop_looking openings api:look api:openings api:policies:GET api:prompt_families:GET
    """,
    "owner curator": """
        correct_answer correct_answers answer_languages answer_imports withdraw_import
        api:answer_corrections api:answer_imports api:import_withdrawal
        paste_answer import_answers import_pack add_fact evidence_advice draft_fact edit_fact
        withdraw_fact add_evidence look_up_evidence edit_evidence remove_evidence pack_gaps
        pack_gap link_gap source_policy lock_pack answer_citations answer_citation
        api:import_answers api:import_pack api:draft_facts api:draft_fact api:add_evidence
        api:draft_evidence api:attach_snapshot api:link_gap api:source_policy api:pack_gaps
        fill_gap gap_sheet export_draft api:gap_groups api:fill_gap api:link_gap_group
        api:gap_sheet api:export_draft
        api:evidence_proposals api:lock_pack api:citation_lookup api:citation_text
        documents document document_details document_edition remove_document facts_to_quote_for
        api:documents api:document api:fact_from_passage api:evidence_from_passage
        api:document_edition
        evidence_requests evidence_request read_grounds evidence_attachment
        api:evidence_requests api:read_grounds api:end_evidence_wait api:evidence_attachment
    """,
    "owner curator auditor": """
        answers answer answer_citations:GET answer_citation:GET
        api:answers api:answer api:citations
    """,
    PACK_READERS: """
        open_pack pack pack_versions pack_version pack_fact pack_snapshot
        api:open_pack api:pack_versions api:pack_version api:pack_version_facts
        api:pack_version_changes api:pack_fact api:pack_snapshot
        documents:GET document:GET document_file document_image
        api:documents:GET api:search_documents api:document:GET api:document_file
        api:document_page api:document_image
        export_pack api:export_pack
    """,
    f"owner {WORKERS}": "work take_next open_next api:next",
    f"owner curator {WORKERS}": "declaration api:declarations",
    f"owner curator {WORKERS} elsewhere": "new_audit api:audits",
    f"owner curator auditor {WORKERS}": """
        own_guidelines guidelines guidelines_versions code_examples worker_questions
        api:guidelines:GET api:guidelines_versions api:read_guidelines api:code_examples
        api:worker_questions worker_question:GET api:worker_question
    """,
    "adjudicator senior": "feedback api:feedback",
    "senior": "owner_conflict api:owner_conflict",
    "adjudicator": "take_calibration_case api:take_calibration_case",
    "owner adjudicator senior": """
        calibration api:calibration api:calibration_attempts api:gold_cases
    """,
    "owner senior": """
        worker_question open_question api:open_question api:reply_to_question
        open_gold_case gold_case api:open_gold_case api:gold_case api:gold_approvals
    """,
    "looking": """
        releases:GET api:releases:GET
        captures api:captures
        ledger ledger_item ledger_answers ledger_answer ledger_events ledger_disclosures
        results results_agreement results_reviewers results_quality refresh_results attest retract
        findings finding:GET sources:GET questions
        api:findings api:finding:GET api:finding_claims api:sources api:questions api:own_sites:GET
        results_waves results_crossing api:results_waves api:results_crossing
        manifests manifest manifest_file manifest_report ledger_check
        client_report:GET api:client_report:GET
        api:ledger api:ledger_item api:ledger_answers api:ledger_answer api:ledger_events
        api:ledger_disclosures api:ledger_staffing api:citation_gate
        api:results api:results_agreement api:results_reviewers api:results_quality
        api:refresh_results api:attestations api:retraction
        api:manifests api:manifest api:manifest_file api:manifest_report api:ledger_checks
    """,
    "looking_owner": """
        releases withdraw_release api:releases api:withdraw_release
        client_report api:client_report
        publish_manifest api:manifest_publication ungated_results api:ungated_results
    """,
    "looking_owner looking_senior": """
        finding sources merge_findings separate_finding
        api:finding api:merge_findings api:separate_finding api:split_finding api:own_sites
    """,
    "comparing": """
        inconsistencies inconsistency open_inconsistency
        api:inconsistencies api:inconsistency api:open_inconsistency
    """,
    "comparing_senior comparing_owner": "inconsistency:POST api:comparisons",
    "appellant": """
        opened_results opened_answer file_appeal withdraw_appeal
        api:opened_results api:opened_answer api:appeals:POST api:withdraw_appeal
    """,
    "looking appellant": "appeals appeal api:appeals api:appeal",
    "looking appellant client": "appeal_attachment api:appeal_attachment",
    "looking client": """
        released released_report released_sources released_questions released_finding
        released_error:GET api:released api:released_report api:released_findings
        api:released_finding api:released_claims api:released_error
    """,
    "client": """
        released_error client_appeals withdraw_client_appeal
        api:client_appeals api:withdraw_client_appeal
    """,
}

BY_ROUTE = {name: set(who.split()) for who, names in AUDIENCES.items() for name in names.split()}


def audience_of(route, method):
    found = BY_ROUTE.get(f"{route.name}:{method}") or BY_ROUTE.get(route.name)
    assert found, f"Say in tests/access/audiences.py whom {method} {route.name} is for."
    return found


def traits_of(member):
    traits = {"anybody", "account", *member.roles}
    if "client" not in traits:
        traits.add("member")
    for trait, holds in (("looking", is_looking), ("comparing", may_compare)):
        if holds(member):
            traits |= {trait, *(f"{trait}_{role}" for role in member.roles)}
    return traits


def is_refusal(response):
    is_sent_away = response.status_code == 302 and any(
        step in response["Location"] for step in ("/accounts/login/", "/look/", "/open-pack/")
    )
    return is_sent_away or response.status_code in (401, 403, 404)
