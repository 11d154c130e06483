"""The demo's sign-in by role."""
