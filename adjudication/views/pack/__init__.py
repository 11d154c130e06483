"""The Truth Pack and its evidence register."""
