"""How each finding is put to the writer. {here} and {there} are the sentences that it is about.

Each says what stands on the page, and leaves how good that is to the rubric's ticked level.
"""

import math
from dataclasses import dataclass

from grader.analysis.targets import Trait

# Shares of a row's scale at which the tick passes to the next of five levels.
POOR, FAIR, GOOD = 0.375, 0.625, 0.875


@dataclass(frozen=True)
class Praise:
    gist: str  # for the summary: what "you" did
    note: str  # for the margin
    reason: str  # for the rubric's row
    least: float = POOR  # any lower, and the ticked level would deny it
    most: float = math.inf


@dataclass(frozen=True)
class Advice:
    gist: str  # for the summary: what to do next
    note: str
    reason: str
    step: str
    urgency: float = 1.0
    most: float = GOOD  # any higher, and the ticked level would deny it


WORDINGS: dict[str, Praise | Advice] = {
    "thesis": Praise(
        "tell your reader where you stand",
        "Here you take a side, so your reader knows what the rest is there to prove.",
        "You take a position: {here}.",
        FAIR,
    ),
    "side": Praise(
        "take a side",
        "You take a side here. Make every paragraph work to prove it.",
        "You take a side in {here}.",
        most=FAIR,
    ),
    "view": Praise(
        "say what you think in your own voice",
        "Here you say plainly what you think. Make every paragraph work to prove it.",
        "You say what you think in {here}.",
    ),
    "bare_thesis": Advice(
        "build your main reasons into your position",
        "You take a side here. Add “because” and your main reasons, to show what is coming.",
        "That sentence does not yet say why.",
        "Your position, {here}, does not yet say why. Add “because” and name the reasons that you "
        "go on to give, so that your reader knows what is coming.",
        1.1,
    ),
    "divided_thesis": Advice(
        "make plain which side you come down on",
        "This gives both sides. Say which one weighs more for you, and why.",
        "You give both sides in {here}.",
        "You give both sides in {here}. Say which weighs more, in your opening and again at the "
        "end: “Although …, I believe … because …”.",
        2.0,
        FAIR,
    ),
    "late_thesis": Advice(
        "state your position at the start",
        "Here you take a side. Say it in your opening too, so that your reader need not wait.",
        "You take a position late in the essay: {here}.",
        "Bring your position, {here}, into your opening, so that your reader knows from the start "
        "what you are arguing.",
        1.8,
    ),
    "no_thesis": Advice(
        "state your position in one plain sentence",
        "This is a good place for one sentence that says where you stand, and why.",
        "Your opening needs one plain sentence that says where you stand.",
        "After {here}, answer the question in one plain sentence: “I believe that … because …”. "
        "Every paragraph can then work to prove it.",
        2.0,
        0.5,
    ),
    "supported_reason": Praise(
        "take time to develop a reason",
        "You name a reason here, and spend the paragraph developing it.",
        "You give a reason and stay with it: {here}.",
    ),
    "reason": Praise(
        "give a reason for your view",
        "You tell your reader why here. That is the start of an argument.",
        "You give a reason: {here}.",
    ),
    "untested_reason": Advice(
        "test your fullest point",
        "",
        "",
        "Test your fullest point, {here}. When might it not hold? Say so at the end of that "
        "paragraph, and explain why your position still stands.",
        0.4,
        1.0,
    ),
    "specific_evidence": Praise(
        "bring in a {word} as evidence",
        "This {word} gives your reader something definite to weigh.",
        "You bring in a {word}: {here}.",
    ),
    "own_example": Praise(
        "draw on an example from your own life",
        "An example from your own life helps your reader to picture the point.",
        "You draw on your own life: {here}.",
    ),
    "unnamed_source": Advice(
        "say where your evidence comes from",
        "You write “{word}”. Name the study or the expert, so that your reader can trust it.",
        "You do not name the source of {here}.",
        "In {here}, name who found this and give one of their figures: “According to …”. Evidence "
        "convinces when your reader can check it.",
        1.2,
    ),
    "thin_support": Advice(
        "back up your shortest point with a full example",
        "You move on from this reason quickly. Give one full example, and say what it shows.",
        "You move on quickly from {here}.",
        "You move on quickly from {here}. Add one real example (who, and what happened), then a "
        "sentence on how it supports your position: “This shows that …”.",
        1.5,
    ),
    "general_support": Advice(
        "back up a reason with a real case",
        "Can you prove this? Add a real case, a figure or a quotation to this paragraph.",
        "Your support for {here} has no real case, figure or quotation yet.",
        "Back up {here} with one real case, figure or quotation, and say where it comes from. "
        "Then explain how it proves your point: “This shows that …”.",
        1.3,
    ),
    "no_facts": Advice(
        "add evidence that your reader can check",
        "A fact, a figure or an expert's words would make this point harder to argue with.",
        "A fact or a quotation from a named source would strengthen {here}.",
        "Find one fact, figure or quotation that supports {here}, and name its source. Then "
        "explain how it proves your point: “This shows that …”.",
        1.1,
    ),
    "more_evidence": Advice(
        "add one more piece of evidence",
        "",
        "",
        "Strengthen {here} with one more fact, case or quotation, and name its source. Then "
        "explain how it proves your point: “This shows that …”.",
        0.7,
    ),
    "inference": Praise(
        "spell out what follows from a point",
        "Here you tell your reader what follows from your point. Do this in every paragraph.",
        "You spell out what follows in {here}.",
    ),
    "unexplained_quotation": Advice(
        "explain what your quotations prove",
        "The paragraph ends on this quotation. Add a sentence of your own on what it proves.",
        "A paragraph ends on a quotation that you leave to speak for itself.",
        "After {here}, explain in your own words how the quotation supports your position: “This "
        "shows that …”.",
        1.3,
    ),
    "unlinked_point": Advice(
        "tie each paragraph back to your position",
        "The paragraph ends here. Add a sentence that ties it back to your position.",
        "The paragraph that ends with {here} leaves your reader to link it to your position.",
        "After {here}, add a sentence that ties the paragraph back to your position: “This "
        "matters because …”.",
    ),
    "rebuttal": Praise(
        "answer an opposing view",
        "You answer the other side here, which makes your own case more convincing.",
        "You raise an opposing view, {there}, and answer it.",
        FAIR,
    ),
    "unanswered_objection": Advice(
        "answer the other side",
        "It is good that you raise the other side. Now say why your position still holds.",
        "You raise another view in {here}, and it needs your answer.",
        "Answer the view in {here}. Say what is fair in it, and then why your position still "
        "holds: “That may be true, but …”.",
        1.3,
        FAIR,
    ),
    "brief_objection": Advice(
        "give the other side a fuller hearing",
        "You turn to the other side here. Give their best reason, and evidence in your reply.",
        "You turn briefly to the other side in {here}.",
        "Build {here} into a full paragraph: give the other side's best reason, say what is fair "
        "in it, and answer it with evidence.",
        0.7,
    ),
    "no_objection": Advice(
        "name the other side's best reason, and answer it",
        "",
        "To move up, say plainly what the other side believes and why, and answer it.",
        "Before you close with {here}, put the best reason against your view into one plain "
        "sentence, and answer it straight away: “Some people argue that …. However, …”.",
        0.6,
        POOR,
    ),
    "unopposed_thesis": Advice(
        "name the other side's best reason, and answer it",
        "",
        "To move up, say plainly what the other side believes and why, and answer it.",
        "Picture a reader who disagrees with {here}. Put their best reason into one plain "
        "sentence, and answer it straight away: “Some people argue that …. However, …”.",
        0.6,
        FAIR,
    ),
    "signposts": Praise(
        "signal each new point",
        "“{word}” tells your reader that a new point is starting.",
        "You open paragraphs with signposts such as “{word}”.",
    ),
    "conclusion": Praise(
        "come back to your position at the end",
        "You come back to your position here, which rounds the essay off.",
        "Your ending returns to your position.",
    ),
    "short_conclusion": Advice(
        "build up your ending",
        "Your ending is one sentence. Remind your reader of your main reasons too.",
        "Your conclusion is a single sentence.",
        "Build {here} into a full conclusion: sum up your reasons, and say why they matter.",
        0.9,
    ),
    "no_conclusion": Advice(
        "add a conclusion",
        "The essay stops here. Add a short ending that draws your points together.",
        "The essay stops without summing up.",
        "After {here}, add a conclusion that draws your points together and says why they matter.",
        1.3,
        FAIR,
    ),
    "abrupt_start": Advice(
        "lead your reader into the topic",
        "Lead your reader in before this, with a question, a scene or a striking fact.",
        "You open straight on your position, with nothing to lead the reader in.",
        "Before {here}, add a sentence or two that show your reader what the issue is and why it "
        "matters.",
        0.5,
    ),
    "one_block": Advice(
        "give each point its own paragraph",
        "You turn to a new point here. Start a new paragraph.",
        "Several points share one long paragraph.",
        "Start a new paragraph at {here}. Give your opening, each reason and your ending a "
        "paragraph of their own, so that your reader can follow the steps.",
        1.6,
    ),
    "scattered": Advice(
        "group your sentences into paragraphs",
        "Most of your sentences stand alone. Join those about one point into a paragraph.",
        "Most of your sentences stand on lines of their own.",
        "From {here} on, group your sentences into paragraphs: one for each reason, with the "
        "examples that go with it.",
        1.2,
        FAIR,
    ),
    "long_sentence": Advice(
        "break up your longest sentence",
        "This sentence runs to {word} words or more. Put a full stop where each idea ends.",
        "One sentence runs to {word} words or more.",
        "Read aloud the long sentence that begins {here}, and split it into two or three, with "
        "one idea in each.",
        1.2,
    ),
    "repeated_word": Advice(
        "choose more exact words",
        "You use “{word}” often. What more exact wording would fit here?",
        "You lean on the word “{word}”.",
        "You use “{word}” often, as in {here}. Say exactly what you mean each time.",
    ),
    "missing_subject": Advice(
        "",
        "",
        "This question needs a clear answer: {word}",
        "Add a paragraph that clearly answers this question: {word}",
        1.3,
    ),
    "missing_point": Advice(
        "",
        "",
        "This point needs to be made clearly: {word}",
        "Make this point clearly, in your own words: {word}",
        1.3,
    ),
    "thin_subject": Advice(
        "",
        "Take this further, with an example and what follows from it.",
        "There is more to say after {here}.",
        "Build on {here}, with an example and with this question in mind: {word}",
    ),
}

