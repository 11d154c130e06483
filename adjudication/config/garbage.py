"""The garbage collector, which by default takes a third of a start and a fifth of an import."""

import gc


def collect_less_often() -> None:
    """Call it before importing the application."""
    gc.set_threshold(50_000)


def spare_what_is_loaded() -> None:
    """Call it once a long-lived process has started, so that its modules are not scanned again."""
    gc.freeze()
