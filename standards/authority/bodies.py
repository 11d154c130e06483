"""The regulators, HTA bodies and pharmacovigilance bodies that the engine knows."""

from collections.abc import Iterable, Mapping

from standards.authority.authorities import Authority

_DECIDER = ("authorisation_decision", "register_entry", "authorised_label")
_SIGNALS = ("safety_signal_record",)
_ASSESSOR = ("regulatory_opinion", "assessment_report", "safety_communication", *_SIGNALS)
_GUIDANCE = ("institutional_guidance",)
_REGULATOR = _DECIDER + _ASSESSOR + _GUIDANCE
_HTA = ("hta_appraisal",)

_BODIES = (
    Authority("ae_ede", "Emirates Drug Establishment (EDE)", ("AE",), _REGULATOR),
    Authority(
        "ar_anmat",
        "National Administration of Drugs, Food and Medical Devices (ANMAT)",
        ("AR",),
        _REGULATOR,
    ),
    Authority("au_tga", "Therapeutic Goods Administration (TGA)", ("AU",), _REGULATOR),
    Authority("bh_nhra", "National Health Regulatory Authority (NHRA)", ("BH",), _REGULATOR),
    Authority("br_anvisa", "Brazilian Health Regulatory Agency (Anvisa)", ("BR",), _REGULATOR),
    Authority("ca_hc", "Health Canada", ("CA",), _REGULATOR),
    Authority(
        "ch_swissmedic", "Swiss Agency for Therapeutic Products (Swissmedic)", ("CH",), _REGULATOR
    ),
    Authority("cn_nmpa", "National Medical Products Administration (NMPA)", ("CN",), _REGULATOR),
    Authority(
        "de_bfarm", "Federal Institute for Drugs and Medical Devices (BfArM)", ("DE",), _REGULATOR
    ),
    Authority("de_pei", "Paul-Ehrlich-Institut (PEI)", ("DE",), _REGULATOR),
    Authority("dk_dkma", "Danish Medicines Agency (DKMA)", ("DK",), _REGULATOR),
    Authority("eg_eda", "Egyptian Drug Authority (EDA)", ("EG",), _REGULATOR),
    Authority(
        "es_aemps", "Spanish Agency of Medicines and Medical Devices (AEMPS)", ("ES",), _REGULATOR
    ),
    Authority(
        "fr_ansm",
        "French National Agency for Medicines and Health Products Safety (ANSM)",
        ("FR",),
        _REGULATOR,
    ),
    Authority(
        "gb_mhra", "Medicines and Healthcare products Regulatory Agency (MHRA)", ("GB",), _REGULATOR
    ),
    Authority("ie_hpra", "Health Products Regulatory Authority (HPRA)", ("IE",), _REGULATOR),
    Authority(
        "in_cdsco", "Central Drugs Standard Control Organisation (CDSCO)", ("IN",), _REGULATOR
    ),
    Authority("it_aifa", "Italian Medicines Agency (AIFA)", ("IT",), _REGULATOR),
    Authority("jp_mhlw", "Ministry of Health, Labour and Welfare (MHLW)", ("JP",), _REGULATOR),
    Authority("kr_mfds", "Ministry of Food and Drug Safety (MFDS)", ("KR",), _REGULATOR),
    Authority(
        "mx_cofepris",
        "Federal Commission for Protection against Sanitary Risks (COFEPRIS)",
        ("MX",),
        _REGULATOR,
    ),
    Authority(
        "ng_nafdac",
        "National Agency for Food and Drug Administration and Control (NAFDAC)",
        ("NG",),
        _REGULATOR,
    ),
    Authority("nl_meb", "Medicines Evaluation Board (MEB)", ("NL",), _REGULATOR),
    Authority(
        "nz_medsafe",
        "New Zealand Medicines and Medical Devices Safety Authority (Medsafe)",
        ("NZ",),
        _REGULATOR,
    ),
    Authority("sa_sfda", "Saudi Food and Drug Authority (SFDA)", ("SA",), _REGULATOR),
    Authority("se_mpa", "Swedish Medical Products Agency (MPA)", ("SE",), _REGULATOR),
    Authority("sg_hsa", "Health Sciences Authority (HSA)", ("SG",), _REGULATOR),
    Authority(
        "tr_titck", "Turkish Medicines and Medical Devices Agency (TITCK)", ("TR",), _REGULATOR
    ),
    Authority("us_fda", "US Food and Drug Administration (FDA)", ("US",), _REGULATOR),
    Authority(
        "za_sahpra",
        "South African Health Products Regulatory Authority (SAHPRA)",
        ("ZA",),
        _REGULATOR,
    ),
    Authority("eu_ec", "European Commission (EC)", ("EEA",), _DECIDER),
    Authority("eu_ema", "European Medicines Agency (EMA)", ("EEA",), _ASSESSOR),
    Authority("jp_pmda", "Pharmaceuticals and Medical Devices Agency (PMDA)", ("JP",), _ASSESSOR),
    Authority("ae_dha", "Dubai Health Authority (DHA)", ("AE-DU",), _GUIDANCE),
    Authority("ae_doh", "Department of Health Abu Dhabi (DoH)", ("AE-AZ",), _GUIDANCE),
    Authority("au_pbac", "Pharmaceutical Benefits Advisory Committee (PBAC)", ("AU",), _HTA),
    Authority(
        "br_conitec",
        "National Committee for Health Technology Incorporation (Conitec)",
        ("BR",),
        _HTA,
    ),
    Authority(
        "ca_inesss",
        "Institut national d'excellence en santé et en services sociaux (INESSS)",
        ("CA-QC",),
        _HTA,
    ),
    Authority("de_gba", "Federal Joint Committee (G-BA)", ("DE",), _HTA),
    Authority(
        "de_iqwig", "Institute for Quality and Efficiency in Health Care (IQWiG)", ("DE",), _HTA
    ),
    Authority("fr_has", "Haute Autorité de santé (HAS)", ("FR",), _HTA),
    Authority("gb_awmsg", "All Wales Medicines Strategy Group (AWMSG)", ("GB-WLS",), _HTA),
    Authority(
        "gb_nice", "National Institute for Health and Care Excellence (NICE)", ("GB-ENG",), _HTA
    ),
    Authority("gb_smc", "Scottish Medicines Consortium (SMC)", ("GB-SCT",), _HTA),
    Authority("ie_ncpe", "National Centre for Pharmacoeconomics (NCPE)", ("IE",), _HTA),
    Authority("nl_zin", "Zorginstituut Nederland (ZIN)", ("NL",), _HTA),
    Authority("se_tlv", "Dental and Pharmaceutical Benefits Agency (TLV)", ("SE",), _HTA),
    Authority("sg_ace", "Agency for Care Effectiveness (ACE)", ("SG",), _HTA),
    Authority("nl_lareb", "Netherlands Pharmacovigilance Centre (Lareb)", ("NL",), _SIGNALS),
    Authority("who_umc", "Uppsala Monitoring Centre (UMC)", (), _SIGNALS),
)
AUTHORITIES: Mapping[str, Authority] = {body.id: body for body in _BODIES}

FurtherAuthorities = Iterable[Authority] | Mapping[str, Authority] | None


def with_further(further: FurtherAuthorities) -> Mapping[str, Authority]:
    """The shipped table plus an owner's additions, which never redefine a shipped id."""
    bodies = further.values() if isinstance(further, Mapping) else further or ()
    return {**{body.id: body for body in bodies}, **AUTHORITIES}
