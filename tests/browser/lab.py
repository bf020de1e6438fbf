"""A private JupyterLab on 127.0.0.1 and a Chromium to drive it, for tests, benchmarks and screenshots."""

import json
import os
import secrets
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from urllib.parse import quote

import nbformat
from playwright.sync_api import Browser, Locator, Page, sync_playwright

PATIENCE = 180  # seconds; a busy machine is slow, not broken
SETTINGS = {
    "apputils-extension/notification": {"fetchNews": "false", "checkForUpdates": False},
    "apputils-extension/themes": {"adaptive-theme": True},
    "docmanager-extension/plugin": {"autosave": False},
    "notebook-extension/tracker": {"windowingMode": "none", "scrollPastEnd": False},
}
PANEL = "window.jupyterapp?.shell.currentWidget"


def chromium() -> str | None:
    return shutil.which("chromium") or shutil.which("chromium-browser")


def write_notebook(path: Path, sources: list[str]) -> None:
    """A notebook of code cells that have not been run."""
    kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
    cells = [nbformat.v4.new_code_cell(source) for source in sources]
    nbformat.write(nbformat.v4.new_notebook(cells=cells, metadata={"kernelspec": kernel}), path)


@dataclass
class Notebook:
    """A notebook that is open in a browser tab, and every address that the tab has asked for."""

    page: Page
    requests: list[str] = field(default_factory=list)

    def command(self, name: str) -> None:
        self.page.evaluate("async name => { await jupyterapp.commands.execute(name) }", name)

    def wait_until_ready(self) -> None:
        self.page.wait_for_function(f"{PANEL}?.sessionContext?.session?.kernel?.connectionStatus === 'connected'")
        self.page.locator("#jupyterlab-splash").wait_for(state="detached")
        self.settle()

    def settle(self) -> None:
        """Wait until the notebook has stopped changing: its widgets are drawn and its formulas set."""
        self.page.evaluate(
            f"""() => new Promise(done => {{
                const finish = () => {{ watcher.disconnect(); done() }};
                let timer = setTimeout(finish, 600);
                const watcher = new MutationObserver(() => {{ clearTimeout(timer); timer = setTimeout(finish, 600) }});
                watcher.observe({PANEL}.content.node, {{subtree: true, childList: true}});
            }})"""
        )

    def run_all(self) -> None:
        self.command("notebook:run-all-cells")
        self.page.wait_for_function(
            "document.querySelectorAll('.ml-explorer .ml-sentence p').length"
            " === document.querySelectorAll('.ml-still').length || document.querySelector('.jp-RenderedText"
            '[data-mime-type="application/vnd.jupyter.stderr"]\')'
        )
        self.settle()

    def sources(self) -> list[str]:
        return list(self.page.evaluate(f"{PANEL}.content.widgets.map(cell => cell.model.sharedModel.getSource())"))

    def cell(self, index: int) -> Locator:
        return self.page.locator(".jp-Notebook .jp-Cell").nth(index)

    def run_cell(self, index: int, source: str | None = None) -> Locator:
        """Run one cell, with new source if that is given, and return its outputs."""
        self.page.evaluate(
            f"""([index, source]) => {{
                const notebook = {PANEL}.content;
                notebook.deselectAll();
                notebook.activeCellIndex = index;
                if (source !== null) notebook.activeCell.model.sharedModel.setSource(source);
            }}""",
            [index, source],
        )
        self.command("notebook:run-cell")
        return self.cell(index).locator(".jp-Cell-outputArea")

    def save_and_reopen(self) -> None:
        """Come back to the saved notebook as a learner would the next day, with a new kernel."""
        self.page.evaluate(f"{PANEL}.context.save()")
        self._stop_kernel()
        self.page.reload()
        self.wait_until_ready()

    def set_dark(self, dark: bool) -> None:
        self.page.emulate_media(color_scheme="dark" if dark else "light")
        self.page.locator(f'body[data-jp-theme-light="{str(not dark).lower()}"]').wait_for(state="attached")
        self.page.locator("#jupyterlab-splash").wait_for(state="detached")

    def close(self) -> None:
        self._stop_kernel()
        self.page.context.close()

    def _stop_kernel(self) -> None:
        self.page.evaluate(f"{PANEL}.sessionContext.shutdown()")


