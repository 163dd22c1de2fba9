title: English-learner writing proficiency
# topic: The assignment as your students saw it.
out_of: 5   # the total is a level on the same scale as the dimensions
round_to: 0.5
bands:
  Advanced: 4.5
  Confident: 3.5
  Developing: 2.5
  Early: 1.5
  Starting: 0

questions:
  - text: What is the writer's main idea or opinion?
    dimensions: [ideas]
  - text: Which reasons, examples or details does the writer give to develop it?
    dimensions: [ideas]

# The language dimensions are judged from the essay itself, so they need no questions.
dimensions:
  - id: ideas
    name: Communicating ideas
    weight: 20%
    description: Gets a main idea across and develops it with reasons and details.
    levels:
      5: Develops a clear idea fully, including abstract or qualified points.
      4: Develops a clear idea with relevant reasons and examples.
      3: Gives a main idea and some simple support.
      2: Gives an idea with little support.
      1: Gives a few words or statements about the topic.
  - id: cohesion
    name: Cohesion
    weight: 20%
    judge_from: essay
    description: Links sentences and paragraphs so that the reader can follow.
    levels:
      5: Paragraphs flow, with varied linking words and clear pronouns.
      4: Ideas are grouped in paragraphs and usually well linked.
      3: Common linking words are used, sometimes too often or wrongly.
      2: Sentences are joined mainly by "and", "but" and "because".
      1: Sentences stand alone.
  - id: vocabulary
    name: Vocabulary
    weight: 20%
    judge_from: essay
    description: Uses a range of words and phrases accurately.
    levels:
      5: Chooses precise words and natural phrases, including less common ones.
      4: Has enough words to avoid repetition, with a few odd choices.
      3: Uses everyday words well, and tries some harder ones.
      2: Repeats a small set of basic words.
      1: Has too few words to say what is meant.
  - id: grammar
    name: Grammar and sentences
    weight: 25%
    judge_from: essay
    description: Builds varied sentences with correct tense, agreement and word order.
    levels:
      5: Controls simple and complex sentences, with only occasional slips.
      4: Uses complex sentences, and errors seldom affect the meaning.
      3: Simple sentences are mostly right, while longer ones break down.
      2: Errors are frequent even in simple sentences.
      1: Writes fragments or memorised phrases.
  - id: conventions
    name: Spelling and punctuation
    weight: 15%
    judge_from: essay
    description: Correct spelling, capital letters and punctuation.
    levels:
      5: Accurate almost throughout.
      4: A few errors, mostly in difficult words.
      3: Regular errors, but the meaning is clear.
      2: Errors often slow the reader down.
      1: Many words are hard to recognise, and sentences are not marked.
