"""An audit's home, its terms and its people."""
