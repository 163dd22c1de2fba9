"""The one kind of error that a teacher sees."""


class GraderError(Exception):
    """Something the user can put right. The message names the cause and the cure."""
