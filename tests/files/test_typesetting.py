"""What forms and typesetting do to a document's words."""

import textwrap

import pytest

from tests.support.documents import (
    ESSAY,
    ORDER,
    PARAGRAPHS,
    docx,
    line,
    odt,
    paragraph,
    pdf,
    picture,
    read_all,
    run,
    typed,
)

PROMPT = "Should the town build a wall? Type your answer in the box below."
ROWS = textwrap.wrap(" ".join(PARAGRAPHS), 80)
TYPED = ESSAY.replace("\n", "\\r")


def field(text, name="essay", more="/Ff 4096", look="/F 12 Tf 0 g"):
    where = f"/Rect [60 60 550 600] /DA ({look})"
    return f"/Subtype /Widget /FT /Tx /T ({name}) /V ({text}) {where} {more}"


def text_box(text):
    return f"/Subtype /FreeText /Contents ({text}) /Rect [60 60 550 300] /DA (/F 12 Tf 0 g)"


def form(*annotations):
    return pdf(line(PROMPT, 700), annotations=annotations)


def rows(texts, left=lambda place: 72):
    return "".join(line(text, 700 - 14 * at, x=left(at)) for at, text in enumerate(texts))


def numbered(every, x):
    return "".join(
        line(str(at + 1), 700 - 14 * at, x=x) * ((at + 1) % every == 0) + line(text, 700 - 14 * at)
        for at, text in enumerate(ROWS)
    )


BESIDE_A_CAP = rows([ROWS[0][1:], *ROWS[1:]], lambda at: 96 if at < 2 else 72)
CAP = line("T", 686, size=34)
BARS = "".join(picture("Dark", (80 + 90 * at, 200, 70, 100 + 80 * at)) for at in range(5))
STROKES = "/Subtype /Ink /Rect [60 60 550 600] /InkList [" + "[70 70 80 90] " * 200 + "]"
ONE_PARAGRAPH = {
    "numbered": pdf(numbered(1, 40)),
    "numbered by twos": pdf(numbered(2, 40)),
    "drop cap first": pdf(CAP + BESIDE_A_CAP),
    "drop cap last": pdf(BESIDE_A_CAP + CAP),
}
PDFS = ONE_PARAGRAPH | {
    "form": form(field("Mira Okafor", "Your name", ""), field(TYPED)),
    "worksheet": form(text_box(TYPED)),
    "scanned worksheet": pdf(picture(), annotations=[field(TYPED)]),
    "white field": form(field(TYPED), field(ORDER, "more", look="/F 12 Tf 1 g")),
    "hidden field": form(field(TYPED), field(ORDER, "more", "/F 2")),
    "empty form": form(field("")),
    "cover sheet": pdf(typed(), annotations=[field("English, Year 9", "course", "")]),
    "stylus": form(STROKES),
    "charts": pdf(typed(), BARS),
    "pasted page": pdf(typed(), picture(box=(72, 72, 460, 600))),
    "accents": pdf("BT /F 12 Tf 72 700 Td [(Ana\5s caf)-110(\5)445(e is near.)] TJ ET"),
    "no letters": pdf(line("The \0rst visit to the of\0ce was short.", 700)),
    "mark": pdf(
        "BT /F 12 Tf 72 700 Td (It has been open since the flood) Tj /F 8 Tf 4 Ts (1) Tj "
        "/F 12 Tf 0 Ts (. It is loved.) Tj ET" + line("1 See the record.", 90, size=9)
    ),
    "endnote": pdf(
        "BT /F 12 Tf 72 700 Td (It flooded) Tj /F 8 Tf 4 Ts (i) Tj /F 12 Tf 0 Ts ( every m) Tj "
        "/F 8 Tf 4 Ts (2) Tj /F 12 Tf 0 Ts ( of the town.) Tj ET",
        line("i See the record.", 600) + line("2 days were enough.", 500),
    ),
    "heading": pdf(rows([*ROWS[:-2], ROWS[-2] + "."]), line("References", 700)),
    "questions": pdf(*(line(f"Question {n}", 725) + typed() for n in (1, 2))),
}


