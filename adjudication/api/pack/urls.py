from django.urls import path

from adjudication.api.pack import curating, facts, gaps, versions

FACT = "draft/facts/<uuid:draft_fact_id>"
SOURCE = f"{FACT}/evidence/<uuid:draft_evidence_id>"
VERSION = "versions/<int:number>"

urlpatterns = [
    path("draft/facts", facts.FactsView.as_view(), name="draft_facts"),
    path(FACT, facts.FactView.as_view(), name="draft_fact"),
    path(f"{FACT}/evidence", facts.NewEvidenceView.as_view(), name="add_evidence"),
    path(SOURCE, facts.EvidenceView.as_view(), name="draft_evidence"),
    path(f"{SOURCE}/snapshot", facts.SnapshotView.as_view(), name="attach_snapshot"),
    path(f"{FACT}/gaps/<uuid:item_id>", curating.GapLinkView.as_view(), name="link_gap"),
    path("draft/policy", curating.SourcePolicyView.as_view(), name="source_policy"),
    path("gaps", curating.GapsView.as_view(), name="pack_gaps"),
    path("gaps/groups", gaps.GroupsView.as_view(), name="gap_groups"),
    path("gaps/sheet", gaps.SheetView.as_view(), name="gap_sheet"),
    path("gaps/<uuid:item_id>/facts", gaps.FillView.as_view(), name="fill_gap"),
    path(
        "gaps/<uuid:item_id>/facts/<uuid:draft_fact_id>",
        gaps.GroupLinkView.as_view(),
        name="link_gap_group",
    ),
    path("draft/export", gaps.DraftExportView.as_view(), name="export_draft"),
    path(f"{VERSION}/export", gaps.VersionExportView.as_view(), name="export_pack"),
    path("proposals", facts.ProposalsView.as_view(), name="evidence_proposals"),
    path("lock", versions.LockView.as_view(), name="lock_pack"),
    path("versions", versions.VersionsView.as_view(), name="pack_versions"),
    path(VERSION, versions.VersionView.as_view(), name="pack_version"),
    path(f"{VERSION}/facts", versions.VersionFactsView.as_view(), name="pack_version_facts"),
    path(f"{VERSION}/changes", versions.VersionChangesView.as_view(), name="pack_version_changes"),
    path("facts/<uuid:fact_id>", versions.LockedFactView.as_view(), name="pack_fact"),
    path(
        "snapshots/<uuid:evidence_id>",
        versions.SnapshotDownloadView.as_view(),
        name="pack_snapshot",
    ),
]
