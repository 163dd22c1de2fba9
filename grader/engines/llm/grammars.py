"""GBNF grammars that hold a small local model to each role's format."""

import json
import re
from collections.abc import Iterator, Sequence

from grader.engines.wording import NOT_ADDRESSED, defuse
from grader.text.display import one_line
from grader.text.quotes import fold, in_quotes
from grader.text.sentences import split_paragraphs, split_sentences
from grader.text.tokens import shortened

STOPS = ".!?。！？؟।"
# No quotation marks, so nothing can pass for the essay's words; and no marker can be forged.
WORDING = rf'[^\x00-\x1f"“”|#<>\\{STOPS}]'
_QUOTE_TOKENS = 80
_UNSPACED_STOP = re.compile(r"(?<=[。！？])")


def literal(text: str) -> str:
    return json.dumps(text, ensure_ascii=False)


def examiner_grammar(actions: Sequence[str]) -> str:
    """The model still chooses which question is due, and the harness still checks it."""
    *questions, hand_over = actions
    turns = [
        f"Question {n} is next.\nAction: {question}\nReflection: "
        + ("More questions remain." if n < len(questions) else "That was the last question.")
        for n, question in enumerate(questions, 1)
    ]
    turns.append(
        f"Every question has been answered.\nAction: {hand_over}\nReflection: No questions remain."
    )
    return f'root ::= "Thought: " ({" | ".join(map(literal, turns))})'


def student_grammar(essay: str) -> str:
    """One or two of the essay's own sentences: a small model's paraphrase improves on the essay."""
    nothing = literal(f"{NOT_ADDRESSED}.")
    quotes = [literal(in_quotes(each)) for each in dict.fromkeys(quotable(essay))]
    if not quotes:  # the essay is too long to be shown whole
        return rf'root ::= {nothing} | "The essay says: \"" [^\n"]{{12,300}} "\""'
    # The second quotation comes from later in the essay, so it cannot repeat the first.
    last = len(quotes) - 1
    answers = [f'quote{n} (" It adds: " after{n})?' for n in range(last)] + [f"quote{last}"]
    return "\n".join(
        [
            f'root ::= {nothing} | "The essay says: " ({" | ".join(answers)})',
            *(f"quote{n} ::= {quote}" for n, quote in enumerate(quotes)),
            *(
                f"after{n} ::= quote{n + 1}" + (f" | after{n + 1}" if n + 1 < last else "")
                for n in range(last)
            ),
        ]
    )


def quotable(essay: str) -> Iterator[str]:
    """The essay's sentences, in pieces where one runs on."""
    for paragraph in split_paragraphs(defuse(essay)):
        for sentence in split_sentences(one_line(paragraph)):
            for rest in _UNSPACED_STOP.split(sentence):
                while fold(rest):
                    piece = shortened(rest, _QUOTE_TOKENS).removesuffix(" [...]") or rest
                    if fold(piece):
                        yield piece
                    rest = rest[len(piece) :].strip()


def digit_grammar(low: int, high: int) -> str:
    return f"root ::= [{low}-{high}]"


def sentence_grammar() -> str:
    """The rest of one sentence. A limit on its length here would force a full stop mid-word."""
    return f"root ::= {WORDING}{{8,}} [{STOPS}]"


def reviewer_grammar() -> str:
    return (
        r'root ::= "{\"verdict\": \"" ("pass" | "needs_improvement" | "fail") '
        r'"\", \"feedback\": \"" sentence (" " sentence)? "\"}"'
        f"\nsentence ::= {WORDING}{{2,250}} [{STOPS}]"
    )
