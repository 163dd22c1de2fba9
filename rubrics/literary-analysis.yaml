title: Literary analysis
# topic: The assignment as your students saw it.
out_of: 100

# Name the poem or extract, saved in this folder, so that copying it out earns nothing by itself.
# sources:
#   - extract.txt

questions:
  - text: What does the essay argue that the work means, or shows about its theme?
    dimensions: [interpretation]
  - text: Which lines, scenes or details does the essay quote or point to?
    dimensions: [evidence]
  - text: What does the essay say about the author's choices, such as imagery, symbolism, word choice, form or point of view?
    dimensions: [analysis]
  - text: How does the essay explain the effect of those choices on the reader and on the meaning?
    dimensions: [analysis]
  - text: How does the essay connect its reading to the whole work, its context or another possible reading?
    dimensions: [interpretation]

dimensions:
  - id: interpretation
    name: Interpretation
    weight: 25%
    description: Argues for a reading of the work's meaning that goes beyond retelling it.
    levels:
      4: Argues a perceptive reading that allows for tension or ambiguity in the work.
      3: Argues a clear reading that fits the work.
      2: States a theme in general terms.
      1: Retells the plot or paraphrases the lines.
      0: Does not discuss the work.
  - id: evidence
    name: Textual evidence
    weight: 20%
    description: Chooses quotations and details from the work that bear on the argument.
    levels:
      4: Weaves short, telling quotations from across the work into the argument.
      3: Supports most points with a relevant quotation or detail.
      2: Quotes seldom, at too great a length, or with no clear purpose.
      1: Refers to the work only vaguely.
      0: Does not refer to the work.
  - id: analysis
    name: Analysis of craft
    weight: 30%
    description: Explains how the author's language, form and structure create meaning.
    levels:
      4: Looks closely at particular words and techniques, and shows how they work together.
      3: Explains the effect of several of the author's choices.
      2: Names techniques but says little about their effect.
      1: Comments on what happens, not on how it is written.
      0: Offers no comment on the writing.
  - id: organization
    name: Organization
    weight: 15%
    judge_from: essay
    description: Focused paragraphs in a clear order, joined by transitions.
    levels:
      4: The argument deepens from paragraph to paragraph.
      3: Each paragraph makes one point, in a sensible order.
      2: Paragraphs wander, or merely follow the order of the story.
      1: Remarks come in no clear order.
      0: There is too little to have a structure.
  - id: style
    name: Style and conventions
    weight: 10%
    judge_from: essay
    description: Precise vocabulary, with correct grammar, spelling and punctuation.
    levels:
      4: Precise and fluent, with hardly an error.
      3: Clear and suitably formal, with a few errors.
      2: Loose wording or errors sometimes blur the point.
      1: Errors often hide the meaning.
      0: The writing cannot be followed.
