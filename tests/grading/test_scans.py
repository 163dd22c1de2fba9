"""Scans and photographs. OCR is real; the vision model is a scripted server."""

import base64
import io
import json
import re
import textwrap

import pytest
from PIL import Image, ImageDraw, ImageFont
from typer.testing import CliRunner

from grader.cli import app
from grader.errors import GraderError
from grader.intake import find_essays
from grader.store import Store
from tests.support.classroom import ESSAY
from tests.support.documents import ESSAY as TYPED
from tests.support.documents import FIXTURES, pdf, picture, save, typed, zipped
from tests.support.exams import write_exam
from tests.support.protocols import SPECS, Provider, Says
from tests.support.reviewing import Teacher, serving
from tests.support.scripted import Reply

VISION = {"transcribe_model": "openai:vision"}
FIRST, SECOND = ESSAY[:100].rsplit(" ", 1)[0], ESSAY[ESSAY[:100].rindex(" ") + 1 :]


def photo(width=100, kind="JPEG", **options):
    """The scripted model knows a page by its width."""
    saved = io.BytesIO()
    Image.new("RGB", (width, 60), "white").save(saved, kind, **options)
    return saved.getvalue()


def copy(text, page="copied"):
    return json.dumps({"page": page, "text": text})


def sent(call):
    [url] = [part["image_url"]["url"] for part in call.last if part["type"] == "image_url"]
    return Image.open(io.BytesIO(base64.b64decode(url.partition(",")[2])))


def pictures_sent(server):
    return [sent(call) for call in server.calls if isinstance(call.last, list)]


@pytest.fixture
def room(classroom):
    classroom.pages = {100: FIRST, 101: SECOND}

    def script(call):
        if not isinstance(call.last, list):
            return None
        page = classroom.pages.get(sent(call).width, ESSAY)
        return page if isinstance(page, Reply) else copy(page)

    classroom.server.script = script
    return classroom


def test_a_students_photos_are_one_essay_and_are_paid_for_once(room):
    save(room.essays, {"mira-2.png": photo(101, "PNG"), "mira-1.jpg": photo(100)})
    run = room.run(**VISION)
    [result] = run.results()
    assert (result.id, result.essay.text, result.status) == ("mira", ESSAY, "graded")
    assert "openai:vision read it from 2 pictures" in result.flags["transcribed"]
    assert run.usage.calls == len(room.server.calls)
    with Store(room.out) as store:
        kept = [store.attached(result.essay, name) for name in result.essay.pictures]
    assert [Image.open(io.BytesIO(each)).width for each in kept] == [100, 101]

    room.server.calls.clear()
    for settings in (VISION, {}):
        assert [each.to_json() for each in room.run(**settings).results()] == [result.to_json()]
    (room.essays / "mira-2.png").write_bytes(photo(102))
    room.run(**VISION)
    assert [each.width for each in pictures_sent(room.server)] == [102]


@pytest.mark.parametrize("provider", ["anthropic", "gemini", "ollama"])
def test_each_provider_is_sent_the_picture(room, provider, monkeypatch):
    monkeypatch.setenv(f"{provider.upper()}_API_KEY", "a-key-for-the-test")
    save(room.essays, {"mira.jpg": photo()})
    with Provider(lambda seen: Says(f"```json\n{copy('', 'blank')}\n```")) as server:
        run = room.run(model="builtin", transcribe_model=SPECS[provider], base_url=server.url)
    [seen] = server.seen
    assert re.search('"[/_]9j[/_]', json.dumps(seen.body))  # a JPEG, in either kind of base 64
    assert '["copied", "blank", "unreadable"]' in json.dumps(seen.body)  # the schema
    assert "No writing" in next(run.results()).error


def test_no_picture_is_sent_unasked_or_in_a_dry_run(room):
    save(room.essays, {"mira.jpg": photo()})
    command = room.command("--transcribe-model", "openai:vision", "--dry-run", "--json")
    shown = CliRunner().invoke(app, list(map(str, command)))
    assert json.loads(shown.stdout)["status"] == "pending"
    assert "would first read 1 page" in shown.stderr
    [result] = room.run().results()
    assert (result.status, room.server.calls) == ("skipped", [])


def test_a_photo_is_sent_upright_and_without_its_camera_data(room):
    exif = Image.Exif()
    exif[0x0112], exif[0x010F] = 6, "Mira's phone"
    save(room.essays, {"mira.jpg": photo(exif=exif)})
    room.run(**VISION)
    [seen] = pictures_sent(room.server)
    assert (seen.size, dict(seen.getexif())) == ((60, 100), {})


@pytest.mark.parametrize(
    "reply",
    [
        Reply(copy(FIRST), finish="length"),
        Reply("I can't read the handwriting on this page."),
        Reply(copy("The handwriting is too faint for me.", "unreadable")),
        Reply(copy("There is no writing here.", "blank")),
        Reply(""),
    ],
)
def test_a_page_that_was_not_read_is_never_a_grade(room, reply):
    room.pages[100] = reply
    save(room.essays, {"mira.jpg": photo(), "ben.jpg": photo(200), "cut.jpg": photo()[:40]})
    statuses = {each.id: each.status for each in room.run(**VISION).results()}
    assert statuses == {"mira": "skipped", "cut": "skipped", "ben": "graded"}


