"""A file for each language-model provider, and what they share."""