@dataclass(frozen=True)
class Lab:
    """A running JupyterLab that serves one folder."""

    folder: Path
    browser: Browser
    url: str
    token: str

    def open(
        self, path: str, *, dark: bool = False, width: int = 1200, height: int = 1000, scale: float = 1
    ) -> Notebook:
        page = self.browser.new_context(
            viewport={"width": width, "height": height},
            device_scale_factor=scale,
            color_scheme="dark" if dark else "light",
        ).new_page()
        page.set_default_timeout(PATIENCE * 1000)
        notebook = Notebook(page)
        page.on("request", lambda request: notebook.requests.append(request.url))
        page.on("websocket", lambda socket: notebook.requests.append(socket.url))
        page.on("dialog", lambda dialog: dialog.accept())
        page.goto(f"{self.url}lab/workspaces/{secrets.token_hex(4)}/tree/{quote(path)}?token={self.token}")
        notebook.wait_until_ready()
        return notebook


@contextmanager
def running_lab(folder: Path) -> Iterator[Lab]:
    """JupyterLab with settings, workspaces and trust of its own, so that it starts as on a new machine."""
    token = secrets.token_hex(16)
    with tempfile.TemporaryDirectory() as name, sync_playwright() as playwright:
        home = Path(name)
        server = _start(folder, home, token)
        try:
            browser = playwright.chromium.launch(executable_path=chromium())
            yield Lab(folder, browser, _address(server, home), token)
            browser.close()
        finally:
            server.terminate()
            server.wait(PATIENCE)


def _start(folder: Path, home: Path, token: str) -> subprocess.Popen[bytes]:
    for plugin, settings in SETTINGS.items():
        file = home / "settings" / "@jupyterlab" / f"{plugin}.jupyterlab-settings"
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(json.dumps(settings), encoding="utf-8")
    # Extensions of the development tools are not part of what a learner installs.
    unwanted = dict.fromkeys(("@jupyter/nbgrader", "jupyterlab-jupytext"), True)
    (home / "config" / "labconfig").mkdir(parents=True)
    page_config = home / "config" / "labconfig" / "page_config.json"
    page_config.write_text(json.dumps({"disabledExtensions": unwanted}), encoding="utf-8")
    private = {
        "JUPYTER_CONFIG_DIR": "config",
        "JUPYTER_DATA_DIR": "data",
        "JUPYTER_RUNTIME_DIR": "runtime",
        "JUPYTERLAB_SETTINGS_DIR": "settings",
        "JUPYTERLAB_WORKSPACES_DIR": "workspaces",
        "IPYTHONDIR": "ipython",
    }
    environment = os.environ | {name: str(home / part) for name, part in private.items()} | {"JUPYTER_TOKEN": token}
    environment.pop("MPLBACKEND", None)
    options = [
        "--no-browser",
        "--allow-root",
        "--ip=127.0.0.1",
        "--port=0",
        "--LabApp.expose_app_in_browser=True",
        "--LabApp.extension_manager=readonly",
        "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
        "--LanguageServerManager.autodetect=False",
    ]
    with (home / "server.log").open("wb") as log:
        command = [sys.executable, "-m", "jupyterlab", *options]
        return subprocess.Popen(command, cwd=folder, env=environment, stdout=log, stderr=log)


def _address(server: subprocess.Popen[bytes], home: Path) -> str:
    """Where the server listens, once its log says that it does."""
    deadline = time.monotonic() + PATIENCE
    while server.poll() is None and time.monotonic() < deadline:
        if "is running at" in (home / "server.log").read_text(encoding="utf-8", errors="replace"):
            [file] = (home / "runtime").glob("jpserver-*.json")
            return str(json.loads(file.read_text(encoding="utf-8"))["url"])
        time.sleep(0.1)
    raise RuntimeError(f"JupyterLab did not start:\n{(home / 'server.log').read_text(encoding='utf-8')}")
