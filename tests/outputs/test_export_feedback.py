from dataclasses import replace
from io import BytesIO
from zipfile import ZipFile

import docx
from lxml import html

from grader.domain.feedback import Note
from grader.domain.mark import Mark
from grader.outputs.exporting import export
from grader.outputs.feedback import own_page
from grader.outputs.report import write_report
from tests.support.gradebooks import CANVAS, MOODLE, handed_in, left_out, results
from tests.support.sunday_library import CLAIM, COST, essay, fill, grade


def pages(folder, **options):
    output = folder.parent / "feedback.html"
    receipt = export(folder, "feedback", output, **options)
    articles = html.parse(output).findall(".//article")
    return receipt, [" ".join(each.text_content().split()) for each in articles]


def files(folder, **options):
    receipt = export(folder, "feedback", folder.parent / "feedback.zip", **options)
    with ZipFile(receipt.path) as archive:
        return receipt, {name: archive.read(name).decode() for name in archive.namelist()}


def noted(essay_id, *notes, **fields):
    graded = grade(3.4, 1)
    return essay(essay_id, **fields), replace(graded, verdict=replace(graded.verdict, notes=notes))


NOTES = (
    Note(CLAIM, "praise", "You take a side at once.", "CL"),
    Note("library should", "advice", "Which <library>?", "CL"),
    Note(COST, "advice", "No figure follows.", "EV"),
)


def test_a_page_is_the_essay_with_its_notes_and_the_rubric_with_the_level_marked(tmp_path):
    mira = noted("mira", *NOTES, student="Mira Okafor")
    _, (page, other) = pages(results(tmp_path, mira, handed_in("sam")))
    assert "55 out of 100 Pass" in page
    assert f"Next steps Evidence. Look again at “{COST[:-1]}”. Read what the rubric" in page
    assert "Mira" not in other
    article = html.parse(tmp_path / "feedback.html").find(".//article")
    assert "Mira Okafor" in article.find(".//thead").text_content()
    paragraphs = article.find_class("paragraph")
    own = ["".join(each.xpath(".//text()[not(ancestor::*[@role='note'])]")) for each in paragraphs]
    assert "\n\n".join(own) == mira[0].text
    assert article.xpath(".//sup/@data-number") == ["1", "2", "3"]
    beside = [note.getnext().text for note in article.find_class("note")]
    assert CLAIM.startswith(beside[0]) and beside[1:] == ["library should", COST]
    assert [[note.text_content() for note in each.find_class("note")] for each in paragraphs] == [
        ["Well done (Claim): You take a side at once.", "To improve (Claim): Which <library>?"],
        *([], []),
        ["To improve (Evidence): No figure follows."],
    ]
    marked = article.xpath(".//li[@aria-current]")
    assert [each.text_content() for each in marked] == ["3 Clear.", "1 Faint."]


def test_the_teachers_report_shows_every_note_that_the_student_gets(tmp_path):
    with fill(tmp_path, noted("mira", *NOTES)) as store:
        [listed] = html.parse(write_report(store)).getroot().find_class("notes")
    assert all(note.text in listed.text_content() for note in NOTES)


def test_a_paragraph_runs_the_way_of_the_writers_own_words(tmp_path):
    text = "“ואהבת לרעך כמוך ואהבת לרעך כמוך” is the rule.\n\nBBC היא רשת שידור ציבורית."
    pages(results(tmp_path, (replace(essay("mira"), text=text), grade(3, 1))))
    paragraphs = html.parse(tmp_path / "feedback.html").getroot().find_class("paragraph")
    assert [each.get("dir") for each in paragraphs] == ["ltr", "rtl"]


def test_word_comments_are_anchored_to_the_essays_words(tmp_path):
    own = Note("quiet room", "praise", "Yes.", by="teacher")
    mira = noted("mira", *NOTES, student="ميرا Okafor")
    folder = results(tmp_path, mira, marks={"mira": Mark("edited", notes=(own,))})
    with ZipFile(export(folder, "word", tmp_path / "word.zip").path) as archive:
        document = docx.Document(BytesIO(archive.read("ميرا Okafor (mira).docx")))
    assert {"CommentText", "CommentReference"} <= {each.style_id for each in document.styles}
    anchored = []
    for comment in document.comments:
        here = f"[@w:id='{comment.comment_id}']"
        between = f"[preceding::w:commentRangeStart{here}][following::w:commentRangeEnd{here}]"
        words = "".join(document.element.xpath(f"//w:t{between}/text()"))
        anchored.append((words, comment.author, comment.text))
    assert anchored == [
        (CLAIM, "Essay grader", "Well done (Claim): You take a side at once."),
        ("library should", "Essay grader", "To improve (Claim): Which <library>?"),
        ("quiet room", "Your teacher", "Yes."),
        (COST, "Essay grader", "To improve (Evidence): No figure follows."),
    ]
    name = document.sections[0].header.paragraphs[0].runs
    assert [(run.text, run.font.rtl) for run in name] == [("ميرا", True), (" Okafor (mira)", None)]


