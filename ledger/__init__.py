"""What is on record, and the ways in and out.

Start with `models.records` and `chain`. Nothing here asks who is reading or writing.

keeping it        models, chain, triggers, files
the ways in       imports, sources
the Truth Pack    register, pack_changes, pack_search, source_advice
how things stand  citations, verdicts, gold, calibrations
the ways out      bundles and rows read one moment, for figures, manifests and reports
"""
