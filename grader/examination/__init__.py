"""One essay's AG2 group chat."""
