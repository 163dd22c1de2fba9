"""The Tutor: an AG2 agent outside the examination, who writes for the scores that stand."""
