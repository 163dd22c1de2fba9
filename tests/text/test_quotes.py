"""Quotations in a remark, as models write them."""

import pytest

from grader.text.quotes import EssayIndex

INDEX = EssayIndex(
    "The farmers' fields weren't safe. I don't think we should build a wall around the old town. "
    "मैं दिल से पढ़ता हूँ।"
)


@pytest.mark.parametrize(
    "remark",
    [
        "The writer's point about the farmers' fields is the students' best.",
        "It cites the '90s and the farmers' view.",
        "It says 'the farmers' fields weren't safe' early on.",
        'It says "मैं दिल से".',
    ],
)
def test_a_true_remark_is_left_alone(remark):
    assert INDEX.checked(remark, "the rubric") == remark


@pytest.mark.parametrize(
    "false", ["'the farmers' cows weren't fed at all'", '"मैं दाल से"', "『洪水は道路のせいだ』"]
)
def test_a_false_quotation_takes_its_sentence_with_it(false):
    assert INDEX.checked(f"Clear. It says {false} too.", "the rubric") == "Clear."


@pytest.mark.parametrize(
    "remark",
    [
        'Try "Some people might argue that" before your last point.',
        'A phrase like "on the other hand" would help the reader.',
        'You could open with "In my own town" and give one case.',
        'Ask yourself, "What would a farmer say to this?"',
        'The reader is left with "who pays for it all?"',
        'Start the paragraph with "Another reason is" or "Just as important is".',
        'It is clearer if you write "their fields", so it begins "Their fields were wet".',
        'Start your next sentence "This matters to them because".',
        'There is no "some people say", so no other view is heard.',
        'You never say "this shows that", so the link is lost.',
        'You write "the farmers\' fields weren\'t safe" instead of "the fields were unsafe".',
        'Change "a wall around the old town" to "a wall around our old town".',
        '"we should build a wall" should be "we ought to build a wall".',
        'Write "I do think we should build a wall around the old town", if you mean that.',
        'Your "so what" is missing, and "the rubric" asks for it.',
    ],
)
def test_words_that_are_only_offered_stay_as_they_were_written(remark):
    assert INDEX.checked(remark, "the rubric") == remark


@pytest.mark.parametrize("advises", [False, True])
@pytest.mark.parametrize(
    "false",
    [
        'You cite "NASA data".',
        'Add a reason after "the mayor drained the marsh".',
        'You could explain "the mayor drained the marsh".',
        'Change "the mayor drained the marsh" to "he drained it".',
        'You say "we should build a wall" and "the mayor drained the marsh".',
        'You open with "the mayor drained the marsh".',
        'Start a new paragraph after "the mayor drained the marsh".',
        'Try harder where you write "the mayor drained the marsh".',
        'You need evidence for "the mayor drained the marsh".',
    ],
)
def test_words_that_are_given_as_the_essays_must_be_in_it(false, advises):
    assert INDEX.checked(f"Clear. {false} Go on.", "", advises=advises) == "Clear. Go on."


def test_advice_is_taken_to_offer_its_words_in_any_language():
    remark = "Empieza con «Algunas personas piensan que»."
    assert INDEX.checked(remark, "", advises=True) == remark


def test_a_mended_quotation_keeps_the_denial_that_the_model_left_out():
    mended = INDEX.checked('It says "I do think we should build a wall around the old town".', "")
    assert mended == 'It says "I don\'t think we should build a wall around the old town".'
