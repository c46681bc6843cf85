"""No silent wrong answers: an argument typed another way means the same, or is refused by its name."""

import warnings
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
import pytest
from matplotlib.figure import Figure
from traitlets import TraitError

from istanbul_widget import (
    Game,
    Rules,
    State,
    analyze,
    bots,
    career,
    learn,
    library,
    load,
    play,
    review,
    simulate,
)
from istanbul_widget.analysis import plots, tables
from istanbul_widget.analysis.summary import summarize, win_rates
from istanbul_widget.bots.environment import env
from istanbul_widget.bots.simulation import replay
from istanbul_widget.engine.layout import NAMED
from istanbul_widget.record import dumps, loads
from istanbul_widget.teaching import lesson_from, read_course

ME = {"tiles": ["red"], "goods": {"spice": 2}, "cards": ["far"]}
STATE = State.from_dict({"players": [ME, {"cards": ["gem", "lira"]}]})
ENDING = {"players": [{"rubies": 5, "lira": 30, "merchant": 9}] * 2}
ROWS = simulate(["easy", "random"], 3, start=ENDING, max_rounds=2, progress=False)
GOAL = {"lira": 50}


class Typed(NamedTuple):
    """A clean value, the ways to type it that must be read, and those that may be refused instead.

    The values in `wrong` mean nothing here, and must be refused.
    """

    clean: Any
    read: tuple = ()
    read_or_refused: tuple = ()
    wrong: tuple = ()


def wide(text):
    return "".join("\u3000" if each == " " else chr(ord(each) + 0xFEE0) for each in text)


def number(clean, *wrong, read=()):
    others = (str(clean), wide(str(clean)), float(clean), [clean])
    return Typed(clean, (np.int64(clean), *read), others, (True, clean + 0.5, "some", *wrong))


def word(clean, *wrong, forgiving=True, read=()):
    forms = (clean.title(), clean.upper(), f" {clean} ", wide(clean))
    wrong = ("", "some", 0, True, *wrong)
    return Typed(clean, (*forms, *read), (), wrong) if forgiving else Typed(clean, read, forms, wrong)


def flag(clean=False):
    return Typed(clean, (np.bool_(clean),), (int(clean), str(clean)), ("no", "off", "", 2, [clean]))


def listed(clean, *wrong, read=()):
    return Typed(clean, (tuple(clean), *read), (np.array(clean), pd.Series(clean)), wrong)


LANG = word("ja", "jp", "日本語", forgiving=False)
SEAT = number(1, -1, 2, "Ken")
STEP = number(4, 99, -99)
SEED = number(7, "seven")
LAYOUT = word("long", "long paths", NAMED["long"][0], read=(NAMED["long"],))
RULES = word("guide", {"tol": 3})
PACE = word("fast", forgiving=False)
DICE = word("manual", "real", False, forgiving=False)
HIGHLIGHT = listed(
    [12], "12", 12, [-1], [True], {12: "red"}, ["Market"], read=(["police station"], ["警察署"])
)
ARROWS = listed(
    [(7, 9)], (7, 9), "79", [(7, -1)], [{7, 9}], [(7, "Fountain")], read=([("噴水", "Tea House")],)
)
LINE = word("main", forgiving=False)._replace(wrong=("some", 5, True))
HANDS = listed([1], 0, 1, "1", "no", 1.5, [2], [-1], ["Ken"])
PLAYERS = listed(["Aki", "bot:easy"], "Aki", "Aki, Ken", "AB", {"Aki", "Ken"}, {"Aki": 0, "Ken": 1}, [1, 2])
BOT = word("bot:easy", read=("bot: easy", "Bot : Easy"))._replace(
    wrong=("bot:", "bot:ezy", "Bot:初", 0, None)
)


def played():
    game = Game(["Aki", "Ken"], seed=7)
    game.apply("move 2, leave, fill, end, move 3, leave, fill, end")
    return game


def after(change):
    """A call that changes a game, as one that returns the game's file."""

    def call(value):
        game = played()
        change(game, value)
        return dumps(game)

    return call


