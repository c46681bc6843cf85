"""A class's results, from the learners' boards to the teacher's table and plot."""

import csv
import io
import shutil
import unicodedata
from pathlib import Path
from types import SimpleNamespace
from zipfile import ZIP_BZIP2, ZIP_DEFLATED, ZIP_LZMA, ZipFile, ZipInfo

import pandas as pd
import pytest
from matplotlib.figure import Figure

from istanbul_widget import learn
from istanbul_widget.teaching import gather, read_course, stopwatch
from istanbul_widget.teaching.classroom.reports import LONG_AT_WORK, Work
from istanbul_widget.teaching.classroom.results import results_of
from istanbul_widget.teaching.course import built_in
from istanbul_widget.teaching.coursework import Coursework
from istanbul_widget.teaching.progress import Progress
from tests.live.support import click, send, view
from tests.teaching.samples import lesson

RELEASED = Path(__file__).with_name("results-of-release-1.csv")  # as bf49d06 wrote it, in Japanese
IDS = ("one", "two", "three")
COURSE = [lesson(id=each, title={"en": each.title(), "ja": f"課題{n}"}) for n, each in enumerate(IDS, 1)]
ODD_NAMES = [
    "=1+1",
    "@home",
    "007",
    "NA",
    'O\'Neil, "Pat"',
    "<b>Bo</b>",
    "$x^$",
    "山田 花子",
    "Ayşe",
    "../up",
]
NAMES = [*ODD_NAMES, *(f"Learner {letter}" for letter in "ABCDEFGHIJKLMNO")]
HEADER = "learner,lesson,title,stars,attempts,hints\n"
COUNTS = ["solved", "stars", "wrong", "hints", "minutes", "stuck_at"]


def study(name, solves, fails, clock):
    """Solves the first lessons in a minute each, and then fails the next so many times."""
    work = Coursework(read_course(COURSE), name)
    for each in work.course.lessons[:solves]:
        attempt = work.open(each, "en")
        clock.now += 60
        for action in attempt.script.solution:
            attempt.apply(action)
            attempt.play_bots()
    for _ in range(fails):
        work.open(work.course.lessons[solves], "en").apply("move 11, leave, skip, end")


def hand_in(name, path, lang="en"):
    school = learn(COURSE, learner=name, lang=lang)
    try:
        return school.hand_in(path)
    finally:
        school.close()


@pytest.fixture
def clock(monkeypatch):
    clock = SimpleNamespace(now=0.0)
    monkeypatch.setattr(stopwatch, "monotonic", lambda: clock.now)
    return clock


@pytest.fixture
def inbox(tmp_path):
    (tmp_path / "inbox").mkdir()
    return tmp_path / "inbox"


@pytest.fixture
def aki(inbox, clock):
    study("Aki", 1, 2, clock)
    return hand_in("Aki", inbox)


def counts(results):
    return {
        row.pop("learner"): list(row.values())
        for row in results.table[["learner", *COUNTS]].to_dict("records")
    }


def marks(results):
    """What the plot writes in each cell, by the labels of its row and column."""
    ax = results.plot(Figure().subplots())
    rows, columns = ([each.get_text() for each in axis.get_ticklabels()] for axis in (ax.yaxis, ax.xaxis))
    cells = [(*text.get_position(), text.get_text()) for text in ax.texts]
    return {(rows[int(y)] if y > 0 else "", columns[int(x)]): text for x, y, text in cells if x > 0}


AKI = {"Aki": [1, 3, 2, 0, 1.0, "Two"]}


