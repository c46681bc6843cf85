"""The programs that the checks need besides Python: Node, browsers and drivers, nginx and a Japanese font."""

import contextlib
import os
import platform
import shutil
from pathlib import Path

from _environment import ROOT, Environment, SetupError, fingerprint, run

JS = ROOT / "js"
OWN_NODE = ROOT / ".venvs" / "node"
OWN_GECKODRIVER = ROOT / ".venvs" / "geckodriver"  # the tests look here too
OLDEST_NODE = (20, 19)
BROWSERS = ("chromium", "chromium-browser", "google-chrome")
DEBIAN_PACKAGES = {  # each with the programs of which any one will do
    "nginx": ("nginx", "/usr/sbin/nginx"),
    "firefox-esr": ("firefox-esr", "firefox"),
    "webkit2gtk-driver": ("WebKitWebDriver",),
    "xvfb": ("Xvfb",),
}
INSTALL_FROM_CONDA_FORGE = """
import asyncio, sys, rattler

async def main():
    system = rattler.VirtualPackage.detect()
    packages = await rattler.solve(["conda-forge"], [sys.argv[1]], virtual_packages=system)
    await rattler.install(packages, sys.argv[2], show_progress=False)

asyncio.run(main())
"""
PRINT_BROWSER_PATH = """
from playwright.sync_api import sync_playwright
with sync_playwright() as playwright:
    print(playwright.chromium.executable_path)
"""


def put_first_on_path(*folders: object) -> None:
    os.environ["PATH"] = os.pathsep.join([*map(str, folders), os.environ["PATH"]])


def npm() -> str:
    return shutil.which("npm") or "npm"


def install_node(environment: Environment) -> None:
    """Use the system's Node if it is recent enough; otherwise put conda-forge's inside the checkout."""
    put_first_on_path(OWN_NODE / "bin", OWN_NODE)
    if not _has_node():
        _install_from_conda_forge(environment, "nodejs>=22", OWN_NODE)


def install_geckodriver(environment: Environment) -> None:
    """Debian packages Firefox, but not its driver. The tests use it on Linux only."""
    if platform.system() == "Linux" and not (OWN_GECKODRIVER / "bin" / "geckodriver").exists():
        _install_from_conda_forge(environment, "geckodriver>=0.36", OWN_GECKODRIVER)


def install_node_modules() -> None:
    stamp = JS / "node_modules" / f".installed-{fingerprint(JS / 'package-lock.json')}"
    if not stamp.exists():
        # `npm ci` would empty node_modules first, under the feet of a running `npm run watch`.
        run(npm(), *(["install", "--no-save"] if stamp.parent.exists() else ["ci"]), cwd=JS)
        stamp.touch()


def install_system_packages() -> None:
    """Install the browsers, nginx and a Japanese font where they are missing and apt can be used."""
    missing = [] if _find_browser() else ["chromium"]
    missing += [name for name, programs in DEBIAN_PACKAGES.items() if not any(map(shutil.which, programs))]
    missing += [] if _has_japanese_font() else ["fontconfig", "fonts-noto-cjk"]
    if not missing or not shutil.which("apt-get"):
        return
    sudo = [] if os.geteuid() == 0 else ["sudo"]
    if sudo and not shutil.which("sudo"):
        return
    print(f"Installing {', '.join(missing)} with apt-get.", flush=True)
    apt = [*sudo, "env", "DEBIAN_FRONTEND=noninteractive", "apt-get", "-o", "DPkg::Lock::Timeout=120"]
    with contextlib.suppress(SetupError):  # one unreachable source need not stop the rest
        run(*apt, "update")
    run(*apt, "install", "--yes", "--no-install-recommends", *missing)


def choose_browser(environment: Environment) -> None:
    """Name a browser in CHROMIUM: the system's, or failing that one that Playwright downloads."""
    if not _has_japanese_font():
        raise SetupError("The tests need a Japanese font. Install one, such as Noto Sans CJK.")
    os.environ["CHROMIUM"] = _find_browser() or _download_browser(environment)


def _install_from_conda_forge(environment: Environment, requirement: str, folder: Path) -> None:
    environment.install("py-rattler")  # conda's installer as a library, so that no conda is needed
    run(environment.python, "-c", INSTALL_FROM_CONDA_FORGE, requirement, folder)


def _download_browser(environment: Environment) -> str:
    run(environment.python, "-m", "playwright", "install", "--no-shell", "chromium")
    return run(environment.python, "-c", PRINT_BROWSER_PATH)


def _find_browser() -> str | None:
    return os.environ.get("CHROMIUM") or next(filter(None, map(shutil.which, BROWSERS)), None)


def _has_node() -> bool:
    if not (shutil.which("node") and shutil.which("npm")):
        return False
    major, minor, _ = run("node", "--version").lstrip("v").split(".", 2)
    return (int(major), int(minor)) >= OLDEST_NODE


def _has_japanese_font() -> bool:
    """macOS and Windows come with one."""
    return platform.system() != "Linux" or bool(shutil.which("fc-list") and run("fc-list", ":lang=ja"))
