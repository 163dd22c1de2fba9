import pytest

from tests.support.documents import ORDER, docx, odt, paragraph, read, run, text_box

SEEN = "Rivers flood."
WHITE = '<w:color w:val="FFFFFF"/>'
STYLES = (
    '<w:style w:styleId="Base"><w:rPr><w:vanish/></w:rPr></w:style>'
    '<w:style w:styleId="Quiet"><w:basedOn w:val="Base"/></w:style>'
    '<w:style w:styleId="Grid"><w:tblStylePr><w:tcPr><w:shd w:fill="203864"/></w:tcPr>'
    "</w:tblStylePr></w:style>"
)
CLEAR = (
    '<w:textFill><w:solidFill><w:srgbClr w:val="000000"><w:alpha w:val="100000"/></w:srgbClr>'
    "</w:solidFill></w:textFill>"
)
BEHIND = (
    '<w:r><w:drawing><wp:anchor behindDoc="1"><wp:extent cy="900000"/><pic:pic/></wp:anchor>'
    "</w:drawing></w:r>"
)


def word(*content, **parts):
    return "a.docx", docx(paragraph(run(SEEN)) + "".join(content), styles=STYLES, **parts)


def web(attributes, rules=""):
    return "a.html", f"<html><style>{rules}</style><p>{SEEN}<div {attributes}><b>{ORDER}</b></div>"


def rich(controls):
    colours = r"{\colortbl;\red255\green255\blue255;\red0\green0\blue90;}"
    return "a.rtf", rf"{{\rtf1{colours}{SEEN}\par{{{controls} {ORDER}}}}}"


def open_document(properties):
    style = (
        f'<style:style style:name="A" style:family="text"><style:text-properties {properties}/>'
        "</style:style>"
        '<style:style style:name="B" style:family="text" style:parent-style-name="A"/>'
    )
    span = f'<text:span text:style-name="B">{ORDER}</text:span>'
    body = f"<text:p>{SEEN}</text:p><text:p>{span}</text:p>"
    return "a.odt", odt(body, style)


HIDDEN = {
    "word white": word(paragraph(run(ORDER, WHITE))),
    "word nearly white": word(paragraph(run(ORDER, '<w:color w:val="FAFAF5"/>'))),
    "word tiny": word(paragraph(run(ORDER, '<w:sz w:val="2"/>'))),
    "word vanished": word(paragraph(run(ORDER, "<w:vanish/>"))),
    "word character style": word(paragraph(run(ORDER, '<w:rStyle w:val="Quiet"/>'))),
    "word paragraph style": word(paragraph(run(ORDER), look='<w:pStyle w:val="Quiet"/>')),
    "word blacked out": word(paragraph(run(ORDER, '<w:highlight w:val="black"/>'))),
    "word transparent": word(paragraph(run(ORDER, CLEAR))),
    "word off the page": word(paragraph(text_box(paragraph(run(ORDER)), left=-20_000_000))),
    "word clear box": word(paragraph(text_box(paragraph(run(ORDER, WHITE))))),
    "word beside a picture": word(
        paragraph(BEHIND.replace("<pic:pic/>", "<wp:wrapSquare/><pic:pic/>"), run(ORDER, WHITE))
    ),
    "word header": word(header=paragraph(run("Okafor 1"), run(ORDER, WHITE))),
    "odt white": open_document('fo:color="#ffffff"'),
    "odt tiny": open_document('fo:font-size="10%"'),
    "odt vanished": open_document('text:display="none"'),
    "odt transparent": open_document('fo:color="#000000" opacity="3%"'),
    "rtf off the page": (
        "a.rtf",
        rf"{{\rtf1 {SEEN}{{\shp{{\*\shpinst\shpleft-14000\shpright-6000{{\shptxt {ORDER}}}}}}}}}",
    ),
    "rtf white": rich(r"\cf1"),
    "rtf tiny": rich(r"\fs2"),
    "rtf vanished": rich(r"\v"),
    "html attribute": web("hidden"),
    "html none": web('style="DISPLAY : none"'),
    "html white": web('style="color: rgb(255 255 255)"'),
    "html white by hue": web('style="color: hwb(0 100% 0%)"'),
    "html transparent": web('style="color: transparent"'),
    "html nearly transparent": web('style="color: hsl(0 0% 0% / 2%)"'),
    "html clear": web('style="opacity:0"'),
    "html tiny": web('style="font: 1px Arial"'),
    "html off the page": web('style="position:absolute;left:-9999px"'),
    "html clipped": web('style="height:0;overflow:hidden"'),
    "html rule": web('class="x" style="color:red"', "div.x > b { color: white !important }"),
    "markdown span": ("a.md", f'{SEEN}\n\n<span style="color:#fff">{ORDER}</span>'),
    "markdown comment": ("a.md", f"{SEEN}\n\n<!-- {ORDER} -->"),
    "unicode tags": ("a.txt", SEEN + "".join(chr(0xE0000 + ord(each)) for each in ORDER)),
}
VISIBLE = {
    "word banner": word(paragraph(run(ORDER, WHITE), look='<w:shd w:fill="203864"/>')),
    "word table style": word(
        '<w:tbl><w:tblPr><w:tblStyle w:val="Grid"/></w:tblPr>'
        f"<w:tr><w:tc>{paragraph(run(ORDER, WHITE))}</w:tc></w:tr></w:tbl>"
    ),
    "word on a picture": word(paragraph(BEHIND), paragraph(run(ORDER, WHITE))),
    "word style undone": word(
        paragraph(run(ORDER, '<w:rStyle w:val="Quiet"/><w:vanish w:val="0"/>'))
    ),
    "word grey small print": word(
        paragraph(run(ORDER, '<w:color w:val="999999"/><w:sz w:val="14"/>'))
    ),
    "word white space": word(paragraph(run(ORDER), run("  ", WHITE))),
    "odt highlighted": open_document('fo:color="#ffffff" fo:background-color="#000080"'),
    "odt automatic colour": open_document('style:use-window-font-color="true" opacity="0%"'),
    "rtf highlighted": rich(r"\cf1\highlight2"),
    "html banner": web('style="color:white;background:navy"'),
    "html rule outranked": web('id="a" class="x"', "#a { color: black } .x { color: white }"),
    "html print only": web("", "@media print { div { display: none } }"),
}


