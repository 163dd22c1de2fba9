"""Grading many essays within limits, and saving each as it finishes."""
