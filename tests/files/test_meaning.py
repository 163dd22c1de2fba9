"""What the student meant a reader to read, in every format; or a flag where that is in doubt."""

import io
import textwrap

import pytest
from PIL import Image, ImageDraw, ImageFont

from grader.advice.corrections import corrections
from grader.text.sentences import plain
from tests.support.documents import (
    ESSAY,
    PARAGRAPHS,
    docx,
    line,
    odt,
    paragraph,
    pdf,
    picture,
    read,
    read_all,
    run,
    text_box,
    typed,
    zipped,
)
from tests.support.writing import TRAFFIC

FIRST, SECOND, THIRD = PARAGRAPHS
MATH = 'xmlns:m="http://schemas.openxmlformats.org/officeDocument/2006/math"'
BODY = "".join(paragraph(run(each)) for each in PARAGRAPHS)


def rtf(body):
    return r"{\rtf1\ansi " + body + "}"


def odt_style(family, settings):
    kind = f'style:name="S" style:family="{family}"'
    return f"<style:style {kind}><style:{family}-properties {settings}/></style:style>"


def texts(folder, files):
    return {name: (each.text, each.flags) for name, each in read_all(folder, files).items()}


def test_what_is_crossed_out_is_not_the_essay(tmp_path):
    kept, gone = "A wall would be wrong", " and realy bad"
    words = line(f"{kept}{gone}.", 700)
    files = {
        "word.docx": docx(paragraph(run(kept), run(gone, "<w:dstrike/>"), run("."))),
        "open.odt": odt(
            f'<text:p>{kept}<text:span text:style-name="S">{gone}</text:span>.</text:p>',
            odt_style("text", 'style:text-line-through-style="solid"'),
        ),
        "rich.rtf": rtf(rf"{kept}\strike {gone}\strike0 ."),
        "tag.html": f"<p>{kept} <s><b>and</b> realy</s> <del>bad</del>.</p>",
        "css.html": f'<p>{kept}<span style="text-decoration: line-through">{gone}</span>.</p>',
        "mark.md": f"{kept} ~~and realy bad~~.",
        "plain.txt": f"{kept} b\u0336a\u0336d\u0336.",
        "drawn.pdf": pdf(words + "190 703.5 m 264 703.5 l S"),
        "marked.pdf": pdf(
            words,
            annotations=[
                "/Subtype /StrikeOut /Rect [190 697 264 711] "
                "/QuadPoints [190 711 264 711 190 697 264 697]"
            ],
        ),
        "underlined.pdf": pdf(line(f"{kept}.", 700) + "72 698 m 190 698 l S"),
        "lined paper.pdf": pdf(line(f"{kept}.", 700) + "40 703.5 m 570 703.5 l S"),
    }
    found = texts(tmp_path, files)
    assert found == dict.fromkeys(found, (f"{kept}.", {})) and len(found) == len(files)


def test_an_essay_that_is_mostly_crossed_out_is_held(tmp_path):
    essay = read(tmp_path, "a.html", f"<p>Floods are bad.</p><s>{ESSAY}</s>")
    assert essay.text == "Floods are bad." and "crossed out" in essay.flags["unread"]


def part(name, *inside):
    inside = [f"<m:r><m:t>{each}</m:t></m:r>" if each[:1] != "<" else each for each in inside]
    return f"<m:{name}>{''.join(inside)}</m:{name}>"


def fraction(over, under):
    return part("f", part("num", over), part("den", under))


@pytest.mark.parametrize(
    ("equation", "typed_out"),
    [
        (fraction("1", "4"), "1/4"),
        (part("r", "<m:t>2</m:t>") + fraction("1", "2"), "2 1/2"),
        (fraction("x+1", "2a"), "(x+1)/(2a)"),
        (part("sSup", part("e", "10"), part("sup", "4")), "10^4"),
        (part("rad", "<m:radPr/><m:deg/>", part("e", "10000")), "√10000"),
        (part("rad", part("deg", "3"), part("e", "27")), "27^(1/3)"),
        (part("sSup", part("e", part("d", part("e", "x+1"))), part("sup", "n-1")), "(x+1)^(n-1)"),
        (part("nary", part("sub", "0"), part("sup", "1"), part("e", "x")), "∫_0^1 x"),
    ],
)
def test_an_equation_keeps_its_meaning(tmp_path, equation, typed_out):
    body = paragraph(run("It is "), f"<m:oMath {MATH}>{equation}</m:oMath>", run("."))
    assert read(tmp_path, "a.docx", docx(body)).text == f"It is {typed_out}."


