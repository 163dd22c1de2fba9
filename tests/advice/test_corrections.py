from dataclasses import replace

import pytest

from grader import load_rubric
from grader.advice.corrections import corrections
from grader.domain.essay import Essay

RUBRIC = load_rubric("argumentative")


def notes(text, rubric=RUBRIC, **essay):
    return corrections(Essay("e", text, **essay), rubric)


@pytest.mark.parametrize(
    ("text", "written", "fix"),
    [
        ("We stayed home becuase it rained.", "becuase", "because"),
        ("It harms the enviorment we share.", "enviorment", "environment"),
        ("It is my favorit place.", "favorit", "favorite"),
        ("Futhermore, it is cheap.", "Futhermore", "Furthermore"),
        ("We dont need it.", "dont", "don't"),
        ("It costs alot of money.", "alot", "a lot"),
        ("It has 5 millions people.", "millions", "million"),
        ("The price falled last year.", "falled", "fell"),
        ("Many of them was walking.", "them was", "them were"),
        ("The graph show the rise.", "graph show", "graph shows"),
        ("I think she dont care.", "dont", "doesn't"),
        ("A laptop dont need it.", "dont", "doesn't"),
        ("The Electoral Collage is old.", "Collage", "College"),
        ("There is many reasons.", "is", "are"),
        ("Drivers should of stopped.", "of", "have"),
        ("Students will forgot the date.", "will forgot", "will forget"),
        ("She has went home.", "has went", "has gone"),
        ("They came with there children.", "there", "their"),
        ("I think its a good plan.", "its", "it's"),
        ("Buses are better then cars.", "then", "than"),
        ("We had a argument.", "a", "an"),
        ("For this reasons we left.", "this reasons", "these reasons"),
        ("It is good idea.", "good idea", "a good idea"),
        ("Groups are more easier.", "more easier", "easier"),
        ("I have many reason's.", "reason's", "reasons"),
        ("We waited untill noon.", "untill", "until"),
        ("We did'nt go.", "did'nt", "didn't"),
        ("Then i left.", "i", "I"),
        ("We went to the the park.", "the the", "the"),
    ],
)
def test_a_correction_names_the_words_and_the_fix(text, written, fix):
    [note] = notes(text)
    assert note.text.startswith(f"“{written}” → “{fix}”")
    assert written in note.quote
    assert text.index(note.quote) == note.start


@pytest.mark.parametrize(
    "text",
    [
        "My mom's favorite neighbor traveled to the theater to analyze the defense.",
        "My mum's favourite neighbour travelled to the theatre to analyse the defence.",
        "Atticus has courage. Shanice has one. Sellars, a critic, ate injera by the stroma.",
        "Strayer found that Okafor and Lindqvist agreed. Tanaka, a driverless fan, did not.",
        'Huck says, "we was gonna git thar becuase it wuz late," and he means it.',
        "She wrote ‘they dont beleive me’ on the wall.",
        "Read www.exampel.org/teh-page or write to jhon@exampel.org, says [Name].",
        "It is settled.\n\nWorks Cited\n\nSmith, Ann. teh journal of thigns. 2020.",
        "I like and support online classes, in a less distractive room.",
        "If it were an hour, a university would wait. All we can do is wait.",
        "Reading books is good, and the team are happy that it has got to stop.",
        "I wont everyone to play. Costs is another reason. The idea have having it won.",
        "Hands on learning is best, as it can increase they grades.",
        "We have learnt much, we have burnt the leaves, and she has dreamt of a pond.",
        "The panchayat asked to prepone the vote, because the tehsil has land ready.",
        "The lysosomes and telomeres were beyond our lens, and the ligand was stable.",
        "The area is 10^4 and the root is √teh.",
        "He says so:\n\n“" + "Them boys has went down befor dawn. " * 60 + "” (Twain 4)",
        "A number of cars are parked. Does it work? Let it go.",
        "Los estudiantes deberían poder usar sus teléfonos porque son herramientas muy útiles.",
    ],
)
def test_sound_english_names_quotations_and_other_languages_are_left_alone(text):
    assert notes(text) == ()


def test_the_assignments_own_terms_are_not_misspellings():
    text = "Each cell has a centrosome and a kinetin."
    assert notes("We weighed the protien today.")
    topic = replace(RUBRIC, topic="Explain what protien, kinetin and a centrosome do.")
    assert notes(f"We weighed the protien today. {text}", topic) == ()


@pytest.mark.parametrize(
    "text",
    [
        "We had reports an projects.",
        "One would be just try to pass.",
        "I agree because it true that we are tired.",
        "Your team has practice the same day.",
        "We ran home. an we slept.",
        "They agree with what I say, that children need rest.",
    ],
)
def test_a_slip_that_may_lie_in_another_word_is_left(text):
    assert notes(text) == ()


@pytest.mark.parametrize("flag", ["transcribed", "garbled"])
def test_slips_that_may_not_be_the_writers_are_not_corrected(flag):
    assert notes("We stayed home becuase it rained.", flags={flag: "It was misread."}) == ()


@pytest.mark.parametrize(
    "text",
    ["It will bea good day.", "It is injust to do so.", "Stop texing now.", "I sat onone side."],
)
def test_a_slip_for_one_of_several_words_gets_no_fix(text):
    [note] = notes(text)
    assert note.text.endswith("”: Check the spelling.")


def test_a_doubtful_word_is_queried_only_where_the_writer_misspells_others():
    text = "The stone stood in the square for years. " * 15 + "We saw the stele there."
    assert notes(text) == ()
    assert len(notes(f"{text} We left becuase our freinds did.")) == 3


def test_a_weak_essay_is_not_buried_and_keeps_its_commonest_mistakes():
    wrong = """belive diffrent benifit polution canidate happend completly poeple artical freinds
        recieve tecnology intresting arguement begining goverment definitly suprise"""
    text = " ".join(f"We saw the {word} there." for word in wrong.split())
    found = notes(f"{text} We left becuase of it, becuase of them and becuase of you.")
    assert len(found) == 12
    assert found[-1].text == "“becuase” → “because”. This comes up 3 times."
