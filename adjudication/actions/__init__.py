"""One function for each use case. Each checks, writes and records in one transaction."""
