"""The local page on which the teacher has the last word."""
