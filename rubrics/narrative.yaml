title: Narrative writing
# topic: The assignment as your students saw it.
out_of: 100

questions:
  - text: What problem or conflict starts the story, and what happens because of it?
    dimensions: [plot]
  - text: What is the turning point, and how does the story end?
    dimensions: [plot, meaning]
  - text: What do the characters say, do, think and feel that shows who they are?
    dimensions: [character]
  - text: Where does the story take place, and what can be seen, heard, smelled or touched there?
    dimensions: [detail]
  - text: What does the narrator or main character learn or realise, and how do they change?
    dimensions: [meaning]

dimensions:
  - id: plot
    name: Plot
    weight: 25%
    description: Events grow out of a problem, build to a turning point and reach an ending.
    levels:
      4: Each event causes the next, tension builds, and the ending is earned.
      3: A clear problem leads to a turning point and an ending.
      2: Events are in order, but the problem is faint or the ending abrupt.
      1: Lists events with nothing at stake.
      0: Tells no story.
  - id: character
    name: Character
    weight: 20%
    description: Shows people through their actions, dialogue, thoughts and feelings.
    levels:
      4: Characters have motives and voices of their own, shown by what they say and do.
      3: The main character comes across through action, dialogue or thought.
      2: Feelings and traits are named more often than shown.
      1: Characters are only names.
      0: There are no characters.
  - id: detail
    name: Setting and detail
    weight: 20%
    description: Specific, sensory details put the reader in the scene.
    levels:
      4: Well-chosen details create both a place and a mood.
      3: Specific details bring the main scenes to life.
      2: Details are few or predictable.
      1: The reader can hardly picture anything.
      0: There is no description.
  - id: meaning
    name: Meaning
    weight: 10%
    description: Shows why the events matter, through change or reflection.
    levels:
      4: A change or insight grows naturally out of the events.
      3: Makes clear why the experience mattered.
      2: Adds a moral that the story does not quite support.
      1: Only hints at a point.
      0: Gives no sense of why it is told.
  - id: style
    name: Voice and style
    weight: 15%
    judge_from: essay
    description: Vivid vocabulary and varied sentences that suit the story.
    levels:
      4: A distinct voice, with exact words and sentences shaped for effect.
      3: Lively words and some variety in the sentences.
      2: Plain words, in sentences that sound alike.
      1: Repetitive or awkward throughout.
      0: There is too little to judge.
  - id: conventions
    name: Conventions
    weight: 10%
    judge_from: essay
    description: Correct grammar, spelling and punctuation, including in dialogue.
    levels:
      4: Errors are rare, and any rule that is broken is broken on purpose.
      3: A few errors, none of which gets in the way.
      2: Errors sometimes pull the reader out of the story.
      1: Errors often hide the meaning.
      0: The writing cannot be followed.
