"""The screen on which seats are worked."""