def shown(board):
    """What a board was set to."""
    names = (
        "step",
        "lang",
        "study",
        "coach",
        "pace",
        "paused",
        "autosave",
        "highlight",
        "arrows",
        "selected",
    )
    try:
        return board.game and dumps(board.game), board._viewer.role, [getattr(board, name) for name in names]
    finally:
        board.close()


def on_the_set_up_screen(**options):
    board = play(seed=7, autosave=False, **options)
    try:
        return board._viewer.view().setup.layout
    finally:
        board.close()


def with_trait(name):
    def call(value):
        board = play(played(), autosave=False)
        try:
            setattr(board, name, value)
        finally:
            result = shown(board)
        return result

    return call


def written(write, name, **options):
    with TemporaryDirectory() as folder:
        write(Path(folder, name), **options)
        return hash(Path(folder, name).read_bytes())


@cache
def finished():
    game = Game(["Aki", "Ken"], start=ENDING, seed=7)
    game.apply("move 16, leave, pay, buy, end, move 3, end")
    assert game.is_over
    return game


def of_career(games=None, **options):
    options = {"player": 1, "budget": 0, "progress": False} | options
    return career([finished()] if games is None else games, **options)


def lesson_of(board):
    try:
        return repr(board), board.lang, board.pace
    finally:
        board.close()


def drawn(plot, *arguments, **options):
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")  # a machine may have no Japanese font
        ax = plot(*arguments, ax=Figure().subplots(), **options)
    return ax.get_title("left"), ax.get_title(), [np.asarray(line.get_ydata()).tolist() for line in ax.lines]


def simulated(players=("easy", "random"), **options):
    return simulate(players, **{"games": 1, "max_rounds": 1, "progress": False} | options).to_dict()


def started(seed=7, **options):
    table = env(**options)
    table.reset(seed=seed)
    return table


def of_bots(max_rounds):
    game = Game(["bot:random"] * 2, seed=7)
    game.play_bots(max_rounds)
    return game.state


def position(**keys):
    return State.from_dict({"players": [{}, {}], **keys})


def player(**keys):
    return State.from_dict({"players": [keys, {}]})


def turns(ranked):
    return [(turn.actions, turn.value) for turn in ranked]


def rolled_out(turn="move 2, leave, fill", **options):
    start = State.from_dict({"players": [{"rubies": 6}, {}]})
    options = {"games": 2, "level": "easy", "progress": False} | options
    return bots.rollout(start, [turn], **options).to_dict()


