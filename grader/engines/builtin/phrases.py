"""How each finding is put to the writer. Each says only what stands on the page.

{here} is the point of the sentence that it is about, and {start} is that sentence's first words.
{position} is the writer's position, in their words if it was found.
"""

from dataclasses import dataclass

from grader.analysis.vocabulary import Trait

# Shares of a row's scale at which the next of five levels becomes the nearest.
LOWEST, POOR, FAIR, GOOD = 0.125, 0.375, 0.625, 0.875


@dataclass(frozen=True)
class Praise:
    summary: str  # what "you" did
    note: str  # for the margin
    reason: str  # for the rubric's row
    least: float = LOWEST  # any lower, and the score would deny it


@dataclass(frozen=True)
class Advice:
    summary: str  # what to do next
    note: str
    reason: str
    step: str
    urgency: float = 1.0
    most: float = GOOD  # any higher, and the score would deny it


# The summary takes its praise in this order: what fewest writers do comes first.
WORDINGS: dict[str, Praise | Advice] = {
    "own_example": Praise(
        "draw on your own experience, in {here}",
        "This comes from your own life, which makes the point real for your reader.",
        "You use your own experience as evidence.",
    ),
    "rebuttal": Praise(
        "face the other side in “{detail}”, and reply to it",
        "You bring in the other side here and then reply, which makes you more convincing.",
        "You raise another view and reply to it.",
        FAIR,
    ),
    "quotation": Praise(
        "bring in a source's exact words, “{detail}”",
        "Quoting the exact words lets your reader check your evidence.",
        "You quote a source.",
    ),
    "figure": Praise(
        "give your reader definite figures, such as “{detail}”",
        "The figure “{detail}” gives your reader something definite to weigh.",
        "You give a definite figure, “{detail}”.",
    ),
    "uses_text": Praise(
        "draw on your reading, in {here}",
        "You go back to the text here, so your reader knows where this comes from.",
        "You draw on the text.",
    ),
    "example": Praise(
        "help your reader with an example: {here}",
        "An example like this helps your reader to picture what you mean.",
        "You use an example to show what you mean.",
    ),
    "developed_reason": Praise(
        "take time to develop your point {here}",
        "You state a reason here and go on to develop it, so your reader can follow your thinking.",
        "You state a reason and develop it.",
        POOR,
    ),
    "objection": Praise(
        "think about the other side, in “{detail}”",
        "You think about the other side here, which shows your reader that you are being fair.",
        "You bring in another view.",
        POOR,
    ),
    "reason": Praise(
        "give your reader a reason to agree: {here}",
        "Here you give your reader a reason, and not only an opinion.",
        "You give a reason for your view.",
    ),
    "signposts": Praise(
        "guide your reader with {detail}",
        "Openings such as {detail} show your reader where each part begins.",
        "You mark your paragraphs with {detail}.",
    ),
    "conclusion": Praise(
        "come back to your position at the end",
        "You come back to your position here, so your reader leaves with it in mind.",
        "Your ending returns to your position.",
    ),
    "thesis": Praise(
        "tell your reader where you stand: {here}",
        "You state your position here, so your reader knows what you are setting out to prove.",
        "You state a position.",
        POOR,
    ),
    "paragraphs": Praise("set your ideas out in paragraphs", "", "You write in paragraphs."),
    "divided_thesis": Advice(
        "make plain which side you come down on",
        "This gives both sides. Which one weighs more for you, and why?",
        "To move up, say which side weighs more.",
        "You can see both sides, in {here}. Now say which weighs more, in your opening and again "
        "at the end: “Although …, I believe … because …”.",
        2.0,
        FAIR,
    ),
    "late_thesis": Advice(
        "state your position at the start",
        "Here is your position. Say it in your opening too, so that your reader need not wait.",
        "You take a position late on. To move up, state it in your opening.",
        "Your position arrives late, in {here}. Put it in your opening too, so that your reader "
        "knows from the start what you are arguing.",
        1.6,
    ),
    "no_thesis": Advice(
        "put your side and your reasons into one sentence",
        "",
        "To move up, put your own answer and its reasons into one sentence.",
        "You open with {start}. Make your answer impossible to miss: end your opening with one "
        "sentence that holds your side and your reasons: “I believe that … because … and …”.",
        2.0,
        FAIR,
    ),
    "unnamed_source": Advice(
        "say where your evidence comes from",
        "You write “{detail}”. Who found this? Naming them lets your reader trust it.",
        "To move up, name the source behind “{detail}”.",
        "You point to research in {here}, which is a good move. Now name who found it, and give "
        "one of their results: “According to …, …”. Your reader can then check it.",
        1.8,
        1.0,
    ),
    "unsourced": Advice(
        "say where your evidence comes from",
        "Where does this come from? Name the source, so that your reader can trust it.",
        "To move up, say where each fact or quotation comes from.",
        "Your evidence in {here} will count for more once your reader knows where it comes from. "
        "Lead into it with “According to …”, and do the same for your other facts.",
        1.6,
        1.0,
    ),
    "paraphrase": Advice(
        "quote the text's exact words",
        "You use the text here. Which of its exact words could you quote?",
        "To move up, quote the text's exact words, and say what they prove.",
        "You already use the text, in {here}. Go back to that part and copy its strongest line, in "
        "quotation marks. Then say how it supports {position}: “This shows that …”.",
        1.5,
    ),
    "unused_text": Advice(
        "back up your view with the text's own words",
        "",
        "To move up, quote the text, and say where the words come from.",
        "Your view, {here}, needs the text's own words. Find one line that backs it up, or "
        "one that you can argue against. Add it after your first reason, and respond to it: "
        "“The text says, ‘…’. This matters because …”.",
        1.5,
    ),
    "unquoted_text": Advice(
        "back up each point with the text's own words",
        "Which line of the text bears on this point? Quote it here.",
        "To move up, quote the text for each point, and say where the words come from.",
        "The part where you say {here} has no quotation yet. Find a line of the text that bears "
        "on it, and explain the link: “The text says, ‘…’. This shows that …”.",
        1.3,
    ),
    "imagined_example": Advice(
        "follow your example with a real case",
        "This helps your reader to picture it. Do you know of a time when it really happened?",
        "To move up, add a real case to your example.",
        "You already give an example, in {here}. Make it harder to doubt with one time when this "
        "really happened, to you, to someone you know or in the news. In two or three sentences, "
        "say who it was and how it turned out.",
        1.3,
    ),
    "general_support": Advice(
        "prove one of your reasons with a real example",
        "One real example or fact here would help to prove this point.",
        "To move up, back each reason with a real example, or a fact and its source.",
        "You say {here}. Help your reader to believe it with one real example, seen or read "
        "about. In that part, add two or three sentences on who it was, what happened and what "
        "it proves: “For example, when …. This shows that …”.",
        1.3,
    ),
    "no_source": Advice(
        "add a fact that your reader can check",
        "A fact from a named source would make this part hard to argue with.",
        "To move up, add a fact and say where it comes from.",
        "Keep what you say for {here}, and add one fact that your reader can check, from a "
        "survey, an expert or a news report: “According to …, …. This shows that …”.",
        1.0,
    ),
    "no_facts": Advice(
        "add a fact that your reader can check",
        "",
        "To move up, add a fact and say where it comes from.",
        "Give a reader who doubts {here} something to check. Choose your strongest reason, look "
        "up one figure or expert's view on it, and put that straight after the reason: "
        "“According to …, …. This shows that …”.",
        0.9,
    ),
    "unexplained_quotation": Advice(
        "explain what your quotations prove",
        "Follow this quotation with a sentence of your own on what it proves.",
        "To move up, follow each quotation with what it proves.",
        "You quote “{detail}”, and then move on. Add a sentence or two of your own, on what it "
        "means and how it supports {position}: “In other words, …. This matters because …”.",
        1.8,
        1.0,
    ),
    "repetition": Advice(
        "take a point further where you now repeat it",
        "You have said this just above. What follows from it?",
        "To move up, take each point further instead of saying it again.",
        "In {here} you repeat a point that you have just made. Use that sentence to take it "
        "further, by saying who is affected and how: “As a result, …”.",
        1.1,
    ),
    "loose_end": Advice(
        "show how each point supports your main idea",
        "Why does this matter for your main idea? Say so before you move on.",
        "To move up, end each point by saying how it supports your main idea.",
        "Go one step further after {here}. Before you move on, add a sentence that spells out how "
        "this supports {position}. You could begin “This matters because …”.",
        0.8,
        1.0,
    ),
    "brief_reason": Advice(
        "explain one of your reasons step by step",
        "",
        "To move up, explain each reason step by step.",
        "Take your reader further through {here}. Add two sentences, on what happens next and "
        "why that matters: “When this happens, …. That matters because …”.",
        0.7,
        1.0,
    ),
    "go_further": Advice(
        "take one of your points further",
        "",
        "To move up, explain each point step by step.",
        "Reread the paragraph that begins {start} as someone who doubts it. What would they ask? "
        "Answer that in two more sentences, and end on what it proves: “This shows that …”.",
        0.3,
        1.0,
    ),
    "brief_objection": Advice(
        "give the other side a fuller answer",
        "It is good that you notice the other side. What is their best reason, and your reply?",
        "To move up, give that view's best reason, and answer it in full.",
        "You already notice the other side, in “{detail}”. Take it further: say what is fair in "
        "that view (“It is true that …”), then give an example that outweighs it (“Even so, …”).",
        0.6,
        FAIR,
    ),
    "no_objection": Advice(
        "answer the best reason against your view",
        "",
        "To move up, give the other side's best reason a paragraph, with your answer.",
        "Before your ending, add a short paragraph for a reader who disagrees with {here}. Who "
        "might that be, and what do they fear losing? Give their best reason, then answer it with "
        "one of yours: “Some people worry that …. That is fair, but …”.",
        0.45,
        POOR,
    ),
    "announcing": Advice(
        "make your points without announcing them",
        "Make the point itself here, without saying that you are going to.",
        "To move up, open each paragraph with its point.",
        "More than once you announce what you will write, as in {start}. Cut the announcement "
        "and state the point itself, so that each paragraph opens on a reason: “One reason is …”.",
        1.5,
    ),
    "no_conclusion": Advice(
        "add a conclusion",
        "The essay stops here. Add a short ending that draws your points together.",
        "To move up, add a conclusion.",
        "Your essay stops at {here}. Add a closing paragraph that gives your position again, sums "
        "up your reasons, and says what you want your reader to think or do.",
        1.5,
    ),
    "no_paragraphs": Advice(
        "break your writing into paragraphs",
        "A new paragraph could start here.",
        "Your ideas are all in one paragraph. To move up, give each its own.",
        "Your ideas are all in one paragraph. Give your opening, each reason and your ending a "
        "paragraph of their own, so that each stands out. One place for a break is before {start}.",
        2.5,
    ),
    "long_paragraph": Advice(
        "give each point its own paragraph",
        "You turn to a new point here. Start a new paragraph.",
        "To move up, split your longest paragraph.",
        "One paragraph runs to {detail} words or more. Start a new one at {start}, so that your "
        "reader can take your points one at a time.",
        1.3,
    ),
    "scattered": Advice(
        "group your sentences into paragraphs",
        "",
        "To move up, join the sentences about one point into a paragraph.",
        "Most of your sentences stand on lines of their own. From {start} on, group them into "
        "paragraphs: one for each reason, with the examples that go with it.",
        1.2,
        FAIR,
    ),
    "long_sentence": Advice(
        "break up your longest sentence",
        "This sentence runs to {detail}.",
        "To move up, split your longest sentence.",
        "Read aloud {start}, and make it two or three sentences. It runs to {detail}.",
        0.5,
    ),
    "run_on": Advice(
        "split your long sentences, so that each idea is heard",
        "This sentence runs to {detail}.",
        "To move up, end each sentence where its idea ends.",
        "Your ideas will be easier to follow in shorter sentences. Read yours aloud, and end each "
        "where its idea ends. Start with {start}, which runs to {detail}.",
        2.4,
    ),
    "all_capitals": Advice(
        "write in small letters, with capitals only where they belong",
        "",
        "It is all in capitals, which is hard to read.",
        "Retype your writing in small letters, as all capitals can sound like shouting. Keep a "
        "capital for the start of each sentence, for names and for “I”.",
        3.0,
    ),
    "repeated_word": Advice(
        "choose more exact words",
        "You use “{detail}” often. What more exact wording would fit here?",
        "You lean on the word “{detail}”.",
        "You use “{detail}” often, as in {here}. Say exactly what you mean each time.",
    ),
    "missing_subject": Advice(
        "",
        "",
        "This question needs a clear answer: {detail}",
        "Add a paragraph that clearly answers this question: {detail}",
        1.3,
    ),
    "missing_point": Advice(
        "",
        "",
        "This point needs to be made clearly: {detail}",
        "Make this point clearly, in your own words: {detail}",
        1.3,
    ),
    "thin_subject": Advice(
        "",
        "Take this further, with an example and what follows from it.",
        "There is more to say after {here}.",
        "Build on {here}, with an example and with this question in mind: {detail}",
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