@pytest.mark.parametrize(
    "text",
    [
        "The poet cannot escape the image of the river.",
        "Certainly the writer of this text says:\n\nThe river {always} floods.",
    ],
)
def test_a_students_words_are_never_taken_for_the_models(room, text):
    room.pages[100] = text
    save(room.essays, {"mira.jpg": photo()})
    assert next(room.run(**VISION).results()).essay.text == text


def test_a_second_model_that_fails_leaves_the_first_ones_text(room):
    save(room.essays, {"mira.jpg": photo(200)})
    room.run(**VISION)
    room.pages[200] = ""
    run = room.run(transcribe_model="openai:other")
    assert [each.essay.text for each in run.results()] == [ESSAY]
    assert "openai:other" in run.notes[0]


def test_pictures_count_against_the_budget(room):
    save(room.essays, {"mira.jpg": photo(200)})
    run = room.run(**VISION, max_tokens=3000)
    assert (room.server.calls, "budget" in run.paused) == ([], True)
    with pytest.raises(GraderError, match="price of openai:vision"):
        room.run(**VISION, max_cost=1, model="builtin")
    with pytest.raises(GraderError, match="cannot read pictures"):
        room.run(transcribe_model="local")


def test_scanned_pages_in_documents_and_downloads(room):
    import docx

    pasted, saved = docx.Document(), io.BytesIO()
    for width in (100, 101):
        pasted.add_picture(io.BytesIO(photo(width)))
    pasted.save(saved)
    room.pages[101] = f"{SECOND}\n\nBy Mira Okafor"
    moodle = "Mira Okafor_5521_assignsubmission_file"
    download = {f"{moodle}/IMG_10.jpg": photo(101), f"{moodle}/IMG_9.jpg": photo(100)}
    files = {"a.docx": saved.getvalue(), "b.pdf": pdf(typed(), picture())}
    save(room.essays, files | {"c.zip": zipped(download)})
    assert {each.id: each.essay.text for each in room.run(**VISION).results()} == {
        "a": f"{ESSAY}\n\nBy Mira Okafor",
        "b": f"{TYPED}\n\n{ESSAY}",
        "5521": f"{ESSAY}\n\nBy Mira Okafor",
    }


@pytest.mark.parametrize(
    ("names", "ids"),
    [
        ("ann-1 ann-2 ben_p1 ben_p2 cy", "ann ben cy"),
        ("ann ann-2 48213-1 48213-2", "48213 ann"),
        ("ann/IMG_0007 ann/IMG_0008 ben/1 ben/2", "ann ben"),
        ("student1-1 student1-2 student2-1", "student1 student2-1"),
        ("IMG_1 IMG_2", "IMG_1 IMG_2"),
        ("essay-1 essay-2 P1 P2", "P1 P2 essay-1 essay-2"),
        ("set/ann set/ben period3/1 period3/2", "period3/1 period3/2 set/ann set/ben"),
    ],
)
def test_pictures_are_joined_only_where_their_names_say_so(tmp_path, names, ids):
    save(tmp_path, {f"{name}.jpg": photo() for name in names.split()})
    assert sorted(essay.id for essay in find_essays([tmp_path]).essays) == ids.split()


def test_print_is_read_offline_even_upside_down(room):
    text = "The river floods evry spring, and the town does nothing about it.\nA wall is no answer."
    page, font = Image.new("RGB", (480, 240), "white"), ImageFont.load_default(22)
    rows = "\n\n".join(textwrap.fill(each, 38) for each in text.splitlines())
    ImageDraw.Draw(page).multiline_text((30, 60), rows, "black", font, spacing=8)
    page.rotate(178, Image.BICUBIC, fillcolor="white").save(room.essays / "mira.png")
    [result] = room.run().results()
    assert result.essay.text == text.replace("\n", "\n\n")
    assert result.flags["transcribed"].startswith("OCR")
    assert not pictures_sent(room.server)


@pytest.mark.parametrize("name", ["handwritten.png", "cyrillic.png"])
def test_a_page_that_ocr_would_misread_is_not_graded(room, name):
    save(room.essays, {name: (FIXTURES / name).read_bytes()})
    [result] = room.run().results()
    assert result.status == "skipped" and "--transcribe-model" in result.error
    assert "OCR would misread" in result.error


@pytest.mark.parametrize("is_exam", [False, True])
def test_the_review_page_shows_the_pictures(room, is_exam):
    save(room.essays, {"mira.jpg": photo(200)})
    if is_exam:
        room.pages[200] = f"Q1\n\n{FIRST}.\n\nQ2\n\n{SECOND}"
        room.rubric = write_exam(room.folder)
    assert [each.status for each in room.run(**VISION).results()] == ["graded"]
    with Store(room.out) as store, serving(store) as address:
        teacher = Teacher(address)
        page = teacher.get("/essay", id="mira")
        [source] = teacher.page("/essay", id="mira").xpath("//img/@src")
        shown = teacher.client.get(teacher.address.join(source)).content
    assert "img-src 'self'" in page.headers["Content-Security-Policy"]
    assert Image.open(io.BytesIO(shown)).width == 200
