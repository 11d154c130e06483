"""The verdict engine's own pages."""
