import pytest
import rfc8785
from hypothesis import example, given
from hypothesis import strategies as st

from standards.manifest.chain import canonical, record_hash

SAFE = 2**53 - 1
TEXTS = st.text() | st.sampled_from(["\uff01", "😀", "\x7f\x1f\u2028", "1.5,", "1e5]", '":1.0}'])
SCALARS = (
    st.none()
    | st.booleans()
    | st.integers(-SAFE, SAFE)
    | st.floats(allow_nan=False, allow_infinity=False)
    | TEXTS
)
VALUES = st.recursive(
    SCALARS, lambda inner: st.lists(inner) | st.dictionaries(TEXTS, inner), max_leaves=8
)


@given(VALUES)
@example({"\uff01": 1, "😀": 2})
@example([1.0])
@example({"a": 1e16})
@example([1e20])
@example(1e-6)
@example(-0.0)
@example("".join(map(chr, range(0x100))))
def test_the_fast_path_spells_what_the_reference_spells(value):
    assert canonical(value) == rfc8785.dumps(value)


@pytest.mark.parametrize("value", [2**53, {1: "a"}, "\ud800"])
def test_what_has_no_canonical_form_is_refused(value):
    with pytest.raises(rfc8785.CanonicalizationError):
        canonical(value)


def test_an_empty_field_changes_no_hash_but_zero_does():
    bare = record_hash({"id": "a"})
    assert record_hash({"id": "a", "b": None, "c": "", "d": [], "e": {}, "f": False}) == bare
    assert record_hash({"id": "a", "position": 0}) != bare
