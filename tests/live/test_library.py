"""No game is lost on a board, and the set-up screen finds each again."""

import json
from base64 import b64encode

import pytest

from istanbul_widget import Game, learn, library, load, play
from istanbul_widget.live.library import PAGE_SIZE
from istanbul_widget.locales import languages, topic
from istanbul_widget.record import dumps, loads
from istanbul_widget.record.library import _library_in, user_library
from istanbul_widget.storage.store import Folder
from istanbul_widget.view.library import told_of_file
from tests.live.support import click, send, send_about_game, view
from tests.live.waiting import in_a_loop, until
from tests.record.games import edited, short_game, stored
from tests.record.test_bad_files import BAD

SEED = 4_711_000_815


class Mine:
    def choose(self, state):
        return state.legal_actions()[0]


def restart():
    """Forgets all that is not on the disk."""
    _library_in.cache_clear()


def listed(table):
    return view(table).get("library", {}).get("games", [])


def titles(table):
    return [game["title"] for game in listed(table)]


def resumed(**options):
    restart()
    table = play()
    send(table, "resume", id=listed(table)[0]["id"], **options)
    return table


def start(table):
    send(table, "show_setup", show=True)
    setup = view(table)["setup"]
    layout = [list(row) for row in Game().state.layout.rows]
    send(table, "start", seats=setup["seats"], layout=layout, rules=setup["rules"], dice="auto")


@pytest.fixture
def full_disk(monkeypatch):
    def fail(*_):
        raise OSError(28, "The disk is full.")

    return lambda: monkeypatch.setattr(Folder, "write", fail)


def test_a_newcomer_sees_no_library():
    assert "library" not in view(play())


def test_the_list_has_finished_games_and_comes_in_pages():
    for number in range(PAGE_SIZE):
        click(play([f"P{number}", "Ken"]), "move 2, end" if number else "move 2")
    play(stored())
    table = play(lang="ja")
    assert titles(table) == ["Ayşe、花子、初級ボット", *(f"P{n}、Ken" for n in range(PAGE_SIZE - 1, 0, -1))]
    assert [game["isOver"] for game in listed(table)[:2]] == [True, False]
    send(table, "list_games", start=PAGE_SIZE)
    assert (titles(table), view(table)["library"]["total"]) == (["P0、Ken"], PAGE_SIZE + 1)
    send(table, "delete_game", id=listed(table)[0]["id"])
    assert (view(table)["library"]["start"], len(library())) == (0, PAGE_SIZE)


def test_a_title_outlives_a_restart_and_further_play():
    play(short_game())
    table = play()
    send(table, "rename_game", id=listed(table)[0]["id"], title="<b>Friday</b>")
    table = resumed()
    table.game.apply(table.state.legal_actions()[0])
    assert library().title.tolist() == ["<b>Friday</b>"]
    assert load(library().path[0]).history == table.game.history


@in_a_loop
async def test_review_opens_a_finished_game_and_starts_on_it():
    play(stored())
    table = resumed(review=True)
    assert table.state.is_over
    await until(lambda: view(table)["review"].get("progress"))
    table.close()


def test_games_that_only_bots_began_do_not_fill_the_library_and_the_latest_is_offered_first():
    real = play(short_game()).game
    for seed in range(110):
        table = play(["bot:random", "You"], seed=seed)
        table.game.play_bots()
    assert [load(path).history for path in library().path] == [real.history]
    assert titles(play()) == ["Random bot, You", "Ayşe, 花子"]
    assert dumps(resumed().game) == dumps(table.game)


def test_a_game_in_which_nobody_has_moved_is_offered_first():
    play(short_game())
    game = play(["Ann", "Ken"]).game
    assert (dumps(resumed().game), len(library())) == (dumps(game), 1)


def test_the_environment_turns_saving_and_listing_off(monkeypatch, data_folder):
    monkeypatch.setenv("ISTANBUL_WIDGET_AUTOSAVE", "0")
    click(play(2), "move 2, end")
    assert (list(data_folder.iterdir()), listed(play())) == ([], [])


def resume_another(table):
    send(table, "show_setup", show=True)
    send(table, "resume", id=listed(table)[-1]["id"])


def play_edited(table):
    send(table, "open_editor")
    send(table, "editor", to="play")


WAYS_OUT = {
    "start": start,
    "resume": resume_another,
    "rematch": lambda table: send_about_game(table, "rematch", layout="same"),
    "editor": play_edited,
    "file": lambda table: send(table, "open", name="a.json", data=b64encode(dumps(Game()).encode()).decode()),
    "lesson": lambda table: send(table, "open_lesson", id="aim"),
    "real game": lambda table: send(table, "course", to="game"),
}


@pytest.mark.parametrize("way", WAYS_OUT)
def test_a_game_whose_saves_fail_stays_until_it_is_downloaded(full_disk, way):
    play(short_game())
    game, table = stored(), learn()
    table.game = game
    if way == "editor":  # a finished game is no position to play from
        table.step = 0
    full_disk()
    game.comment(1, "Not saved.")
    WAYS_OUT[way](table)
    assert table.game is game
    assert "could not be saved, so it stays" in view(table)["notice"]
    send(table, "download")
    WAYS_OUT[way](table)
    assert table.game is not game