def test_a_class_of_25_hands_in_as_classes_do(inbox, clock, tmp_path):
    expected, files = {}, []
    hand_in(NAMES[1], inbox)  # too early, and again below
    for number, name in enumerate(NAMES):
        solves, fails = number % 3, number % 4
        study(name, solves, fails, clock)
        files.append(hand_in(name, inbox, lang=("en", "ja")[number % 2]))
        expected[name] = [solves, 3 * solves, fails, 0, solves, IDS[solves].title() if fails else ""]
    assert {file.parent for file in files} == {inbox}
    shutil.copy(files[2], inbox / "results (1).csv")
    files[3].rename(inbox / "homework.txt")
    (inbox / "late").mkdir()
    files[4].rename(inbox / "late" / files[5].name)
    files[6].write_text(files[6].read_text("utf-8-sig").replace('",', '";').replace(",", ";"), "utf-16")
    (inbox / "cut.csv").write_bytes(files[7].read_bytes()[:-12])
    (inbox / "photo.png").write_bytes(b"\x89PNG\r\n\x1a\n\xff")
    (inbox / ".DS_Store").write_bytes(b"\0")
    study("Teacher", 2, 0, clock)
    hand_in("Teacher", inbox)
    learn(COURSE, learner="Your name").results().to_csv(inbox / "results-your-name.csv", index=False)

    results = gather(inbox, COURSE, without="teacher")
    assert counts(results) == expected
    assert results.lessons[["title", "solved", "stuck"]].to_numpy().tolist() == [
        [
            title,
            sum(row[0] > n for row in expected.values()),
            sum(row[-1] == title for row in expected.values()),
        ]
        for n, title in enumerate(["One", "Two", "Three"])
    ]
    assert set(results.lessons.common_wrong) == {"skip"}
    assert len(results.rows) == 25 * 3
    named = ["cut.csv", "photo.png", "results-your-name.csv", "007", "@home"]
    assert [note.split()[0] for note in results.notes] == named
    assert counts(gather(inbox, COURSE, roster=NAMES)) == expected
    assert list(gather(inbox, COURSE, roster=NAMES).table.learner) == NAMES

    drawn = marks(results)
    stuck = {(name.replace("$", r"\$"), row[-1]): f"×{row[2]}" for name, row in expected.items() if row[-1]}
    assert {cell: text for cell, text in drawn.items() if text.startswith("×")} == stuck
    assert [drawn["", title] for title in results.lessons.title] == list(map(str, results.lessons.stuck))
    assert "<b>Bo" not in results._repr_html_()

    results.to_csv(tmp_path / "class.csv")
    for file in (tmp_path / "class.csv", files[0]):
        cells = {cell for row in csv.reader(io.StringIO(file.read_text("utf-8-sig"))) for cell in row}
        assert "'=1+1" in cells
        assert not any(cell.startswith(("=", "@")) for cell in cells)

    in_memory = results_of({name: Progress(name) for name in NAMES}, read_course(COURSE), "en")
    assert (counts(in_memory), marks(in_memory), in_memory.notes) == (expected, drawn, [])


def test_a_file_of_the_first_release_counts_beside_a_new_one_and_claims_no_time(inbox):
    shutil.copy(RELEASED, inbox)
    school = learn(learner="Ken")
    click(school, "move 16, leave, buy")
    school.hand_in(inbox)
    results = gather(inbox)
    old, new = results.table.to_dict("records")
    assert (old["learner"], old["stars"], old["stuck_at"]) == (
        "Ayşe Yılmaz",
        3,
        built_in().lessons[1].title["en"],
    )
    assert (pd.isna(old["wrong"]), pd.isna(old["minutes"]), new["wrong"]) == (True, True, 0)
    assert list(results.lessons.lesson) == [each.id for each in built_in().lessons]
    (note,) = results.notes
    assert (results.lessons.solved[0], "on an older course" in note) == (2, True)
    assert gather(inbox, lang="ja").lessons.title[0] == built_in().lessons[0].title["ja"]


def test_the_board_hands_in_under_the_name_that_is_typed(inbox):
    school = learn(COURSE)
    click(school, "move 11, leave, skip, end")
    send(school, "course", to="map")
    assert not view(school)["course"]["map"]["hasName"]
    with pytest.raises(ValueError, match=r"^name: "):
        school.hand_in(inbox)
    file = send(school, "hand_in", name=" Ben / 2B ")
    (inbox / file["name"]).write_bytes(file["text"].encode())
    assert gather(inbox).table[["learner", "stuck_at", "files"]].to_numpy().tolist() == [
        ["Ben / 2B", "One", "results-Ben-2B.csv"]
    ]


@pytest.mark.parametrize(
    ("work", "is_stuck"),
    [
        (Work(wrong=0, seconds=LONG_AT_WORK), False),
        (Work(attempts=1, wrong=0, seconds=20), False),
        (Work(attempts=1, wrong=0, seconds=LONG_AT_WORK), True),
        (Work(attempts=1, wrong=1, seconds=20), True),
        (Work(hints=1, wrong=0, seconds=20), True),
        (Work(attempts=1), True),
        (Work(stars=1, attempts=9, wrong=8), False),
    ],
)
def test_who_has_only_just_begun_is_not_stuck(work, is_stuck):
    assert work.is_stuck == is_stuck


