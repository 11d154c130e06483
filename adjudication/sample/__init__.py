"""The invented audits of `./run demo`, played through the real actions.

`people.toml` is the cast. An audit's folder holds its import files, `story.toml` (the settings,
and what happens in which order) and `readings.toml` (what people make of the answers).
"""
