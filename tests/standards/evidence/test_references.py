import pytest

from standards.evidence.references import Reference, parse_reference

TITLE = "Green tea and sleep: a cohort study"


@pytest.mark.parametrize(
    "written",
    [
        f"Müller, J., & Poe, K. (2019). {TITLE}. *Journal of Tea*, 245, 112-118.",
        f"Müller JK, Poe K, et al. {TITLE}. J Tea. 2019;191(1):36-43. doi:10.1000/2001.1",
        f"Müller J. {TITLE}. J Tea. 2019 Jan;1:2. PMID: 1999",
        f'J. K. Müller and K. Poe, "{TITLE}," J. Tea, vol. 3, 2019.',
        f"Müller, Jan, and Kim Poe. “{TITLE}.” Journal of Tea 3 (2019): 1-9.",
        f"Müller et al. (2019). [{TITLE}](https://example.org/2001).",
    ],
)
def test_common_styles_give_the_same_reference(written):
    assert parse_reference(written) == Reference(TITLE, "Müller", 2019)


@pytest.mark.parametrize(
    "written",
    ["Müller J, et al. N Engl J Med. 2019;380:11-22.", "Müller et al. (2019), J Tea Res, 12(3), 4"],
)
def test_a_journal_is_not_taken_for_a_title(written):
    assert parse_reference(written) == Reference("", "Müller", 2019)
