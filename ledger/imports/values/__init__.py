"""One reader for each kind of cell. Each takes text, and gives a value or raises `BadValue`."""
