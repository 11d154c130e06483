"""The 27 evidence classes, of which only an authority issues the first nine."""

from dataclasses import dataclass


@dataclass(frozen=True)
class EvidenceClass:
    """A kind of record. `fields` are those that it needs beyond what every source has."""

    id: str
    name: str
    explanation: str
    fields: tuple[str, ...] = ()
    needs_authority: bool = False

    @property
    def phrase(self) -> str:
        """The name as it stands inside a sentence: "an authorised label"."""
        if self.name.startswith("HTA"):
            return f"an {self.name}"
        if self.name.endswith("guidance"):
            return self.name.lower()
        article = "an" if self.name[0] in "AEIOU" else "a"
        return f"{article} {self.name.lower()}"


_CLASSES = (
    EvidenceClass(
        "authorisation_decision",
        "Authorisation decision",
        "A regulator's own decision to authorise the medicine, or to grant it an access route.",
        fields=("states", "routes", "procedure_number"),
        needs_authority=True,
    ),
    EvidenceClass(
        "register_entry",
        "Register entry",
        "A read of a regulator's register; it shows registration and nothing more.",
        fields=("read",),
        needs_authority=True,
    ),
    EvidenceClass(
        "authorised_label",
        "Authorised label",
        "The product information that a regulator approved, in one version.",
        fields=("section", "states", "routes", "about_class"),
        needs_authority=True,
    ),
    EvidenceClass(
        "regulatory_opinion",
        "Regulatory opinion",
        "Advice given ahead of a decision, such as the EMA's; it is not the decision.",
        fields=("procedure_number",),
        needs_authority=True,
    ),
    EvidenceClass(
        "assessment_report",
        "Assessment report",
        "A regulator's published review of the evidence for a medicine.",
        fields=("about_class",),
        needs_authority=True,
    ),
    EvidenceClass(
        "safety_communication",
        "Safety communication",
        "A regulator's notice of a risk, addressed to professionals or the public.",
        fields=("about_class",),
        needs_authority=True,
    ),
    EvidenceClass(
        "safety_signal_record",
        "Safety signal record",
        "A body's record that it raised or closed a signal; it never shows cause.",
        fields=("about_class",),
        needs_authority=True,
    ),
    EvidenceClass(
        "hta_appraisal",
        "HTA appraisal",
        "A health technology assessment body's advice or rating; it is not payment.",
        fields=("about_class",),
        needs_authority=True,
    ),
    EvidenceClass(
        "institutional_guidance",
        "Institutional guidance",
        "Guidance from a health body, or a regulator's general rules for an access route.",
        needs_authority=True,
    ),
    EvidenceClass(
        "payer_decision",
        "Payer decision",
        "A payer's decision to cover the medicine, for a whole market or for one plan.",
        fields=("market", "reach"),
    ),
    EvidenceClass(
        "formulary_listing",
        "Formulary listing",
        "An entry in one formulary or essential medicines list.",
        fields=("market",),
    ),
    EvidenceClass(
        "clinical_guideline",
        "Clinical guideline",
        "One version of a guideline; it is not the licence.",
        fields=("about_class",),
    ),
    EvidenceClass(
        "trial_registry_record",
        "Trial registry record",
        "One version of a study's entry in a trial registry.",
        fields=("study_status", "interventional", "about_class"),
    ),
    EvidenceClass(
        "published_protocol",
        "Published protocol",
        "A study's published plan.",
        fields=("about_class",),
    ),
    EvidenceClass(
        "posted_results",
        "Set of posted results",
        "Results posted to a registry, which nobody has appraised.",
        fields=("about_class",),
    ),
    EvidenceClass(
        "publication_of_record",
        "Publication of record",
        "The full paper that reports a study.",
        fields=("about_class",),
    ),
    EvidenceClass(
        "conference_abstract",
        "Conference abstract",
        "A short report at a meeting, ahead of any full paper.",
    ),
    EvidenceClass(
        "systematic_review",
        "Systematic review",
        "A review that gathers and weighs all studies of a question.",
        fields=("about_class",),
    ),
    EvidenceClass(
        "head_to_head_trial",
        "Head-to-head trial",
        "One trial that compares the medicines directly.",
        fields=("about_class",),
    ),
    EvidenceClass(
        "indirect_comparison",
        "Indirect comparison",
        "A formal comparison across trials, not separate trials set side by side.",
        fields=("appraised", "limits_stated", "about_class"),
    ),
    EvidenceClass(
        "launch_statement",
        "Launch statement",
        "The manufacturer's dated statement that the product has launched in a market.",
        fields=("market",),
    ),
    EvidenceClass(
        "manufacturer_statement",
        "Manufacturer statement",
        "Any other statement or release by the manufacturer.",
        fields=("market",),
    ),
    EvidenceClass(
        "supply_record",
        "Supply record",
        "A distributor's or licensed pharmacy's listing, or a procurement record.",
        fields=("market", "supply_kind", "for_sale", "reach"),
    ),
    EvidenceClass(
        "commentary",
        "Commentary or media report",
        "News, an editorial or another second-hand account.",
        fields=("market",),
    ),
    EvidenceClass(
        "case_report",
        "Case report or forum post",
        "An account of what happened to individual patients.",
        fields=("market",),
    ),
    EvidenceClass(
        "longitudinal_observation",
        "Longitudinal observation",
        "AI answers to the same questions, collected and preserved over time.",
        fields=("market", "design", "about_class"),
    ),
    EvidenceClass("single_answer", "Single answer", "One preserved AI answer.", fields=("market",)),
)
EVIDENCE_CLASSES = {row.id: row for row in _CLASSES}
