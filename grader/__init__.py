"""Grade essays by examination."""
