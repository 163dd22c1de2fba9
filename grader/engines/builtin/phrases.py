"""How each finding is put to the writer. {here} and {there} are the sentences that it is about."""

from dataclasses import dataclass

from grader.analysis.targets import Trait


@dataclass(frozen=True)
class Wording:
    reason: str  # for the rubric's row
    gist: str  # for the summary: what "you" did, or what to do next
    note: str = ""  # for the margin
    step: str = ""  # none for praise
    urgency: float = 1.0


WORDINGS = {
    "thesis": Wording(
        "You state your position: {here}.",
        "make your position clear",
        "This tells your reader where you stand, so they know what the rest is there to prove.",
    ),
    "bare_thesis": Wording(
        "You state your position, but not yet why you hold it: {here}.",
        "build your main reason into your position",
        "Your position is clear. Add “because” and your main reason, and it will guide the essay.",
        "Extend your position, {here}, with “because” and your strongest reason.",
        0.8,
    ),
    "late_thesis": Wording(
        "Your position comes only near the end: {here}.",
        "state your position at the start",
        "This is your position, but your reader has had to wait for it. Say it at the start too.",
        "Bring your position, {here}, into your opening paragraph, so that your reader knows from "
        "the start what you are arguing.",
        1.5,
    ),
    "faint_thesis": Wording(
        "Your position is hard to pick out. The nearest thing to it is {here}.",
        "state your position more plainly",
        "If this is your position, say it more directly, so that no reader can miss it.",
        "Look again at {here}. Make sure that one sentence in your opening says exactly what you "
        "want your reader to believe.",
        1.2,
    ),
    "no_thesis": Wording(
        "No sentence stands out as your position.",
        "state a clear position",
        "Your reader is looking for your position about here. What do you want them to believe?",
        "After {here}, add one sentence that answers the question and says where you stand.",
        2.0,
    ),
    "supported_reason": Wording(
        "You give a reason and stay with it: {here}.",
        "take the time to develop a reason",
        "You name a reason here, and then use the paragraph to develop it.",
    ),
    "no_reasons": Wording(
        "Your reasons are hard to pick out.",
        "give clear reasons",
        "Why? Give two or three reasons for this, and open a paragraph with each.",
        "Give two or three reasons for {here}, and start a paragraph with each one.",
        1.5,
    ),
    "specific_evidence": Wording(
        "You use specific evidence, such as {here}.",
        "use specific evidence",
        "This {word} gives your reader something definite to hold on to.",
    ),
    "unsupported_reason": Wording(
        "This reason has no evidence after it: {here}.",
        "back up each reason",
        "This reason has no evidence after it. Add an example, a fact or a quotation.",
        "Back up {here} with an example, a fact or a quotation, and say what it shows.",
        1.5,
    ),
    "thin_support": Wording(
        "You move on quickly from {here}.",
        "develop each reason further",
        "You move on from this reason quickly. Give one full example, and say what it shows.",
        "Develop {here}: give one full example, then explain how it proves your point.",
        1.2,
    ),
    "general_support": Wording(
        "Your support for {here} stays general.",
        "make your evidence more specific",
        "Your support for this stays general. A real case, a figure or a quotation would be harder "
        "to argue with.",
        "Your support for {here} stays general. Add one real case, figure or quotation, and say "
        "where it comes from.",
    ),
    "brief_evidence": Wording(
        "You give some support, such as {here}, and there is room for more.",
        "develop your evidence further",
        "Take this further. Add a detail or an example, then say how it supports your position.",
        "Build on {here}: add a detail or an example, then say how it supports your position.",
        0.85,
    ),
    "no_evidence": Wording(
        "There is little evidence for what you say.",
        "support your points with evidence",
        "What shows that this is true? Add an example, a fact or a quotation.",
        "Show that {here} is true, with an example, a fact or a quotation.",
        1.5,
    ),
    "unexplained_quotation": Wording(
        "A paragraph ends on a quotation that you leave to speak for itself.",
        "explain your quotations",
        "The paragraph ends on this quotation. Add a sentence of your own on what it proves.",
        "After {here}, explain in your own words how the quotation supports your position.",
        1.2,
    ),
    "rebuttal": Wording(
        "You raise an opposing view, {there}, and answer it.",
        "answer an opposing view",
        "You answer the other side here, which makes your own case more convincing.",
    ),
    "unanswered_objection": Wording(
        "You raise an opposing view, {here}, but do not clearly answer it.",
        "answer the objection that you raise",
        "It is good that you raise this. Now answer it: why does your position still hold?",
        "Answer the objection in {here}: say what is fair in it, and why you are still right.",
        1.3,
    ),
    "faint_objection": Wording(
        "You seem to turn to another view in {here}.",
        "set out an opposing view in full",
        "If this is the other side's view, say whose it is and why they hold it. Then answer it.",
        "Look again at {here}. Say plainly what the other side believes and why, then answer it.",
        0.6,
    ),
    "unopposed_thesis": Wording(
        "No opposing view stands out.",
        "take on an opposing view",
        step="Picture a reader who disagrees with {there}. Give their best reason, and answer it, "
        "before you close.",
        urgency=0.6,
    ),
    "no_objection": Wording(
        "No opposing view stands out.",
        "take on an opposing view",
        step="Before you close with {here}, give the best reason that someone might have for "
        "disagreeing with you, and answer it.",
        urgency=0.6,
    ),
    "conclusion": Wording(
        "Your ending returns to your position.",
        "draw your argument together at the end",
        "You come back to your position here, which rounds the essay off.",
    ),
    "no_conclusion": Wording(
        "The essay stops without a conclusion.",
        "add a conclusion",
        "The essay stops here. Add a short ending that draws your points together.",
        "After {here}, add a conclusion that draws your reasons together and says why they matter.",
        1.4,
    ),
    "abrupt_start": Wording(
        "You begin with your position, with nothing to lead the reader in.",
        "lead your reader into the topic",
        "Lead your reader in before this, with a question, a scene or a striking fact.",
        "Before {here}, add a sentence or two that show your reader why the question matters.",
        0.5,
    ),
    "one_block": Wording(
        "Several points run together in one long paragraph.",
        "give each point its own paragraph",
        "You turn to a new point here. Start a new paragraph.",
        "Start a new paragraph at {here}, and give each of your other points its own.",
        1.4,
    ),
    "long_sentence": Wording(
        "At least one sentence runs on too long to follow easily.",
        "break up your longest sentences",
        "This sentence is very long. Read it aloud, and end a sentence where each idea ends.",
        "Split the long sentence that begins {here} into two or three, with one idea in each.",
        1.2,
    ),
    "repeated_word": Wording(
        "You lean on the word “{word}”.",
        "choose more exact words",
        "You use “{word}” often. What more exact wording would fit here?",
        "You use “{word}” often, as in {here}. Say exactly what you mean each time.",
    ),
    "missing_subject": Wording(
        "Nothing in your essay seems to take up this question: {word}",
        "",
        step="Before you close with {here}, add a paragraph that takes up this question: {word}",
        urgency=1.3,
    ),
    "missing_point": Wording(
        "Your answer does not fully make this point: {word}",
        "",
        step="Make this point in your own words: {word}",
        urgency=1.3,
    ),
    "thin_subject": Wording(
        "You touch on this in {here}.",
        "",
        "You only touch on this. Take it further, with an example and what follows from it.",
        "Build {here} into a full paragraph, with this question in mind: {word}",
    ),
}

# What is said of a trait of the writing that is weak, middling or strong.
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
