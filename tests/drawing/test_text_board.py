import re
from unicodedata import east_asian_width, normalize

import pytest

from istanbul_widget import Game, State
from istanbul_widget.engine.words import goods_in_words
from istanbul_widget.locales import languages, say
from tests.record.games import wander

CROWD = {"merchant": 7, "assistants": [7], "family": 7}
STATES = [
    State.from_dict({"players": [CROWD] * 5, "governor": 7, "smuggler": 7, "sultan": 10}),
    *(step.state for players in (2, 5) for step in wander(Game(players, "random", 3), 400, 3).history[::9]),
]


def grid(text):
    return [line for line in text.split("\n") if line[0] in "+|"]


def cells(text):
    """Each place's cell on one line, by its number, in the order in which they lie."""
    found = []
    for row in re.split(r"\+.*\+\n?", normalize("NFKC", "\n".join(grid(text)))):
        found += [
            " ".join(" ".join(cell).split())
            for cell in zip(*(s.split("|")[1:-1] for s in row.splitlines()), strict=True)
        ]
    return {int(cell.split()[0]): cell for cell in found}


@pytest.mark.parametrize("lang", languages())
def test_the_grid_lines_up_however_wide_a_font_makes_wide_characters(lang):
    for state in STATES:
        lines = grid(state.to_text(lang=lang))
        (widths,) = {tuple(east_asian_width(character) in "WF" for character in line) for line in lines}
        assert len(widths) + sum(widths) <= 80
        assert len({tuple(bar.start() for bar in re.finditer("[+|]", line)) for line in lines}) == 1
        assert not any(east_asian_width(character) == "A" for character in "".join(lines))


@pytest.mark.parametrize("lang", languages())
def test_every_piece_stands_where_it_is(lang):
    for state in STATES:
        shown = cells(state.to_text(lang=lang))
        assert list(shown) == [place for row in state.layout.rows for place in row]

        def where(pattern, shown=shown):
            return [place for place in sorted(shown) if re.search(rf" {pattern}( |$)", shown[place])]

        for big, small, player in zip("ABCDE", "abcde", state.players, strict=False):
            assert where(f"[A-E]*{big}[A-E]*") == [player.merchant]
            assert where(f"[a-e]*{small}[a-e]*") == list(player.assistants)
            assert where(rf"\*[a-e]*{small}[a-e]*") == [player.family]
        assert (where("GS?N*"), where("G?SN*")) == ([state.governor], [state.smuggler])
        assert where("G?S?N+") == sorted(set(state.neutrals))


def test_prices_demand_and_holdings_are_the_states():
    for state in STATES:
        text = str(state)
        shown = cells(text)
        assert f"{state.gem} lira" in shown[16]
        assert sum(map(int, re.findall(r" (\d) ", shown[13]))) == state.sultan
        assert f"red: {state.tile_price('red') or 'Sold out'}" in shown[14]
        if not state.phase.startswith("reveal"):
            assert re.sub(",| and", "", goods_in_words("en", state.demand(10)[0])) in shown[10]
        for seat, me in enumerate(state.players):
            assert f"Player {seat + 1}: {me.rubies}/{state.rubies_to_end} rubies, {me.lira} lira" in text
            assert all(say("en", f"names.card.{card}") in text for card in me.cards)


def test_a_running_game_shows_names_on_one_line_and_no_hands():
    games = [
        Game(["花子\n\x1b[2J", "bot:easy"], start={"players": [{"cards": [card]}, {}]})
        for card in ("far", "gem")
    ]
    (text,) = {game.to_text() for game in games}
    assert text.startswith("Round 1: 花子 [2J to play\n")
    assert "1 card face down" in text
    assert "B Easy bot: " in text
