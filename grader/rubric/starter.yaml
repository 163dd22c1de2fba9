# A rubric to make your own. Lines that start with # are notes, and you can delete them.
# Indent with spaces, never tabs. Put "quotes" around text that has a colon or a # in it.
# After each edit, `grader rubric show` with this file's name shows how it was understood.

title: My essay assignment
out_of: 100

# The assignment as your students saw it. It helps to spot essays that are off topic.
# topic: Should our town close its centre to cars? Take a position and support it.

# Each essay is asked these questions, and the answers are the evidence for its grade.
# Ask about one thing at a time, in the words that a good essay would use.
questions:
  - text: What position does the essay take?
    dimensions: [claim]   # which scores this answer counts towards
  - text: What reasons does the essay give for its position?
    dimensions: [claim, evidence]
  - text: Which facts, examples or quotations support those reasons?
    dimensions: [evidence]

# What is scored. Weights are relative to each other: write 40, 40% or 0.4.
dimensions:
  - id: claim
    name: Claim
    weight: 40%
    description: Takes a clear position and gives reasons for it.
    levels:   # points, and what earns them; a score may fall between two levels
      4: Takes a precise position and argues it with well-chosen reasons.
      3: Takes a clear position and gives relevant reasons.
      2: Takes a position, but the reasons are thin.
      1: Names the topic without taking a position.
      0: Not addressed.

  - id: evidence
    name: Evidence
    weight: 40%
    description: Supports its reasons with specific facts and examples.
    levels:   # a level can have a name, and a range of points
      Strong (9-10): Gives specific evidence for each reason and explains what it shows.
      Secure (6-8): Gives relevant evidence for most reasons.
      Emerging (0-5): Gives little evidence, or only general statements.

  - id: writing
    name: Writing
    weight: 20%
    judge_from: essay   # for grammar, style or structure, which answers cannot show
    description: Well-organised paragraphs, with correct grammar, spelling and punctuation.
    levels:
      4: Flows well and is almost free of errors.
      3: Is easy to follow, with a few errors.
      2: Is sometimes hard to follow.
      1: Is often hard to follow.
      0: Cannot be followed.

# To use any of these, delete the "# " at the start of its lines.

# Two more kinds of dimension; adjust the other weights to make room. You score the first yourself.
# The second has a marking scheme, which brings its own questions. One model_answer can stand in.
#   - name: MLA format
#     weight: 10%
#     judge_from: teacher
#   - name: Harms of traffic
#     weight: 10%
#     key_points:
#       - Traffic makes the air dirty.
#       - Parked cars take up space.
#     needs: 1   # this many of the points earn the top score

# The assigned reading or template, in this folder. Text copied from it earns nothing by itself.
# sources:
#   - reading.pdf

# Your own scale: a share of the rubric's points, and the grade that it earns.
# scale: {0%: 50, 50%: 75, 100%: 100}

# A rounded mark, and a letter for each lowest mark, beside the total.
# round_to: 1
# bands:
#   A: 90
#   B: 80
#   C: 70
#   D: 60
#   F: 0

# House rules. An essay of another length is flagged; a late one loses this much of the full mark.
# words: 400-600
# late_penalty: 10% per day

# Whom feedback is written for (1 to 12, or university), and scores like 2 in place of 2.06.
# grade_level: 10
# whole_levels: true

# An exam is a file of its own, whose `parts` each name a rubric like this one.