def test_a_failing_disk_does_not_hold_a_game_in_which_nobody_has_moved(full_disk):
    full_disk()
    table = play(2)
    game = table.game
    assert view(table)["notice"] == ""
    start(table)
    assert table.game is not game


def test_each_learner_finds_the_unfinished_real_game_after_a_restart():
    games = {}
    for learner in ("Aki", ""):
        school = learn(learner=learner)
        school.play_game()
        click(school, "move 2, leave")
        games[learner] = dumps(school.game)
    play(short_game())
    restart()
    for learner, saved in games.items():
        school = learn(learner=learner)
        send(school, "course", to="game")
        assert (dumps(school.game), school.coach) == (saved, True)
    newcomer = learn(learner="Ben")
    newcomer.play_game()
    assert (newcomer.step, len(library())) == (0, 3)


def test_a_resumed_game_says_that_a_users_bot_is_seated_as_a_person():
    table = play(["Ann", Mine()], seed=1)
    click(table, "move 2, end")
    send(table, "show_setup", show=True)
    send(table, "resume", id=listed(table)[0]["id"])
    assert (type(table.game.players[1].bot), view(table)["notice"]) == (Mine, "")
    for again in (resumed(), play(library().path[0])):
        assert view(again)["notice"].startswith("Mine was a bot of your own")
    play(short_game())
    assert view(resumed())["notice"] == ""


def test_a_position_from_the_editor_is_kept_though_nobody_moves():
    table = play(["Ann", "Ken"])
    send(table, "open_editor")
    send(table, "edit_number", seat=0, field="lira", value=33)
    send(table, "editor", to="play")
    play(2)
    assert library().title.tolist() == ["Position: Ann, Ken"]
    assert load(library().path[0]).state.players[0].lira == 33


def test_a_path_works_for_play_and_for_the_trait(tmp_path):
    file = tmp_path / "evening.json"
    short_game().save(file)
    table = play(2)
    table.game = str(file)
    assert table.game.history == play(file, seat=1).game.history == short_game().history
    assert (table.step, len(library())) == (len(table.game.history), 0)
    table.game.undo()
    assert (len(library()), load(file).history) == (1, short_game().history)
    with pytest.raises(FileNotFoundError):
        table.game = tmp_path / "missing.json"
    assert table.game.names == ("Ayşe", "花子")
    with pytest.raises(ValueError, match=r"^players: .* in a list"):
        play("Ayşe")


def test_a_game_that_is_gone_says_so():
    play(short_game())
    table = play()
    name = listed(table)[0]["id"]
    user_library().delete(name)
    send(table, "resume", id=name)
    assert (view(table)["notice"], listed(table)) == ("That game is no longer in the library.", [])


def test_only_a_host_reaches_the_library():
    table = play(short_game(), seat=0)
    [entry] = user_library().entries()
    send(table, "rename_game", id=entry.name, title="Mine")
    send(table, "delete_game", id=entry.name)
    assert [*user_library().entries()] == [entry]


@pytest.mark.parametrize(
    "content",
    [
        edited(seed=SEED * 10**200),
        edited(seed=SEED, turns=["move 13"], start={"players": [{"cards": ["lira"]}, {}, {}]}),
        edited(seed=SEED, start={"players": [{"cards": ["lira"] * 9}, {}, {}]}),
    ],
    ids=["seed", "step", "cards"],
)
def test_no_listing_or_error_shows_the_seed_or_a_hand(data_folder, content):
    with pytest.raises(ValueError, match=f"lira|{SEED}"):
        loads(content)
    Folder(data_folder / "games").write("bad.json", content.encode())
    table = play()
    for kind, fields in {
        "resume": {"id": "bad.json"},
        "open": {"name": "bad.json", "data": b64encode(content.encode()).decode()},
    }.items():
        send(table, kind, **fields)
        told = json.dumps([view(table)["notice"], listed(table)])
        assert view(table)["notice"].startswith("Cannot")
        assert "lira" not in told
        assert str(SEED) not in told


def test_an_unreadable_file_is_listed_with_the_reason(data_folder):
    Folder(data_folder / "games").write("cut.json", dumps(short_game()).encode()[:300])
    [game] = listed(play())
    assert (game["title"], game["isUnreadable"], "truncated" in game["detail"]) == ("cut.json", True, True)


@pytest.mark.parametrize("lang", languages())
def test_each_kind_of_bad_file_has_words_of_its_own(lang):
    told = {told_of_file("unreadable: Permission denied", lang)}
    for content in [*BAD.values(), '{"format": ']:
        with pytest.raises(ValueError) as caught:  # noqa: PT011
            loads(content)
        told.add(told_of_file(str(caught.value), lang).translate(dict.fromkeys(map(ord, "0123456789"))))
    assert len(told) == sum(key.startswith("problem.") for key in topic(lang, "library"))