def test_equations_and_powers_in_the_other_formats(tmp_path):
    mathml = "<math><mfrac><mn>1</mn><mn>4</mn></mfrac></math>"
    up = '<w:vertAlign w:val="superscript"/>'
    files = {
        "web.html": f"<p>On the 9<sup>th</sup>, {mathml} of 10<sup>-5</sup>.</p>",
        "word.docx": docx(
            paragraph(
                *(run("On the 9"), run("th", up), run(", 1/4 of 10")),
                *(run("-", up), run("5", up), run(".")),
            )
        ),
        "open.odt": odt(
            f"<text:p>On the 9th, <text:frame><text:object>{mathml}</text:object></text:frame> "
            'of 10<text:span text:style-name="S">-5</text:span>.</text:p>',
            odt_style("text", 'style:text-position="super 58%"'),
        ),
        "rich.rtf": rtf(
            r"On the 9{\super th}, {\mmath{\*\moMath{\mf{\mnum{\mr 1}}{\mden{\mr 4}}}}"
            r"{\mmathPict picture}} of 10\super -5\nosupersub ."
        ),
    }
    found = texts(tmp_path, files)
    assert list(found.values()) == [("On the 9th, 1/4 of 10^-5.", {})] * len(files)
    assert plain("10⁴ and 2½") == "10^4 and 2 1⁄2"


LEAD = "The miller puts it best when he speaks to the council about the flood of last spring:"
SPEECH = (
    "We was poor but we was honest, and they was hungrey all the way, and there wasnt nobody to "
    "feed them or to ask wether they had a home to go to."
)
CITED = f"{SPEECH} (Harlan 42)"


def test_a_block_quotation_is_a_quotation_in_every_format(tmp_path):
    def word(look):
        return docx(paragraph(run(LEAD)) + paragraph(run(CITED), look=look) + paragraph(run(THIRD)))

    block = [line(text, 676 - 14 * at, 108) for at, text in enumerate(textwrap.wrap(CITED, 65))]
    files = {
        "styled.docx": word('<w:pStyle w:val="Quote"/>'),
        "indented.docx": word('<w:ind w:left="720"/>'),
        "open.odt": odt(
            f'<text:p>{LEAD}</text:p><text:p text:style-name="S">{CITED}</text:p>'
            f"<text:p>{THIRD}</text:p>",
            odt_style("paragraph", 'fo:margin-left="0.5in"'),
        ),
        "rich.rtf": rtf(rf"{LEAD}\par\li720 {CITED}\par\pard {THIRD}"),
        "tag.html": f"<p>{LEAD}</p><blockquote><p>{CITED}</p></blockquote><p>{THIRD}</p>",
        "css.html": f'<p>{LEAD}</p><p style="padding-left: 40px">{CITED}</p><p>{THIRD}</p>',
        "mark.md": f"{LEAD}\n\n> {CITED}\n\n{THIRD}",
        "mail.txt": f"{LEAD}\n\n{textwrap.indent(textwrap.fill(CITED), '> ')}\n\n{THIRD}",
        "tab.txt": f"{LEAD}\n\t{CITED}\n{THIRD}",
        "page.pdf": pdf(line(LEAD, 700) + "".join(block) + typed([THIRD], top=624)),
    }
    essays = read_all(tmp_path, files)
    expected = f"{LEAD}\n\n“{SPEECH}” (Harlan 42)\n\n{THIRD}"
    assert {name: each.text for name, each in essays.items()} == dict.fromkeys(essays, expected)
    assert not corrections(essays["styled"], TRAFFIC)


