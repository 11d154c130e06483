"""The ledger, each item's history, and reviewers' feedback."""
