import re

import pandas as pd
import pytest

from istanbul_widget import Game
from istanbul_widget.locales import languages, say
from tests.record.games import stored

DRAWING = "move 6, leave, take deck, take deck"


@pytest.mark.parametrize("lang", languages())
def test_each_turn_has_a_row_that_joins_to_the_steps(lang):
    game = stored()
    story, columns = game.story(lang=lang), ["turn", "step", "round", "seat"]
    last_steps = game.steps().groupby("turn", as_index=False).last()
    assert story[columns].to_numpy().tolist() == last_steps[columns].to_numpy().tolist()
    moves = game.steps().query("kind == 'move'").merge(story, on="turn")
    assert all(say(lang, f"names.place.{row.place}") in row.text for row in moves.itertuples())
    assert all(row.text.startswith(row.player) for row in story.itertuples())


def test_an_unfinished_game_names_no_hidden_card_and_no_seed():
    stories, hands = [], set()
    for seed in range(4):
        game = Game(start={"players": [{}, {}]}, seed=seed)
        game.apply(DRAWING)
        stories.append(game.story())
        hands.add(game.state.players[0].cards)
    assert len(hands) > 1
    assert all(story.equals(stories[0]) for story in stories)


def test_cards_are_named_after_the_end_and_with_real_dice():
    game = Game(start={"players": [{"rubies": 6}, {}]}, seed=1)
    game.apply(DRAWING)
    names = [say("en", f"names.card.{card}") for card in game.state.players[0].cards]
    assert not any(name in game.story().text[0] for name in names)
    game.apply(f"discard {game.state.players[0].cards[0]}, end, move 2, end")
    assert game.is_over
    assert all(name in game.story().text[0] for name in names)
    real = Game(start={"players": [{}, {}]}, dice="manual")
    real.apply("move 6, leave, take deck, draw far")
    assert "Long Walk" in real.story().text[0]


def test_comments_are_whole_and_a_new_game_has_an_empty_story():
    game = Game(2, seed=1)
    empty = game.story()
    game.apply("move 2, leave, fill, end, move 3")
    game.comment(0, "Before")
    game.comment(2, "x" * 500)
    assert game.story().comment.tolist() == ["Before\n" + "x" * 500, pd.NA]
    assert empty.empty
    assert empty.dtypes.equals(game.story().dtypes)
    assert "text" in repr(empty)


def test_it_shows_whole_sentences_and_names_stay_text():
    story = stored().story()
    for part in (story, story.tail(3)[["round", "text"]]):
        assert all(text in repr(part) and text in part._repr_html_() for text in part.text)
    game = Game(["<b>", "<td>"], seed=1)
    game.apply("move 2, end, move 3")
    assert not re.search("<b>|<td>", game.story()._repr_html_())