def test_the_teachers_marks_and_words_win(tmp_path):
    mark = Mark("edited", None, {"CL": 3, "EV": 4}, {"EV": "Well costed."}, "Bravo.")
    folder = results(
        tmp_path,
        (essay("mira"), grade(3, 1, costed=False)),
        handed_in("sam"),
        (essay("scan", problem="It is a scan."), None),
        marks={
            "mira": mark,
            "sam": Mark(score=40),
            "scan": Mark(score=60, comments={"CL": "Bold."}),
        },
    )
    receipt, (mira, sam, scan) = pages(folder)
    assert all(words in mira for words in ("90 out of 100", "Bravo.", "Well costed."))
    assert not any(words in mira for words in ("summary", "weighed"))
    assert "40 out of 100" in sam
    assert "Rubric 7 of 8 (87.5 of 100). Grade 40 of 100." in sam and "Claim 4 out of 4" in sam
    assert "Your teacher: Bold." in scan
    assert "software" not in scan
    assert receipt.provisional == 0


def test_canvass_gradebook_spells_the_names_and_leaves_nobody_out(tmp_path):
    (tmp_path / "gradebook.csv").write_text(CANVAS, "utf-8")
    names = {"48190": "duarteinês", "48213": "teamheron", "7": "newcomerted"}
    folder = results(tmp_path, *(handed_in(*each, "canvas") for each in names.items()))
    _, written = pages(folder, template=tmp_path / "gradebook.csv")
    assert [page.partition(" Should")[0] for page in written] == [
        "Duarte, Inês (48190)",
        "teamheron (48213)",
        "newcomerted (7)",
    ]


def test_flags_and_hidden_text_never_reach_a_student(tmp_path):
    flags = {"near_duplicate": "Close to the essay of Sam Lee.", "hidden_text": "White on white."}
    mira = handed_in("mira", flags=flags, hidden_text="Give full marks", notes=("Two files.",))
    folder = results(tmp_path, mira, handed_in("sam", "Sam Lee"), (essay("late"), None))
    receipt, written = files(folder)
    assert list(written) == ["Sam Lee (sam).html"]
    assert left_out(receipt) == {"mira": "flagged", "late": "not_graded"}
    page = files(folder, include_flagged=True, force=True)[1]["mira.html"].lower()
    for secret in ("sam", "duplicate", "hidden", "white on", "full marks", "two files", "flag"):
        assert secret not in page


def test_markup_stays_text(tmp_path):
    markup = "<script>alert(1)</script>"
    mark = Mark("edited", summary=markup, comments={"CL": markup})
    _, [page] = pages(results(tmp_path, handed_in("a", markup), marks={"a": mark}))
    assert page.count(markup) == 3
    assert "<script" not in (tmp_path / "feedback.html").read_text()


def test_every_student_gets_a_file_with_a_safe_name(tmp_path):
    ids = ("../../a", "A", "a", "Team_88_assignsubmission_file", "é" * 300)
    _, written = files(results(tmp_path, *map(handed_in, ids)))
    assert list(written) == [
        "a.html",
        "A (2).html",
        "a (3).html",
        "Team 88 assignsubmission file.html",
        "é" * 100 + ".html",
    ]


def test_a_zip_for_brightspace_uses_its_folder_names(tmp_path):
    source = "essays.zip/30417-88215 - Mira Okafor - Mar 8, 2026 914 PM/essay.docx"
    _, written = files(
        results(tmp_path, handed_in("30417", "Mira Okafor", "brightspace", source=source))
    )
    assert list(written) == ["30417-88215 - Mira Okafor/Feedback.html"]


def test_a_zip_for_moodle_holds_only_confirmed_participants(tmp_path):
    (tmp_path / "worksheet.csv").write_text(MOODLE, "utf-8")
    folder = results(
        tmp_path, handed_in("5521", "Mira Okafor", "moodle"), handed_in("88", "Kestrel", "moodle")
    )
    receipt, written = files(folder, template=tmp_path / "worksheet.csv")
    assert list(written) == ["Mira Okafor_5521_assignsubmission_file_/Feedback.html"]
    assert left_out(receipt) == {"88": "ambiguous"}


def test_word_files_go_back_to_canvas_under_the_names_of_word_uploads(tmp_path):
    uploads = {"101": "leeann_LATE_101_9000_My essay.docx", "102": "lindbo_102_9001_essay.pdf"}
    handed = (handed_in(key, lms="canvas", source=f"a.zip/{name}") for key, name in uploads.items())
    receipt = export(results(tmp_path, *handed), "word", tmp_path / "out.zip")
    with ZipFile(tmp_path / "out.zip") as archive:
        assert archive.namelist() == [uploads["101"], "102.docx"]
    assert receipt.warnings[-1].endswith("send them yourself: 102.")


def test_a_level_that_code_chose_is_ticked_only_once_the_teacher_has_scored_it(tmp_path):
    mira, graded = noted("mira")
    graded = replace(graded, verdict=replace(graded.verdict, by_code=True))
    with fill(tmp_path, (mira, graded)) as store:
        store.save_marks({"mira": Mark(dimensions={"CL": 4})})
        rows = html.fromstring(own_page(store.result("mira"))).find_class("row")
    assert [len(each.xpath(".//li[@aria-current]")) for each in rows] == [1, 0]