# After the colon stands the word by which an error must name the argument.
CALLS = {
    "demand: market": (STATE.demand, number(10, 9, 0, -1, None, read=("Large Market", "大市場"))),
    "demand by size: market": (STATE.demand, word("large", "Tea House", read=("large-market",))),
    "demand, small: market": (STATE.demand, word("small", read=(11, "small  market", "小市場"))),
    "tile_price: color": (STATE.tile_price, word("red", "fabric", None, ["red"])),
    "of: good": (STATE.players[0].goods.of, word("spice", "total", "count", ["spice"])),
    "distance: place": (
        lambda v: STATE.layout.distance(7, v),
        number(
            13,
            0,
            -1,
            17,
            "-1",
            read=(
                "Sultan’s palace",
                "スルタンの宮殿",
            ),
        ),
    ),
    "seen_by: seat": (STATE.seen_by, SEAT),
    "seen_by: seed": (lambda v: STATE.seen_by(0, v), SEED),
    "diff: State": (STATE.diff, Typed(position(), (), (position().to_dict(),), (played(), 3))),
    "State.apply: read|move": (
        STATE.apply,
        word("move 2", read=("move  2",))._replace(wrong=("some", 2, None)),
    ),
    "State.to_text: lang": (lambda v: STATE.to_text(lang=v), LANG),
    "State.picture: lang": (lambda v: STATE.picture(lang=v).svg, LANG),
    "State.picture: highlight": (lambda v: STATE.picture(highlight=v).svg, HIGHLIGHT),
    "State.picture: arrows": (lambda v: STATE.picture(arrows=v).svg, ARROWS),
    "from_dict: layout": (lambda v: position(layout=v), LAYOUT),
    "from_dict: rules": (lambda v: position(rules=v), RULES),
    "from_dict: current": (lambda v: position(current=v), SEAT),
    "from_dict: merchant": (lambda v: player(merchant=v), number(9, 0, -1)),
    "from_dict: assistants": (lambda v: player(assistants=v), listed([1, 2], "12", 1)),
    "from_dict: tiles": (lambda v: player(tiles=[v]), word("red")),
    "from_dict: cards": (lambda v: player(cards=v), listed(["far"], "far")),
    "from_dict: goods": (lambda v: player(goods={v: 1}), word("spice")),
    "Rules: toll": (lambda v: Rules(toll=v), number(3, -1, 0, None)),
    "Rules: mosque_price": (lambda v: Rules(mosque_price=v), word("all")),
    "Rules: neutral_merchants": (lambda v: repr(Rules(neutral_merchants=v)), flag()),
    "Game by number: players": (lambda v: dumps(Game(v, seed=7)), number(3, 1, -2, 6)),
    "Game: players": (lambda v: dumps(Game(v, seed=7)), PLAYERS),
    "Game with a bot: players": (lambda v: dumps(Game(["Aki", v], seed=7)), BOT),
    "Game: layout": (lambda v: dumps(Game(2, v, 7)), LAYOUT),
    "Game, shuffled: layout": (lambda v: dumps(Game(2, v, 7)), word("random")),
    "Game with a start: layout": (lambda v: dumps(Game(2, v, 7, start=STATE)), word("short", "long")),
    "Game: seed": (lambda v: dumps(Game(2, seed=v)), SEED),
    "Game: rules": (lambda v: dumps(Game(2, seed=7, rules=v)), RULES),
    "Game: dice": (lambda v: dumps(Game(2, seed=7, dice=v)), DICE),
    "Game: position": (
        lambda v: dumps(Game(seed=7, start=v)),
        Typed(STATE, (STATE.to_dict(),), (), (0, "x")),
    ),
    "at: step": (lambda v: played().at(v), number(4, 99, -99, read=(-5,))),
    "Game.apply: step": (after(lambda game, v: game.apply("move 12", at=v)), STEP),
    "comment: step": (after(lambda game, v: game.comment(v, "Good")), STEP),
    "comment: comment": (after(lambda game, v: game.comment(1, v)), Typed("5", (), (5,), (["5"], None))),
    "mark: step": (after(lambda game, v: game.mark(v, highlight=[9])), STEP),
    "mark: highlight": (after(lambda game, v: game.mark(1, highlight=v)), HIGHLIGHT),
    "mark: arrows": (after(lambda game, v: game.mark(1, arrows=v)), ARROWS),
    "branch: step": (lambda v: dumps(played().branch(v)), STEP),
    "play_bots: max_rounds": (of_bots, number(2, -1)),
    "story: lang": (lambda v: played().story(lang=v).to_dict(), LANG),
    "Game.to_text: lang": (lambda v: played().to_text(lang=v), LANG),
    "at: round": (lambda v: played().at(round=v), number(2, 0, 3)),
    "marks: step": (lambda v: played().marks(v), STEP),
    **{
        f"Game.picture: {name}": (lambda v, name=name: played().picture(**{name: v}).svg, typed)
        for name, typed in {
            "step": STEP,
            "round": number(2, 0, 3),
            "line": LINE,
            "hands": HANDS,
            "move": flag(),
            "lang": LANG,
            "highlight": HIGHLIGHT,
            "arrows": ARROWS,
            "caption": Typed("5", (), (5,), (["5"], False)),
        }.items()
    },
    **{
        f"animate: {name}": (lambda v, name=name: repr(played().animate(**{name: v})), typed)
        for name, typed in {
            "start": STEP,
            "stop": STEP,
            "seconds": number(2, -1)._replace(wrong=(-1, True)),
        }.items()
    },
    **{
        f"export: {name}": (lambda v, name=name: written(played().export, "a.html", **{name: v}), typed)
        for name, typed in {"line": LINE, "start": STEP, "stop": STEP, "hands": HANDS, "lang": LANG}.items()
    },
    "Picture.save: scale": (
        lambda v: written(STATE.picture().save, "a.png", scale=v),
        Typed(0.25, (np.float32(0.25),), ("0.25", "25%"), (True, 0, -1, 25, float("nan"), None)),
    ),
    "plots.lira: rounds": (
        lambda v: drawn(plots.lira, played(), rounds=v),
        listed([1, 2], "12", (2, 1), (-1, 2)),
    ),
    "loads: players": (lambda v: dumps(loads(dumps(played()), players=v)), PLAYERS),
    "play: players": (lambda v: shown(play(["Aki", v], seed=7, autosave=False)), BOT),
    "play: seed": (lambda v: shown(play(2, seed=v, autosave=False)), SEED),
    "play: layout": (lambda v: shown(play(2, v, 7, autosave=False)), LAYOUT),
    "play, setting up: layout": (lambda v: on_the_set_up_screen(layout=v), word("random")),
    "play: dice": (lambda v: shown(play(2, seed=7, dice=v, autosave=False)), DICE),
    "play, watching: seat": (
        lambda v: shown(play(played(), seat=v)),
        word("spectator")._replace(wrong=("",)),
    ),
    **{
        f"play: {name}": (lambda v, name=name: shown(play(played(), **{"autosave": False, name: v})), typed)
        for name, typed in {
            **dict.fromkeys(("study", "coach", "autosave", "paused"), flag()),
            "step": number(4, 99, -99, read=(-5,)),
            "seat": SEAT,
            "lang": LANG,
            "pace": PACE,
        }.items()
    },
    **{
        f"a board's trait: {name}": (with_trait(name), typed)
        for name, typed in {
            "study": Typed(True, (), (1, np.True_), ("no",)),
            "paused": Typed(True, (), (1, np.True_), ("no",)),
            "highlight": HIGHLIGHT,
            "arrows": ARROWS,
            "selected": number(9, 0, 17, -1, "Market", read=("Tea House", "茶屋")),
            "step": STEP,
            "lang": LANG,
            "pace": PACE,
        }.items()
    },
    "learn: lesson": (lambda v: lesson_of(learn(lesson=v)), number(2, 0, -1, 999)),
    "learn: lang": (lambda v: lesson_of(learn(lang=v)), LANG),
    "learn: pace": (lambda v: lesson_of(learn(pace=v)), PACE),
    "learn: learner": (lambda v: lesson_of(learn(learner=v)), Typed("7", (), (7,), (["Aki"],))),
    "lesson_from: start": (lambda v: lesson_from(played(), v, goal=GOAL), STEP),
    "lesson_from: stop": (lambda v: lesson_from(played(), 0, v, goal=GOAL), STEP),
    "lesson_from: goal": (
        lambda v: lesson_from(played(), goal=v)["solution"],
        Typed(GOAL, (), ({"Lira": 50}, {"lira": np.int64(50)}, {"lira": "50"}), ("lira", {"lire": 50})),
    ),
    "library: lang": (lambda v: library(lang=v).shape[1], LANG),
    "review: lang": (lambda v: review(played(), lang=v, budget=0, progress=False).turns.to_csv(), LANG),
    "review: budget": (lambda v: review(played(), budget=v, progress=False).turns.to_csv(), number(0, -1)),
    "review: seat": (
        lambda v: review(played(), seat=v, budget=0, progress=False).turns.to_csv(),
        number(1, -1, 2),
    ),
    "review: progress": (lambda v: review(played(), budget=0, progress=v).turns.to_csv(), flag()),
    "career: games": (
        lambda v: of_career(v(finished())).games.to_csv(),
        Typed(
            lambda game: [game],
            (lambda game: game, lambda game: (game,)),
            (),
            (lambda game: [game.state], lambda _: 3),
        ),
    ),
    "career, a seat: player": (lambda v: of_career(player=v).games.to_csv(), number(1, -1, 2)),
    "career, a name: player": (
        lambda v: of_career(player=v).games.to_csv(),
        word("ken")._replace(wrong=("", "Bob", ["Ken"])),
    ),
    "career: budget": (lambda v: of_career(budget=v).games.to_csv(), number(0, -1)),
    "career: lang": (lambda v: repr(of_career(lang=v)), LANG),
    "career: progress": (lambda v: of_career(progress=v).games.to_csv(), flag()),
    "Career.plot: what": (lambda v: drawn(of_career().plot, v), word("rubies")),
    "analyze: count": (lambda v: analyze(STATE, budget=0, count=v).turns.to_csv(), number(2, 0, -1)),
    "analyze: budget": (lambda v: analyze(STATE, budget=v).turns.to_csv(), number(0, -1)),
    "analyze: lang": (lambda v: analyze(STATE, budget=0, lang=v).turns.to_csv(), LANG),
    "create: level": (lambda v: repr(bots.create(v)), word("easy")),
    "create: seed": (lambda v: repr(bots.create("easy", v)), SEED._replace(wrong=(7.5, "seven"))),
    "evaluate: state": (bots.evaluate, Typed(STATE, (), (STATE.to_dict(),), (played(), None))),
    "rank_turns: budget": (lambda v: turns(bots.rank_turns(STATE, v)), number(0, -1)),
    "rank_turns: include|Cannot read": (
        lambda v: turns(bots.rank_turns(STATE, 0, v)),
        Typed(["move 2, end"], ("Move 2, End",), (), (["some"], [[2]])),
    ),
    "action_values: budget": (lambda v: bots.action_values(STATE, v), number(0, -1)),
    "rollout: games": (lambda v: rolled_out(games=v), number(2, -1, 0)),
    "rollout: seed": (lambda v: rolled_out(seed=v), SEED),
    "rollout: level": (lambda v: rolled_out(level=v), word("easy")),
    "rollout: progress": (lambda v: rolled_out(progress=v), flag()),
    "simulate: players": (simulated, listed(["easy", "random"], "easy", "easy, random", 2)),
    "simulate, a level: players": (lambda v: simulated([v, "random"]), word("easy", read=("Bot: easy",))),
    "simulate: games": (lambda v: simulated(games=v), number(2, -1)),
    "simulate: seed": (lambda v: simulated(seed=v), SEED),
    "simulate: n_jobs": (lambda v: simulated(n_jobs=v), number(1, 0)),
    "simulate: layout": (lambda v: simulated(layout=v), word("random", [])),
    "simulate: rules": (lambda v: simulated(rules=v), RULES),
    "simulate: max_rounds": (lambda v: simulated(max_rounds=v), number(2, -1, 0)),
    "simulate: progress": (lambda v: simulated(progress=v), flag()),
    "replay: game": (lambda v: dumps(replay(ROWS, v)), number(1, -1, 3)),
    "replay of one row: game": (lambda v: dumps(replay(ROWS.iloc[2], v)), number(1, 0)),
    "ledger: games|rows": (
        lambda v: tables.ledger(v).to_csv(),
        Typed(ROWS, (), (ROWS.to_dict("records"),), (ROWS.game, ROWS[["game"]], 3, None, STATE)),
    ),
    "win_rates: by|rows": (lambda v: win_rates(ROWS, v).to_csv(), word("seat", [], None, forgiving=False)),
    "summarize: confidence": (
        lambda v: repr(summarize(ROWS, v)),
        Typed(0.5, (np.float32(0.5),), ("0.5", "50%", 50), (True, 1, -0.5)),
    ),
    "Summary.plot: by": (lambda v: drawn(summarize(ROWS).plot, v), word("seat")),
    "plots.goods: seat": (lambda v: drawn(plots.goods, played(), v), SEAT),
    "plots.routes: seat": (lambda v: drawn(plots.routes, played(), v), SEAT),
    "plots.lira: lang": (lambda v: drawn(plots.lira, played(), lang=v), LANG),
    "env: players": (lambda v: started(players=v).game.state, number(3, 1)),
    "env: layout": (lambda v: started(layout=v).game.state, LAYOUT),
    "env: render_mode": (lambda v: started(render_mode=v).render(), word("ansi", forgiving=False)),
    "env.reset: seed": (lambda v: started(v).game.state, SEED),
    "env.observe: agent": (lambda v: str(started().observe(v)), word("player_1", forgiving=False)),
    "env.action_of: action": (lambda v: started().action_of(v), number(1, -1)),
    "env.number_of: action|move|read": (
        lambda v: started().number_of(v),
        word("move 2", "move 16", "move 2, end"),
    ),
}
REFUSED = object()