@pytest.mark.parametrize(
    "resave",
    [
        lambda text: text.encode(),
        lambda text: text.replace(",", "\t").encode("utf-16"),
        lambda text: text.replace(",", ";").replace('"', "").replace("\n", "\r").encode("utf-8-sig"),
        lambda text: f"Class 2B\n\n{text},,,,,,,,\n".encode(),
        lambda text: (text + text).encode(),
        lambda text: pd.read_csv(io.StringIO(text)).astype({"stars": float}).iloc[:, ::-1].to_csv().encode(),
    ],
)
def test_a_file_that_a_spreadsheet_saved_again_reads_the_same(aki, resave):
    aki.write_bytes(resave(aki.read_text("utf-8-sig")))
    results = gather(aki)
    assert (counts(results), results.notes) == (AKI, [])


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.csv", b"", "empty"),
        ("a.csv", f"{HEADER}山田,one,One,3,1,0\n".encode("cp932"), "UTF-8"),
        ("a.csv", f"{HEADER}Ben,one,One,4,1,0\n".encode(), "line 2, stars cannot be"),
        ("a.csv", f"{HEADER}Ben,one,One,3,-1,0\n".encode(), "line 2, attempts cannot be"),
        ("a.csv", f"{HEADER}Ben,one,One,3,1,0\nBen,two,Tw".encode(), "line 3 is cut off"),
        ("a.csv", f"{HEADER}Ben,else,Else,3,1,0\n".encode(), "another course"),
        ("a.ipynb", b'{"cells": []}', "no table of results"),
        ("a.xlsx", b"PK", "workbook"),
        ("a.zip", b"PK", "archive"),
    ],
)
def test_a_bad_file_is_named_with_its_cause_and_the_rest_count(aki, inbox, name, content, cause):
    (inbox / name).write_bytes(content)
    results = gather(inbox, COURSE)
    [note] = results.notes
    assert (counts(results), note.startswith(name), cause in note) == (AKI, True, True)
    assert gather(inbox, COURSE, lang="ja").notes[0].startswith(f"{name} は")
    assert gather(inbox, COURSE, without=name).notes == []


def test_a_folder_a_pattern_a_list_and_an_archive_give_the_same(aki, inbox, tmp_path):
    with ZipFile(tmp_path / "all.zip", "w") as archive:
        archive.write(aki, "Aki_submission/results.csv")
        archive.writestr("__MACOSX/._results.csv", b"\0")
    for files in (inbox, f"{inbox}/*.csv", [aki, str(aki)], inbox.glob("*"), tmp_path / "all.zip"):
        results = gather(files)
        assert (counts(results), results.notes) == (AKI, [])


def test_a_name_is_one_learner_in_any_spelling_and_namesakes_are_pointed_out(inbox):
    for number, name in enumerate(["Ayşe Kaya", unicodedata.normalize("NFD", "ayşe\u3000kaya")]):
        (inbox / f"{number}.csv").write_text(f"{HEADER}{name},one,One,{number},1,0\n", "utf-8")
    results = gather(inbox)
    assert (list(results.table.stars), "counted once" in results.notes[0]) == ([1], True)
    (inbox / "2.csv").write_text(f"{HEADER}Ayşe Kaya,one,One,0,5,0\n", "utf-8")
    assert "different people" in gather(inbox).notes[0]


def test_who_is_missing_has_no_figures_and_work_without_a_name_is_not_lost(aki, inbox):
    (inbox / "x.csv").write_text(f"{HEADER}Your name,one,One,2,1,0\n,two,Two,0,0,0\n", "utf-8")
    results = gather(inbox, roster=["Ben", "aki"])
    assert list(results.table.learner) == ["Ben", "aki", "(x.csv)"]
    assert results.table.stars.fillna(-1).tolist() == [-1, 3, 2]
    assert "Nothing has come from Ben." in results.notes
    assert repr(results).startswith("Results of 2 learners. Stuck in a lesson: 1.")


def test_an_empty_folder_is_a_class_of_nobody(inbox):
    results = gather(inbox)
    assert (len(results.table), marks(results), "0 learners" in results._repr_html_()) == (0, {}, True)


@pytest.mark.parametrize(
    "options", [{"files": 3}, {"roster": "Aki"}, {"roster": ["Aki", "aki"]}, {"without": 3}, {"lang": "jp"}]
)
def test_a_bad_argument_is_named(inbox, options):
    with pytest.raises(ValueError, match=f"^{next(iter(options))}: "):
        gather(**{"files": inbox, **options})


def test_a_folder_that_is_not_there_is_an_error(inbox):
    with pytest.raises(FileNotFoundError, match="no folder or file"):
        gather(inbox / "typo")


@pytest.mark.parametrize("method", [ZIP_DEFLATED, ZIP_BZIP2, ZIP_LZMA])
def test_a_damaged_archive_is_a_note_however_it_was_compressed(aki, inbox, method):
    with ZipFile(inbox / "late.zip", "w", method) as archive:
        archive.write(aki, "results.csv")
    data = (inbox / "late.zip").read_bytes()
    (inbox / "late.zip").write_bytes(data[:45] + b"\xff" * 20 + data[65:])
    results = gather(inbox)
    assert counts(results) == AKI
    assert ["the archive is damaged" in note for note in results.notes] == [True]


def test_a_member_of_an_archive_may_have_no_name(aki, tmp_path):
    with ZipFile(tmp_path / "all.zip", "w") as archive:
        archive.writestr(ZipInfo(""), aki.read_bytes())
    assert counts(gather(tmp_path / "all.zip")) == AKI
