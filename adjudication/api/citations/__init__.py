"""Citation checks, outside sources and the optional model."""
