"""Stored results turned into sheets, pages and gradebook files."""
