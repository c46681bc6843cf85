"""Whole games in JupyterLab, from the set-up screen to the ranking."""

from playwright.sync_api import expect

from istanbul_widget import Game
from tests.browser.player import Finger, Keyboard, Mouse, play_out

NAME = '<b>&"'
BOTS = ["bot:easy"] * 4


def open_table(notebook, arguments, **screen):
    opened = notebook(f"from istanbul_widget import play\ntable = play({arguments})\ntable", **screen)
    return opened, opened.board()


def check_ranking(opened, game):
    rows = opened.board().locator(".result tbody tr")
    expect(rows).to_have_count(len(game.players))
    expect(rows.first.locator("td").nth(1)).to_have_text(
        str(game.state.players[game.state.winners[0]].rubies)
    )
    assert opened.run("print(table.game.state.to_dict())") == str(game.state.to_dict())


def test_two_people_in_english_with_the_mouse(notebook):
    opened, board = open_table(notebook, "seed=4")
    board.get_by_label("Name of player 1").fill(NAME)
    board.get_by_role("group", name="Who is player 2?").get_by_text("Person").click()
    board.get_by_text("Long paths").click()
    board.get_by_text("Start the game").click()
    expect(board.locator(".choices header")).to_contain_text(f"{NAME} to play")

    game = Game([NAME, ""], "long", seed=4)
    play_out(Mouse(board), game)
    check_ranking(opened, game)
    expect(board.locator(".headline")).to_have_text(f"{game.names[game.state.winners[0]]} won!")

    board.get_by_role("button", name="Rematch", exact=True).click()
    expect(board).to_have_attribute("data-step", "0")


def test_one_person_and_four_bots_in_japanese_with_the_mouse(notebook):
    opened, board = open_table(notebook, "seed=5, pace='instant'")
    board.get_by_text("日本語").click()
    for _ in range(3):
        board.get_by_text("プレイヤーを追加").click()
    board.get_by_text("ゲームを始める").click()

    game = Game(["", *BOTS], seed=5)
    play_out(Mouse(board), game)
    check_ranking(opened, game)
    expect(board.locator(".headline")).to_contain_text("の勝ち！")


def test_two_people_in_japanese_by_keyboard_alone(notebook):
    opened, board = open_table(notebook, "seed=6, lang='ja'", reduced_motion=True)
    keyboard = Keyboard(board)
    board.get_by_text("English").focus()
    keyboard.press(board.get_by_role("group", name="プレイヤー2の担当").get_by_text("人", exact=True))
    keyboard.press(board.get_by_text("ゲームを始める"))

    game = Game(2, seed=6)
    play_out(keyboard, game)
    check_ranking(opened, game)
    expect(board.locator(".result button").first).to_be_focused()


def test_one_person_and_four_bots_in_english_by_touch_alone(notebook):
    opened, board = open_table(notebook, "seed=7, pace='instant'", touch=True, viewport=(600, 1000))
    for _ in range(3):
        board.get_by_text("Add a player").tap()
    board.get_by_text("Start the game").tap()

    game = Game(["", *BOTS], seed=7)
    play_out(Finger(board), game)
    check_ranking(opened, game)
