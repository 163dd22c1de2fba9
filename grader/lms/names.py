"""Now in `grader.text.names`."""

from grader.text.names import Name, file_name

__all__ = ["Name", "file_name"]
