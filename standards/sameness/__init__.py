"""Whether two claims are the same. A doubt counts as a difference."""

from standards.sameness.aliases import Aliases
from standards.sameness.checks import is_same, is_same_but_for_numbers
from standards.sameness.claims import FIELDS, Stated, groups, same_but_for_numbers, same_claims
from standards.sameness.forms import KEY_LENGTH, key, key_without_numbers
from standards.sameness.marks import marked
