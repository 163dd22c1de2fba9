title: Argumentative essay
# topic: The assignment as your students saw it.
out_of: 100

questions:
  - text: What position does the essay take, and what does it want the reader to believe or do?
    dimensions: [claim]
  - text: What reasons does the essay give for its position?
    dimensions: [claim, reasoning]
  - text: Which facts, figures, examples or quotations support those reasons?
    dimensions: [evidence]
  - text: How does the essay explain why its evidence matters and what follows from it?
    dimensions: [reasoning]
  - text: What might someone who disagrees say, and how does the essay answer them?
    dimensions: [counterargument]

dimensions:
  - id: claim
    name: Claim
    weight: 20%
    description: Takes a clear, arguable position and keeps to it.
    levels:
      4: Takes a precise position, says where it applies, and holds it throughout.
      3: Takes a clear position and mostly keeps to it.
      2: Takes a position that is vague or that shifts.
      1: Discusses the topic without taking a side.
      0: No position can be found.
  - id: evidence
    name: Evidence
    weight: 20%
    description: Supports each reason with specific, relevant facts, examples or quotations.
    levels:
      4: Backs every main reason with specific evidence and says where it comes from.
      3: Backs most reasons with relevant evidence.
      2: Gives some evidence, but it is general or loosely related.
      1: Relies on opinion and repetition.
      0: Gives no support.
  - id: reasoning
    name: Reasoning
    weight: 20%
    description: Explains how the evidence leads to the conclusion.
    levels:
      4: Shows step by step why the evidence proves the point, and notices its limits.
      3: Explains how most of the evidence supports the position.
      2: Leaves the reader to connect the evidence with the position.
      1: Gives reasons that do not lead to the conclusion.
      0: Gives no reasons.
  - id: counterargument
    name: Counterargument
    weight: 15%
    description: Presents an opposing view fairly and answers it.
    levels:
      4: States a strong objection fairly, grants what is true in it, and answers the rest.
      3: States an objection and answers it with a reason.
      2: Mentions an objection but does not answer it.
      1: Only hints that people disagree.
      0: Ignores other views.
  - id: organization
    name: Organization
    weight: 15%
    judge_from: essay
    description: An introduction, ordered paragraphs joined by transitions, and a conclusion.
    levels:
      4: Each paragraph builds on the last, and the ending draws the argument together.
      3: Paragraphs follow a sensible order, with clear transitions.
      2: There is an order, but some parts are misplaced or unconnected.
      1: Points come in no clear order.
      0: There is too little to have a structure.
  - id: conventions
    name: Conventions
    weight: 10%
    judge_from: essay
    description: Correct grammar, spelling and punctuation.
    levels:
      4: Errors are rare, even in long sentences.
      3: A few errors, none of which gets in the way.
      2: Errors sometimes make the reader stop.
      1: Errors often hide the meaning.
      0: The writing cannot be followed.
