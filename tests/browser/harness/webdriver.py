"""The system's Firefox and WebKitGTK, driven through Selenium. Playwright drives only builds of its own."""

import contextlib
import os
import secrets
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import psutil
import pytest
from PIL import ImageGrab
from selenium import webdriver
from selenium.webdriver.common.actions.action_builder import ActionBuilder
from selenium.webdriver.support.wait import WebDriverWait

from tests.browser.harness.chromium import TIMEOUT_MS, Screen
from tests.browser.harness.jupyter import DRIVER, THEMES, JupyterNotebook
from tests.browser.harness.proxy import run_proxy

SECONDS = 3 * TIMEOUT_MS / 1000
OWN_GECKODRIVER = Path(__file__).parents[3] / ".venvs" / "geckodriver" / "bin" / "geckodriver"
# Besides those that geckodriver sets. Whatever a later Firefox adds, the proxy refuses.
NO_BACKGROUND_TRAFFIC = {
    "app.normandy.enabled": False,
    "browser.region.network.url": "",
    "browser.safebrowsing.provider.mozilla.updateURL": "",
    "datareporting.healthreport.uploadEnabled": False,
    "datareporting.usage.uploadEnabled": False,
    "dom.push.connection.enabled": False,
    "extensions.getAddons.cache.enabled": False,
    "extensions.systemAddon.update.enabled": False,
    "media.gmp-manager.updateEnabled": False,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "network.trr.mode": 5,
    "services.settings.server": "data:,#remote-settings-dummy/v1",
}
# WebKit's driver tells nothing of the console, so the page keeps its own errors, from when it has loaded.
KEEP_ERRORS = """
    const errors = (window.testErrors = []), log = console.error;
    addEventListener("error", (event) => errors.push(`${event.message} (at ${event.filename})`));
    addEventListener("unhandledrejection", (event) => errors.push(String(event.reason)));
    console.error = (...words) => (errors.push(words.map(String).join(" ")), log(...words));
"""
FIND = """
    const shadows = [...document.querySelectorAll("*")].flatMap((each) => each.shadowRoot ?? []);
    const element = [document, ...shadows].map((root) => root.querySelector(arguments[0])).find(Boolean);
"""
# WebKit divides a box by its element's zoom, and its driver then misses the element. So clicks go to a spot.
MIDDLE = """
    if (!element) return null;
    element.scrollIntoView({ block: "nearest" });
    const target = element.closest(".pieces") ? element.closest(".board") : element;
    const zoomOf = (each) => (each ? getComputedStyle(each).zoom * zoomOf(each.parentElement) : 1);
    const isDivided = Math.abs(target.getBoundingClientRect().width - target.offsetWidth) < 1;
    const { left, right, top, bottom } = element.getBoundingClientRect();
    const zoom = isDivided ? zoomOf(target) : 1;
    const spot = [left + right, top + bottom].map((sum) => Math.round((zoom * sum) / 2));
    return target.contains(element.getRootNode().elementFromPoint(...spot)) ? spot : null;
"""
DOUBLE_CLICK_SECONDS = 0.5
# Xvfb has no graphics card, and OpenGL in software takes several times as long as plain drawing.
NO_OPENGL = {"WEBKIT_DISABLE_COMPOSITING_MODE": "1", "WEBKIT_SKIA_ENABLE_CPU_RENDERING": "1"}


def _program(*candidates):
    if path := next(filter(None, map(shutil.which, candidates)), None):
        return path
    if sys.platform == "linux" and shutil.which("apt-get"):
        raise RuntimeError(f"No {Path(candidates[0]).name}: run `python scripts/test.py`, which installs it.")
    pytest.skip(f"{Path(candidates[0]).name} is not installed")


