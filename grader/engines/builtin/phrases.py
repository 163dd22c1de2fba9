"""How each finding is put to the writer. {here} and {there} are the sentences that it is about.

Each says what stands on the page, and leaves how good that is to the rubric's ticked level.
"""

import math
from dataclasses import dataclass

from grader.analysis.vocabulary import Trait

# Shares of a row's scale at which the tick passes to the next of five levels.
LOWEST, POOR, FAIR, GOOD = 0.125, 0.375, 0.625, 0.875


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
        "You make your position plain in {here}.",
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
        "Add “because” to {here}, and name the reasons that you go on to give, so that your "
        "reader knows what is coming.",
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
        "You take a position late in the essay, in {here}.",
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
        "You give a real reason in {here}, and stay with it for a paragraph.",
    ),
    "reason": Praise(
        "give a reason for your view",
        "This gives your reader a reason to agree with you. It is worth building on.",
        "You give your reader a reason to agree in {here}.",
        LOWEST,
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
        "You give your reader a {word} to weigh in {here}.",
    ),
    "own_example": Praise(
        "draw on an example from your own life",
        "An example from your own life helps your reader to picture the point.",
        "You bring your point to life with your own example in {here}.",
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
        "One of your reasons is stated and then left, and needs an example.",
        "You move on quickly from {here}. Add one real example (who, and what happened), then a "
        "sentence on how it supports your position: “This shows that …”.",
        1.5,
    ),
    "general_support": Advice(
        "show your reader a real case",
        "When have you seen or read of this happening? One real case here would help to prove it.",
        "To move up, back each reason with a real case, or a fact and its source.",
        "Prove the point that you make in {here}. When have you seen or read of this happening? "
        "Straight after it, add two sentences: who it was and what happened (“For example, …”), "
        "and why that supports your view (“This shows that …”).",
        1.2,
    ),
    "inference": Praise(
        "think through what would follow",
        "You think through what follows here, which shows your reader why the point matters.",
        "You show your reader what follows from your point in {here}.",
        LOWEST,
    ),
    "unexplained_quotation": Advice(
        "explain what your quotations prove",
        "The paragraph ends on this quotation. Add a sentence of your own on what it proves.",
        "A paragraph ends on a quotation that you leave to speak for itself.",
        "After {here}, explain in your own words how the quotation supports your position: “This "
        "shows that …”.",
        1.3,
    ),
    "rebuttal": Praise(
        "answer an opposing view",
        "You answer the other side here, which makes your own case more convincing.",
        "You give the other side a hearing in {there}, and then answer it.",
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
        "It is good that you notice the other side here. Give their best reason, and your reply.",
        "You touch on the other side in {here}. It deserves a fuller answer.",
        "You already notice the other side in {here}. Give it a short paragraph: say what is fair "
        "in their view (“It is true that …”), then why your reason matters more (“Even so, …”).",
        0.7,
    ),
    "no_objection": Advice(
        "name the other side's best reason, and answer it",
        "",
        "To move up, give the other side's best reason a paragraph of its own, with your answer.",
        "Who would disagree with you, and what would they say? Just before your ending, give their "
        "best reason and your answer a short paragraph: “Some people argue that …. However, …”.",
        0.6,
        FAIR,
    ),
    "signposts": Praise(
        "signal each new point",
        "“{word}” tells your reader that a new point is starting.",
        "You open paragraphs with signposts such as “{word}”.",
        LOWEST,
    ),
    "no_signposts": Advice(
        "signal each new point",
        "",
        "You use paragraphs. Opening words that link them would make their order clearer.",
        "Open each middle paragraph by naming its one point: “My first reason is …”, “Another "
        "reason is …”. Then move any sentence on a different point to the paragraph where it fits.",
        0.7,
        FAIR,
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
    "no_paragraphs": Advice(
        "break your writing into paragraphs",
        "A new paragraph could start here.",
        "Your ideas are all in one paragraph, so it is hard to see where each begins.",
        "Your ideas are all in one paragraph. Give your opening, each reason and your ending a "
        "paragraph of their own. One good place for a break is just before {here}.",
        3.0,
    ),
    "one_block": Advice(
        "give each point its own paragraph",
        "You turn to a new point here. Start a new paragraph.",
        "Several points share one long paragraph.",
        "Start a new paragraph at {here}. Give your opening, each reason and your ending a "
        "paragraph of their own, so that your reader can follow the steps.",
        2.0,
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
        "Read aloud {here}. Put a full stop where each idea ends, to make two or three sentences.",
        2.2,
    ),
    "run_ons": Advice(
        "split the sentences that run on",
        "Several ideas run together here. Put a full stop where each one ends.",
        "Some sentences run on, one of them for {word} words or more.",
        "Some of your sentences run on, which hides your ideas. Read aloud {here}, and put a full "
        "stop and a capital wherever a new idea starts. Then do the same for your other long ones.",
        4.5,
    ),
    "all_capitals": Advice(
        "write in small letters, with capitals only where they belong",
        "",
        "It is all in capitals, which is hard to read and can sound like shouting.",
        "Retype your writing in small letters, as all capitals can sound like shouting. Keep a "
        "capital for the start of each sentence, for names and for “I”.",
        6.0,
    ),
    "small_letters": Advice(
        "start every sentence with a capital",
        "",
        "Check your capitals: one is missing from the start of {here}.",
        "Start every sentence with a capital. Mend {here}, then check after each full stop.",
        0.5,
    ),
    "capitals": Praise("", "", "You take care to start your sentences with capitals."),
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
