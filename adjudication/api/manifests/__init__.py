"""Exporting, publishing and verifying manifests."""
