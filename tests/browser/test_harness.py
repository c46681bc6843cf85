"""The harness fails when it should: without that, the other browser tests would prove little."""

import pytest

from tests.browser.harness.host import KernelError


def test_errors_in_the_kernel_and_in_the_page_are_noticed(notebook, running_host):
    opened = notebook("rubies = 5")
    assert opened.run("print(rubies)") == "5"
    with pytest.raises(KernelError, match="ZeroDivisionError"):
        opened.run("rubies / 0")

    opened.page.evaluate("console.error('logged')")
    with opened.page.expect_event("pageerror"):
        opened.page.evaluate("setTimeout(() => { throw new Error('thrown') })")
    outside = "https://example.invalid/font"
    opened.page.route(outside, lambda route: route.abort(), times=1)  # so that it is never really sent
    opened.page.evaluate("url => fetch(url).catch(() => {})", outside)
    with pytest.raises(AssertionError, match=r"(?s)logged.*thrown.*left loopback"):
        running_host("lab").finish()


def test_a_notebook_inherits_nothing_from_the_one_before(notebook, running_host):
    first = notebook("rubies = 5", theme="dark", viewport=(400, 700), reduced_motion=True)
    screen = """[document.body.dataset.jpThemeLight, innerWidth,
        matchMedia("(prefers-reduced-motion)").matches, localStorage.getItem("mark")]"""
    first.page.evaluate("localStorage.setItem('mark', 'x')")
    (first.data_folder / "autosave.json").touch()
    assert first.page.evaluate(screen) == ["false", 400, True, "x"]
    running_host("lab").finish()

    second = notebook("print('rubies' in dir())")
    assert second.run_cell(0) == "False"
    assert second.page.evaluate(screen) == ["true", 1366, False, None]
    assert list(second.data_folder.iterdir()) == []
