"""Help with reading an answer, from word lists and counting alone."""

from standards.reading.lexicon import has_word_lists
from standards.reading.spans import Span
from standards.reading.splitting import clauses, sentences

__all__ = ["Span", "clauses", "has_word_lists", "sentences"]