@pytest.mark.parametrize("name", CALLS)
def test_an_argument_is_read_as_meant_or_refused_by_its_name(name):
    call, typed = CALLS[name]

    def outcome(value):
        try:
            return call(value)
        except (ValueError, TraitError) as error:
            is_named = any(each in str(error) for each in name.partition(": ")[2].split("|"))
            return REFUSED if is_named else error
        except Exception as error:
            return error

    expected = call(typed.clean)
    allowed = [
        *((value, [expected]) for value in typed.read),
        *((value, [expected, REFUSED]) for value in typed.read_or_refused),
        *((value, [REFUSED]) for value in typed.wrong),
    ]
    outcomes = [(value, outcome(value), results) for value, results in allowed]
    failures = [
        f"{value!r:.40} gave {'a refusal' if found is REFUSED else repr(found):.100}"
        for value, found, results in outcomes
        if found not in results
    ]
    assert not failures, "\n".join(failures)


def test_the_clean_values_have_the_right_answers():
    assert (STATE.demand("large"), STATE.demand("small")) == (STATE.large_market, STATE.small_market)
    assert (STATE.tile_price("Red"), STATE.players[0].goods.of("Spice")) == (4, 2)
    assert STATE.layout.distance("Fountain", "Tea House") == 2
    assert Game(["me", "Bot:expert"]).players[1].level == "expert"


