"""The Tutor: a language model outside the examination, who writes for the scores that stand."""
