"""A language model as an engine: each task's prompt, and the checks on its reply."""
