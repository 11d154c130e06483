"""Suggested claims, made from an answer's structure and words by rules, with no model."""

from standards.candidates.editing import dropped_qualifiers, split_wording
from standards.candidates.fields import Fields, suggested_fields
from standards.candidates.numbers import SuggestedNumber
from standards.candidates.offering import Candidate, candidates