@pytest.mark.parametrize(
    ("before", "look"),
    [
        (FIRST, '<w:ind w:left="720"/>'),  # nothing leads into it
        (LEAD, '<w:ind w:firstLine="720"/>'),
        (LEAD, '<w:ind w:left="720" w:hanging="720"/>'),
        (LEAD, '<w:numPr><w:numId w:val="1"/></w:numPr><w:ind w:left="720"/>'),
        ("Floods", '<w:pStyle w:val="Quote"/>'),  # the whole essay is set so
    ],
)
def test_other_indents_are_the_students_own_words(tmp_path, before, look):
    body = paragraph(run(before)) + paragraph(run(SECOND), look=look)
    assert read(tmp_path, "a.docx", docx(body)).text == f"{before}\n\n{SECOND}"


FIELDS = (
    "Our town should first fix its playing fields, and find the money. The officer says that the "
    "question of action on the national competition was put off until the 3rd of May."
)


def test_a_ligature_that_a_pdf_records_as_another_sign_is_mended_or_held(tmp_path):
    algebra = "If 3x and 3n are equal on the 2nd try, then H2O and mp3 files have no part in it."
    pages = {
        "digits": FIELDS.replace("ffi", "@").replace("fi", "3"),
        "comma": FIELDS.replace("ti", ","),
        "letter": FIELDS.replace("ti", "b"),
        "dropped": FIELDS.replace("ti", ""),
        "algebra": algebra,
    }
    found = texts(tmp_path, {f"{name}.pdf": pdf(typed([text])) for name, text in pages.items()})
    assert found["digits"] == found["comma"] == (FIELDS, {}) and found["algebra"] == (algebra, {})
    assert list(found["letter"][1]) == list(found["dropped"][1]) == ["garbled"]


def with_picture(draw):
    page, saved = Image.new("RGB", (900, 400), "white"), io.BytesIO()
    draw(ImageDraw.Draw(page))
    page.save(saved, "PNG")
    return zipped(
        {
            "word/document.xml": f'<w:document xmlns:w="w"><w:body>{BODY}</w:body></w:document>',
            "word/media/image1.png": saved.getvalue(),
        }
    )


def test_a_document_that_may_not_be_read_as_it_is_seen_is_held(tmp_path):
    writing, font = textwrap.fill(ESSAY, 80), ImageFont.load_default(22)
    stacked = line("1", 507, 100, 9) + "99 504 m 106 504 l S " + line("4", 495, 100, 9)
    cover = text_box(
        paragraph(run("Floods")), '<a:solidFill><a:srgbClr val="FFFFFF"/></a:solidFill>'
    )
    white = f'<div style="background: url(a.png); color: white">{ESSAY}</div>'
    cases = {
        "garbled": {
            "twice encoded.txt": "It isn’t fair.".encode().decode("cp1252"),
            "fraction.pdf": pdf(typed() + stacked),
        },
        "unread": {
            "writing.docx": with_picture(lambda d: d.text((9, 9), writing, "black", font)),
            "captioned.pdf": pdf(
                typed() + picture(box=(40, 0, 530, 500)) + line("Figure 1. My notes", 520)
            ),
            "old equation.docx": docx(
                BODY + "<w:p><w:r><w:object><OLEObject/></w:object></w:r></w:p>"
            ),
            "linked.html": f'<p>{FIRST}</p><img src="page2.png">',
        },
        "hidden_text": {
            "boxed.docx": docx(paragraph(cover.replace("wrapTopAndBottom", "wrapNone")) + BODY),
            "on a picture.html": white,
            "under.html": f'<p>{FIRST}</p><div style="position: absolute; background: #fff"></div>',
        },
        "not_own_words": {"comments.pdf": pdf(typed() + line("Commented [AB1]: Why?", 500, 480))},
        "": {
            "chart.docx": with_picture(lambda d: d.pieslice((50, 50, 350, 350), 0, 250, "blue")),
            "accents.txt": "The café isn’t “naïve”.".encode("cp1252"),
            "mac.txt": "The café isn’t “naïve”.".encode("mac_roman"),
        },
    }
    essays = read_all(
        tmp_path, {name: data for each in cases.values() for name, data in each.items()}
    )
    expected = {name.split(".")[0]: flag for flag, each in cases.items() for name in each}
    assert {name: "".join(essay.flags) for name, essay in essays.items()} == expected
