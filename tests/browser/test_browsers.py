"""Firefox and WebKit: a round in JupyterLab, by link and on the site, and the replay from a file."""

import pytest
from selenium.webdriver import Keys

from istanbul_widget import Game, invite
from istanbul_widget.live.replay import replay_page
from istanbul_widget.live.replay_excerpt import replay_excerpt
from istanbul_widget.locales import say
from tests.browser.harness.chromium import INSECURE_HOST
from tests.browser.harness.webdriver import LabInWindow
from tests.browser.test_hosts import AGAINST_A_BOT

pytestmark = pytest.mark.filterwarnings("ignore:setting remote_server_addr")  # Selenium's own, for WebKit

FIRST_TURN = "move 2, leave, fill, end"
MERCHANT = '.piece [href="#merchant-0"]'
HOLDS_THE_MERCHANT = f"""((place, piece) => place.left < piece.right && piece.left < place.right
    && place.top < piece.top && piece.top < place.bottom
)(...[element, element.parentNode.querySelector({MERCHANT!r})].map((each) => each.getBoundingClientRect()))"""


def at_step(window, step):
    window.wait_for(f'.istanbul[data-step="{step}"]')


def see_the_first_merchant_at(window, place):
    window.until(lambda: window.read(f'[data-place="{place}"]', HOLDS_THE_MERCHANT), f"a merchant at {place}")


def play_a_round(window):
    """Plays the first turn, waits for the bots, and returns the step at which the second round begins."""
    window.click('[data-place="2"][data-action]')
    at_step(window, 2)
    window.click('[data-action="fill"]')
    at_step(window, 3)
    window.click('[data-action="end"]')
    window.wait_for(".choices > header", say("en", "ui.round", round=2))
    window.wait_for(".place[data-action]")
    see_the_first_merchant_at(window, 2)
    return int(window.read(".istanbul", "element.dataset.step"))


@pytest.fixture
def lab(running_host, window):
    host = running_host("lab")
    nb = LabInWindow(host, window, AGAINST_A_BOT)
    yield nb
    nb.close()
    host.finish()


def test_a_round_in_jupyterlab(window, lab):
    step = play_a_round(window)
    assert lab.run("print(len(table.game.history))") == str(step)
    assert lab.run("print(*(step.action for step in table.game.history[:4]), sep=', ')") == FIRST_TURN
    assert lab.run("print({step.seat for step in table.game.history})") == "{0, 1}"


@pytest.mark.filterwarnings("ignore:This game's seed was chosen")
def test_a_round_by_link_on_plain_http(window):
    game = Game(["Ayşe", "bot:easy"], seed=1)
    with invite(game) as invitation:
        window.visit(invitation.links[0].replace("127.0.0.1", INSECURE_HOST))
        assert play_a_round(window) == len(game.history)
        assert not window.driver.execute_script("return isSecureContext")
        assert ", ".join(str(step.action) for step in game.history[:4]) == FIRST_TURN
        assert (game.state.round, game.state.current) == (2, 0)


def test_a_round_on_the_site_is_kept_over_a_reload(site_address, window):
    window.visit(f"{site_address}#play")
    window.click(".setup .go .main")
    step = play_a_round(window)
    window.visit()
    at_step(window, step)


def test_the_replay_opens_from_a_file(window, tmp_path):
    game = Game(["Ayşe", "Kenji"], seed=1)
    game.apply(f"{FIRST_TURN}, move 3, leave, fill, end")
    (tmp_path / "replay.html").write_text(replay_page(replay_excerpt(game)), encoding="utf-8")
    window.visit((tmp_path / "replay.html").as_uri())
    at_step(window, 0)
    see_the_first_merchant_at(window, 7)
    window.click(f'[aria-label="{say("en", "ui.timeline.next_turn")}"]')
    at_step(window, 4)
    see_the_first_merchant_at(window, 2)
    window.press(Keys.END)
    at_step(window, 8)
    window.hover(MERCHANT)
    window.wait_for(".tooltip > :first-child > b", "Merchant")
