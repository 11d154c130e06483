"""Manifests from end to end: exported through the real actions, then verified and read."""
