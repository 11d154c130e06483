"""Suggestions and searches for the holder of a seat."""
