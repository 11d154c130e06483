"""How work moves. Actions call these functions inside their transaction, under the audit's lock."""
