"""The pages: a package for each section, with its templates in the folder of the same name."""
