from django.urls import URLPattern, URLResolver, include, path

from adjudication.views.pack import evidence, exports, facts, gaps, policy, versions

SOURCE = "evidence/<uuid:draft_evidence_id>"

in_draft_fact = [
    path("", facts.draft_fact, name="draft_fact"),
    path("edit/", facts.edit_fact, name="edit_fact"),
    path("withdraw/", facts.withdraw_fact, name="withdraw_fact"),
    path("evidence/new/", evidence.edit_evidence, name="add_evidence"),
    path("evidence/look-up/", evidence.look_up, name="look_up_evidence"),
    path(f"{SOURCE}/", evidence.edit_evidence, name="edit_evidence"),
    path(f"{SOURCE}/remove/", evidence.remove_evidence, name="remove_evidence"),
]

urlpatterns: list[URLPattern | URLResolver] = [
    path("", facts.home, name="pack"),
    path("draft/new/", facts.edit_fact, name="add_fact"),
    path("draft/advice/", evidence.advise, name="evidence_advice"),
    path("draft/<uuid:draft_fact_id>/", include(in_draft_fact)),
    path("gaps/", gaps.gaps, name="pack_gaps"),
    path("gaps/<uuid:item_id>/", gaps.gap, name="pack_gap"),
    path("gaps/<uuid:item_id>/facts/<uuid:draft_fact_id>/", gaps.link, name="link_gap"),
    path("gaps/<uuid:item_id>/facts/", gaps.fill, name="fill_gap"),
    path("gaps/sheet/", exports.gap_sheet, name="gap_sheet"),
    path("draft/export/", exports.working_copy, name="export_draft"),
    path("versions/<int:number>/export/", exports.version, name="export_pack"),
    path("policy/", policy.source_policy, name="source_policy"),
    path("lock/", versions.lock, name="lock_pack"),
    path("versions/", versions.versions, name="pack_versions"),
    path("versions/<int:number>/", versions.version, name="pack_version"),
    path("facts/<uuid:fact_id>/", versions.locked_fact, name="pack_fact"),
    path("snapshots/<uuid:evidence_id>/", versions.snapshot, name="pack_snapshot"),
]
