"""Manifests: the keys that sign them, where they are kept, and how they are made."""
