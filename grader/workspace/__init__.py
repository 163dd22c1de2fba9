"""`grader open`: the whole job on one page, over the same functions as the command line."""
