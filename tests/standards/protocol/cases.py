"""Vectors and JSON values for the protocol's tests."""

from hypothesis import settings
from hypothesis import strategies as st

from standards.protocol.codes import DIMENSIONS, UNREMARKABLE

seeded = settings(derandomize=True, deadline=None, database=None, max_examples=150)

json_values = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=4),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=4), inner),
    max_leaves=5,
)


def vector(codes=""):
    """A supported claim's vector, but for the codes given."""
    return {**UNREMARKABLE, "F": "F-1"} | {code[0]: code for code in codes.split()}


def random_vector(chance, near=None):
    """A valid vector, with about two codes changed from `near`."""
    drawn = dict(near or vector())
    for key in chance.sample(sorted(DIMENSIONS), chance.randint(1, 3)):
        drawn[key] = chance.choice(sorted(DIMENSIONS[key].codes))
    if drawn["F"] == "F-7" or drawn["U"] == "U-2":
        return drawn | {"F": "F-7", "U": "U-2"}
    is_unexplained = drawn["U"] == "U-0" and (drawn["E"] == "E-0" or drawn["F"] == "F-0")
    return drawn | {"U": "U-5"} if is_unexplained else drawn
