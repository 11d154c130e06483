"""The JSON API: a package for each section. Start with `base`, and take `seats` as the pattern."""
