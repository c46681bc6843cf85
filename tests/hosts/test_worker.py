"""The site's worker, and the store that copies to a browser, without a browser."""

import json
from pathlib import Path

import msgspec
import pytest

from istanbul_widget.hosts.worker import Worker
from istanbul_widget.storage.store import BrowserFolder
from istanbul_widget.teaching import read_course
from istanbul_widget.teaching.progress import Progress
from tests.live.headless import ManualScheduler
from tests.teaching.samples import lesson

ROWS = [[1, 2, 3, 4], [5, 6, 7, 8], [9, 10, 11, 12], [13, 14, 15, 16]]


class Page:
    """One load of the first page, at one section."""

    def __init__(self, section="play", **request):
        self.section, self.latest, self.scheduler = section, {}, ManualScheduler()
        self.worker = Worker(lambda text: self.latest.update(json.loads(text)), self.scheduler)
        self.request(type="open", **{"lang": "en", **request})

    def request(self, **request):
        self.worker.receive(msgspec.json.encode({"section": self.section, **request}).decode())

    def send(self, kind, **message):
        self.request(type="deliver", envelope={"n": 1, "message": {"type": kind, **message}})

    def act(self, action):
        self.send("act", revision=self.view["revision"], action=action)

    @property
    def view(self):
        return self.latest["view"]

    def reloaded(self, **request):
        return Page(self.section, bookmark=self.latest["bookmark"], **request)


def started():
    page = Page()
    setup = page.view["setup"]
    page.send("start", seats=setup["seats"], layout=ROWS, rules=setup["rules"], dice="auto")
    return page


def test_a_reload_in_mid_turn_returns_to_the_same_step_with_the_same_settings():
    page = started()
    page.send("pace", pace="fast")
    page.act("move 5")
    again = page.reloaded()
    assert again.view["game"]["step"] == page.view["game"]["step"] > 0
    assert again.latest["bookmark"] == page.latest["bookmark"]
    assert again.latest["bookmark"]["pace"] == "fast"


def test_a_reload_returns_to_the_lesson_and_to_the_coached_game():
    page = Page("learn")
    assert page.view["course"]["map"]
    page.send("open_lesson", id=(due := page.view["course"]["map"]["due"]["id"]))
    assert page.reloaded().view["course"]["lesson"]["id"] == due
    page.send("course", to="game")
    again = page.reloaded()
    assert again.view["game"]["step"] == page.view["game"]["step"]
    assert again.latest["bookmark"]["coach"]


@pytest.mark.parametrize("bookmark", [{"game": "gone.json"}, {"lesson": "gone"}, {"game": 3}, "text", None])
@pytest.mark.parametrize("section", ["play", "learn"])
def test_a_bookmark_that_leads_nowhere_gives_the_first_screen(section, bookmark):
    view = Page(section, bookmark=bookmark).view
    assert not view.get("game")
    assert not view["notice"]


def test_a_teachers_course_keeps_its_progress_on_the_way_through_json():
    course = read_course(lesson())
    page = Page("week", course=course, learner="Aki")
    page.send("open_lesson", id=course.lessons[0].id)
    for action in lesson()["solution"].split(", "):
        page.act(action)
        page.scheduler.run_until_idle()
    assert Progress("Aki").of(course.lessons[0]).stars == 3


def test_words_are_sent_only_when_they_change():
    page = Page(lang="ja")
    assert (page.latest.pop("words")["lang"], bool(page.latest.pop("art"))) == ("ja", True)
    page.send("shuffle")
    assert not {"words", "art"} & set(page.latest)
    page.send("language", lang="en")
    assert page.latest["words"]["lang"] == "en"


class Keeper:
    def __init__(self):
        self.kept, self.trouble = {}, ""

    def keep(self, path):
        self.kept.pop(Path(path).name, None)
        if Path(path).exists():
            self.kept[Path(path).name] = Path(path).read_bytes()

    def failure(self):
        return self.trouble


def test_the_browser_is_given_every_change_and_a_full_one_is_an_error(tmp_path):
    store = BrowserFolder(tmp_path, keeper := Keeper())
    with store.locked():
        for name in "abc":
            store.write(name, name.encode())
        store.rename("a", "d")
        store.delete("b")
    keeper.trouble = "QuotaExceededError"
    with pytest.raises(OSError, match=r"storage is full or turned off \(QuotaExceededError\)"):
        store.write("c", b"new")
    assert (
        keeper.kept == {file.name: file.read_bytes() for file in tmp_path.iterdir()} == {"c": b"c", "d": b"a"}
    )
