"""The checks of `standards.manifest.verifier`. Each yields what it finds wrong."""
