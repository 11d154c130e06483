"""What changed between two waves, and results by two facets at once.

Pass each answer's bundle to `Waves.add`. `compare` and `cross` then read its `answers`, so a page
and a report from a manifest give the same figures.
"""

from standards.waves.comparison import compare, in_order
from standards.waves.counts import AnswerCounts, Waves
from standards.waves.crossing import cross
from standards.waves.statuses import STATUSES, finding_changes