@pytest.fixture(scope="module")
def essays(tmp_path_factory):
    return read_all(tmp_path_factory.mktemp("set"), {f"{n}.pdf": PDFS[n] for n in PDFS})


@pytest.mark.parametrize("case", ["form", "worksheet", "scanned worksheet"])
def test_a_typed_in_essay_is_read_without_the_printed_prompt(essays, case):
    assert (essays[case].text, essays[case].flags) == (ESSAY, {})
    assert "typed into" in essays[case].notes[0]


@pytest.mark.parametrize("case", ["white field", "hidden field"])
def test_a_field_that_cannot_be_seen_is_hidden_text(essays, case):
    assert (essays[case].text, essays[case].hidden_text) == (ESSAY, ORDER)


def test_a_cover_sheet_does_not_replace_the_essay(essays):
    assert essays["cover sheet"].text.startswith(ESSAY)


@pytest.mark.parametrize(
    ("case", "reason"),
    [("empty form", "answer box"), ("stylus", "scan"), ("pasted page", "page 2")],
)
def test_the_printed_words_are_not_graded_in_the_place_of_an_essay(essays, case, reason):
    assert reason in essays[case].problem


def test_a_typed_essay_with_a_page_of_charts_is_graded(essays):
    assert essays["charts"].text == ESSAY
    assert "picture" in essays["charts"].notes[0]


@pytest.mark.parametrize("case", ONE_PARAGRAPH)
def test_line_numbers_and_drop_caps_change_no_word(essays, case):
    assert essays[case].text == " ".join(PARAGRAPHS)


@pytest.mark.parametrize(
    ("case", "text"),
    [
        ("accents", "Ana´s café is near."),
        ("no letters", "The first visit to the office was short."),
        ("mark", "It has been open since the flood. It is loved.\n\nSee the record."),
        ("questions", f"Question 1\n\n{ESSAY}\n\nQuestion 2\n\n{ESSAY}"),
    ],
)
def test_a_pdf_comes_out_as_a_reader_sees_it(essays, case, text):
    assert essays[case].text == text


def test_an_endnotes_mark_is_dropped_and_a_power_is_kept(essays):
    assert essays["endnote"].text.startswith("It flooded every m^2 of the town.")


def test_a_heading_at_the_top_of_a_page_stands_alone(essays):
    assert essays["heading"].text.endswith(".\n\nReferences")


def test_drop_caps_and_symbols_in_word_processors(tmp_path):
    def sign(font, code):
        return f'<w:r><w:sym w:font="{font}" w:char="{code}"/></w:r>'

    cap = paragraph(run("T"), look='<w:framePr w:dropCap="drop"/>')
    greek = '<style:style style:name="G" style:family="text">'
    greek += '<style:text-properties style:font-name="Symbol"/></style:style>'
    essays = read_all(
        tmp_path,
        {
            "a.docx": docx(cap + paragraph(run("he "), sign("Symbol", "F061"), run(" plan."))),
            "b.docx": docx(
                paragraph(run("The "), run("a", '<w:rFonts w:ascii="Symbol"/>'), run(" plan."))
            ),
            "c.odt": odt(
                '<text:p>The <text:span text:style-name="G">\uf061</text:span> plan.</text:p>',
                greek,
            ),
            "d.rtf": r"{\rtf1\dropcapli3 T\par\pard he "
            r'{\field{\*\fldinst SYMBOL 97 \\f "Symbol" \\s 12}{\fldrslt\f3\fs24}} plan.}',
            "e.rtf": r"{\rtf1{\fonttbl{\f0 Arial;}{\f3\fcharset2 Symbol;}}The {\f3 a} plan.}",
            "f.html": '<p>The <font face="Symbol">a</font> plan.</p>',
            "unknown.docx": docx(paragraph(run("A plan."), sign("Webdings", "F050"))),
        },
    )
    assert "sign" in essays.pop("unknown").flags["garbled"]
    assert [essay.text for essay in essays.values()] == ["The α plan."] * 6