@contextlib.contextmanager
def _xvfb():
    """Yield the name of a new virtual display."""
    command = [_program("Xvfb"), "-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "1920x1200x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as server:
        try:
            number = server.stdout.readline().strip()
            assert number, "Xvfb did not start."
            yield f":{number}"
        finally:
            server.terminate()


@contextlib.contextmanager
def _firefox(proxy, environment):
    options = webdriver.FirefoxOptions()
    options.binary_location = _program("firefox-esr", "firefox")
    options.add_argument("-headless")
    preferences = NO_BACKGROUND_TRAFFIC | {
        "intl.accept_languages": "en-US",
        "network.proxy.type": 1,
        "network.proxy.socks": "127.0.0.1",
        "network.proxy.socks_port": proxy,
        "network.proxy.failover_direct": False,
        "network.proxy.allow_bypass": False,
    }
    for name, value in preferences.items():
        options.set_preference(name, value)
    environment |= {"MOZ_REMOTE_SETTINGS_DEVTOOLS": "1"}  # or else it ignores `services.settings.server`
    service = webdriver.FirefoxService(
        _program(str(OWN_GECKODRIVER), "geckodriver"),
        service_args=["--host", "127.0.0.1"],
        env=environment,
    )
    with _ending(webdriver.Firefox(options, service)) as driver:
        yield driver


@contextlib.contextmanager
def _webkit(proxy, environment):
    program = _program("WebKitWebDriver")
    options = webdriver.WebKitGTKOptions()
    folders = ("lib/*/webkit*", "lib*/webkit*")
    browsers = [str(each) for folder in folders for each in Path("/usr").glob(f"{folder}/MiniBrowser")]
    options.binary_location = _program(*browsers, "MiniBrowser")
    options.add_argument("--automation")
    options.add_argument(f"--proxy=socks5://127.0.0.1:{proxy}")
    with _xvfb() as display:
        environment |= {"DISPLAY": display, "GDK_BACKEND": "x11", "NO_AT_BRIDGE": "1"}
        environment |= NO_OPENGL
        service = webdriver.WebKitGTKService(program, service_args=["--host=127.0.0.1"], env=environment)
        with _ending(webdriver.WebKitGTK(options, service)) as driver:
            yield driver


@contextlib.contextmanager
def _ending(driver):
    """Leave no process of the browser's behind, even if it hangs."""
    process = psutil.Process(driver.service.process.pid)
    try:
        yield driver
    finally:
        family = [process, *process.children(recursive=True)]
        for member in family:
            with contextlib.suppress(psutil.NoSuchProcess):
                member.kill()
        driver.service.process.wait()


BROWSERS = {"firefox": _firefox, "webkit": _webkit}


@contextlib.contextmanager
def open_window(name):
    """Start one of `BROWSERS` with an empty profile. Given its driver's path, Selenium downloads nothing."""
    with contextlib.ExitStack() as stack:
        home = stack.enter_context(
            tempfile.TemporaryDirectory(prefix="istanbul-", ignore_cleanup_errors=True)
        )
        folders = ("HOME", "TMPDIR", "XDG_CACHE_HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME")
        environment = os.environ | dict.fromkeys(folders, home) | {"LANGUAGE": "en_US", "LC_ALL": "C.UTF-8"}
        proxy = stack.enter_context(run_proxy())
        window = Window(stack.enter_context(BROWSERS[name](proxy, environment)))
        window.resize(*Screen().viewport)
        yield window


class Window:
    """A browser's one page. Selectors reach into shadow roots, and each call waits for what it needs."""

    def __init__(self, driver):
        self.driver = driver
        self._problems = []
        driver.command_executor.client_config.timeout = 2 * SECONDS
        driver.set_script_timeout(SECONDS)

    def visit(self, address=None):
        """Open an address, or with none reload the page."""
        self._problems = self.problems()
        if address:
            self.driver.get(address)
        else:
            self.driver.refresh()
        self.driver.execute_script(KEEP_ERRORS)

    def resize(self, width, height):
        """Give the page, not the window around it, this size."""
        bars = self.driver.execute_script("return [outerWidth - innerWidth, outerHeight - innerHeight]")
        self.driver.set_window_size(width + bars[0], height + bars[1])

    def until(self, condition, description):
        wait = WebDriverWait(self.driver, SECONDS, poll_frequency=0.2)
        return wait.until(lambda _: condition(), f"It never happened: {description}")

    def read(self, selector, expression="true"):
        """The value of an expression about `element`, the first match, or None if there is none yet."""
        return self.driver.execute_script(f"{FIND} return element ? {expression} : null", selector)

    def wait_for(self, selector, text=""):
        def is_there():
            found = self.read(selector, "element.textContent")
            return found is not None and text in found

        self.until(is_there, f"{selector} {text}")

    def hover(self, selector):
        """Move the mouse there, and wait until the element has held still for longer than a double click."""

        def middle():
            return self.driver.execute_script(FIND + MIDDLE, selector)

        def is_aimed():
            if spot := middle():
                mouse = ActionBuilder(self.driver, duration=0)
                mouse.pointer_action.move_to_location(*spot).pause(DOUBLE_CLICK_SECONDS)
                mouse.perform()
            return spot and spot == middle()

        self.until(is_aimed, f"{selector} in view")

    def click(self, selector):
        self.hover(selector)
        webdriver.ActionChains(self.driver).click().perform()

    def press(self, key):
        webdriver.ActionChains(self.driver).send_keys(key).perform()

    def save_screenshot(self, path):
        """Without compositing, WebKit's driver never answers a request for one, so its display is read."""
        if isinstance(self.driver, webdriver.WebKitGTK):
            ImageGrab.grab(xdisplay=self.driver.service.env["DISPLAY"]).save(path)
        else:
            self.driver.save_screenshot(path)

    def problems(self):
        """The page's uncaught exceptions and console errors so far."""
        return self._problems + self.driver.execute_script("return window.testErrors ?? []")


class LabInWindow(JupyterNotebook):
    """A new notebook on the harness's JupyterLab server. It has no Playwright `page`."""

    def __init__(self, host, window, *cells):
        self.server, self.window, self.path = host.server, window, host.write_ipynb(cells)
        workspace = secrets.token_hex(4)
        window.visit(f"{self.server.url}/lab/workspaces/{workspace}?token={self.server.token}")
        window.driver.execute_script(DRIVER.read_text(encoding="utf-8"))
        self._call("open", {"path": self.path.name, "theme": THEMES["light"]})
        for index in range(len(cells)):
            self.run_cell(index)

    def _call(self, method, argument=None):
        return self.window.driver.execute_script(f"return harness.{method}(arguments[0])", argument)
