"""Importing answers and packs, and the list of answers."""
