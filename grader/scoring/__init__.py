"""Totals, measures, flags, calibration and agreement. Knows nothing of AG2."""