@pytest.mark.parametrize(
    "name", ["expert", " Expert", "Expert bot", "bot expert", "bot-expert", "達人ボット"]
)
@pytest.mark.parametrize("make", [Game, lambda players: play(players, autosave=False)], ids=["Game", "play"])
def test_a_person_with_a_bots_name_is_seated_with_a_warning_at_the_callers_line(make, name):
    with pytest.warns(UserWarning, match='seated as a person; for the bot, write "bot:expert"') as caught:
        made = make(["me", name])
    seat = getattr(made, "game", made).players[1]
    files = [each.filename for each in caught if each.category is UserWarning]
    assert (seat.name, seat.bot, files) == (name, None, [__file__])


@pytest.mark.filterwarnings("error")
def test_other_names_and_saved_games_bring_no_warning(tmp_path):
    assert Game(["Botan", "Abbot: hard", "Hardy"]).names == ("Botan", "Abbot: hard", "Hardy")
    (tmp_path / "game.json").write_text(dumps(played()).replace("Ken", "Bot:expert").replace("Aki", "easy"))
    assert load(tmp_path / "game.json").branch(0).names == ("easy", "Bot:expert")


@pytest.mark.parametrize(
    "call", [load, read_course, tables.read_csv, played().export, played().save, STATE.picture().save]
)
@pytest.mark.parametrize("value", [3, None, True])
def test_only_a_path_is_a_path(call, value):
    with pytest.raises(ValueError, match=r"(?i)expected"):
        call(value)


@pytest.mark.parametrize(
    ("table", "file", "cause"),
    [(played(), "a.csv", "table"), ("a.csv", "b.csv", "table"), (ROWS, "a.xlsx", "path")],
)
def test_write_csv_takes_only_a_table_and_writes_only_csv(table, file, cause, tmp_path):
    with pytest.raises(ValueError, match=f"^{cause}: "):
        tables.write_csv(table, tmp_path / file)
    assert not (tmp_path / file).exists()
