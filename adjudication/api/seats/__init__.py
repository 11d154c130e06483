"""Taking a seat, and handing its work in."""