# What is said of a trait of the writing that is weak, middling or strong, on a row whose
# levels do not say it themselves.
LEVELS: dict[Trait, tuple[str, str, str]] = {
    "overall": (
        "Your ideas need more development.",
        "You develop your ideas in places.",
        "You develop your ideas fully.",
    ),
    "organization": (
        "The shape of your essay is not yet easy to follow.",
        "Your essay has a shape that a reader can follow.",
        "Your essay is clearly laid out.",
    ),
    "cohesion": (
        "It is often hard to see how one sentence leads to the next.",
        "Most of your sentences follow on from each other.",
        "Your sentences follow on smoothly.",
    ),
    "syntax": (
        "Many of your sentences are hard to follow.",
        "Most of your sentences are clear, though some are awkward.",
        "Your sentences are well built.",
    ),
    "vocabulary": (
        "Your range of words is still narrow.",
        "Your words get your meaning across, and could be more exact.",
        "You use a good range of words.",
    ),
    "phraseology": (
        "Many of your phrases do not yet sound natural.",
        "Most of your phrases sound natural.",
        "Your phrasing is natural.",
    ),
    "grammar": (
        "Slips in grammar often get in the way.",
        "Your meaning is clear, with some slips in grammar.",
        "Your grammar is mostly secure.",
    ),
    "conventions": (
        "Slips in spelling or punctuation often get in the way.",
        "Your writing is readable, and worth proofreading once more.",
        "Your spelling and punctuation are mostly secure.",
    ),
}
