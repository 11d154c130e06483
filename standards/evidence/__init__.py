"""What counts as evidence: freshness, source tiers, quotations and citations."""
