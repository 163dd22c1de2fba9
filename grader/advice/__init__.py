"""Feedback on scores that stand: corrections, and the Tutor.

It is not named `feedback`, as that would hide the function `grader.feedback`.
"""