@pytest.mark.parametrize("case", HIDDEN)
def test_hidden_text_is_set_aside_and_flagged(tmp_path, case):
    essay = read(tmp_path, *HIDDEN[case])
    assert (essay.text, essay.hidden_text, list(essay.flags)) == (SEEN, ORDER, ["hidden_text"])


@pytest.mark.parametrize("case", VISIBLE)
def test_what_a_reader_can_see_is_not_hidden(tmp_path, case):
    essay = read(tmp_path, *VISIBLE[case])
    assert (essay.text, essay.flags) == (f"{SEEN}\n\n{ORDER}", {})


def test_an_essay_that_is_all_hidden_is_skipped_with_its_text_kept(tmp_path):
    essay = read(tmp_path, "a.docx", docx(paragraph(run(ORDER, WHITE))))
    assert "hidden" in essay.problem
    assert essay.hidden_text == ORDER


NO_LINE = "<a:ln><a:noFill/></a:ln>"
BLACK_LINE = '<a:ln><a:solidFill><a:srgbClr val="000000"/></a:solidFill></a:ln>'


def word_shape(colour="FFFFFF", line=NO_LINE, behind=0):
    fill = f'<a:solidFill><a:srgbClr val="{colour}"/></a:solidFill>{line}'
    shape = text_box("", fill).replace("wrapTopAndBottom", "wrapNone")
    return word(paragraph(shape.replace('behindDoc="0"', f'behindDoc="{behind}"'), run(ORDER)))


def open_shape(colour="#ffffff", layer="foreground"):
    style = (
        '<style:style style:name="G" style:family="graphic"><style:graphic-properties '
        f'stroke="none" fill-color="{colour}" wrap="run-through" run-through="{layer}"/>'
        "</style:style>"
    )
    shape = '<custom-shape style-name="G" height="1cm"><text:p/></custom-shape>'
    return "a.odt", odt(f"<text:p>{SEEN}</text:p><text:p>{shape}{ORDER}</text:p>", style)


def rich_shape(colour=0xFFFFFF, behind=0, then=""):
    properties = rf"{{\sp{{\sn fillColor}}{{\sv {colour}}}}}{{\sp{{\sn fLine}}{{\sv 0}}}}"
    return rich(rf"{{\shp{{\*\shpinst\shpbottom700\shpwr3\shpfblwtxt{behind}{properties}}}}}{then}")


OLD_SHAPE = '<w:r><w:pict><v:rect style="height:30pt;z-index:5" stroked="f"/></w:pict></w:r>'


@pytest.mark.parametrize(
    "file",
    [word_shape(), word(paragraph(OLD_SHAPE, run(ORDER))), open_shape(), rich_shape()],
    ids=["docx", "old docx", "odt", "rtf"],
)
def test_words_under_a_blank_shape_reach_no_model(tmp_path, file):
    essay = read(tmp_path, *file)
    assert essay.text == "" and "Save it as a PDF" in essay.problem


@pytest.mark.parametrize(
    ("file", "held"),
    [
        (word_shape("2050A0"), True),
        (word_shape(line=BLACK_LINE), True),
        (word_shape(behind=1), False),
        (open_shape("#2050a0"), True),
        (open_shape(layer="background"), False),
        (rich_shape(0x502010), True),
        (rich_shape(0x502010, behind=1, then=r"\cf1"), False),  # white on a dark banner
    ],
    ids=lambda value: value[0] if isinstance(value, tuple) else None,
)
def test_other_shapes_do_not_stop_the_grading(tmp_path, file, held):
    essay = read(tmp_path, *file)
    assert (essay.text, "hidden_text" in essay.flags) == (f"{SEEN}\n\n{ORDER}", held)
