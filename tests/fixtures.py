"""Fixtures that build audits."""
