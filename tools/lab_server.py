"""Start `metricslab lab` as a learner would, and talk to it. For the tests and the other tools."""

import contextlib
import json
import os
import re
import signal
import subprocess
import sys
import time
import urllib.request
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from jupyter_client.blocking.client import BlockingKernelClient

ADDRESS = re.compile(r"(http://127\.0\.0\.1:\d+)/\S*\?token=(\w+)\n")
METRICSLAB = (sys.executable, "-c", "from metricslab.cli import main; main()")
PATIENCE = 180  # seconds; a busy machine is slow, not broken


@dataclass(frozen=True)
class Server:
    process: subprocess.Popen[bytes]
    home: Path
    address: str  # as printed for the learner
    origin: str
    token: str

    def ask(self, path: str, body: object = None) -> Any:
        """One call to Jupyter's REST API: a POST if there is a body."""
        data = None if body is None else json.dumps(body).encode()
        request = urllib.request.Request(f"{self.origin}/{path}", data, {"Authorization": f"token {self.token}"})
        with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(request, timeout=PATIENCE) as answer:
            return json.load(answer)

    @contextlib.contextmanager
    def kernel(self, notebook: str) -> Iterator[BlockingKernelClient]:
        """A client of the kernel that the server starts for a notebook."""
        session = self.ask("api/sessions", {"path": notebook, "type": "notebook", "kernel": {"name": "python3"}})
        client = BlockingKernelClient()
        client.load_connection_file(str(self.home / "runtime" / f"kernel-{session['kernel']['id']}.json"))
        client.start_channels(hb=False)
        try:
            client.kernel_info(reply=True, timeout=PATIENCE)
            yield client
        finally:
            client.stop_channels()


def private_jupyter(home: Path) -> dict[str, str]:
    """An environment in which Jupyter and IPython keep their files under `home`."""
    folders = {
        "JUPYTER_CONFIG_DIR": "config",
        "JUPYTER_DATA_DIR": "data",
        "JUPYTER_RUNTIME_DIR": "runtime",
        "IPYTHONDIR": "ipython",
    }
    return os.environ | {variable: str(home / folder) for variable, folder in folders.items()}


@contextlib.contextmanager
def running_lab(
    command: Sequence[str | Path], home: Path, environment: dict[str, str], *options: str
) -> Iterator[Server]:
    """Run a `metricslab lab` command in `home`, where its output goes to lab.log. Leaving presses Ctrl-C."""
    log = home / "lab.log"
    with log.open("wb") as output:
        process = subprocess.Popen(
            [*command, "--", "--no-browser", "--ip=127.0.0.1", "--port=0", *options],
            cwd=home,
            env=environment,
            stdin=subprocess.DEVNULL,
            stdout=output,
            stderr=subprocess.STDOUT,
        )
    try:
        yield wait_for(process, log)
    finally:
        press_ctrl_c(process)


def press_ctrl_c(process: subprocess.Popen[bytes]) -> None:
    process.send_signal(signal.SIGTERM if sys.platform == "win32" else signal.SIGINT)
    try:
        process.wait(PATIENCE)
    finally:
        process.kill()


def wait_for(process: subprocess.Popen[bytes], log: Path) -> Server:
    deadline = time.monotonic() + PATIENCE
    while process.poll() is None and time.monotonic() < deadline:
        if printed := ADDRESS.search(log.read_text(encoding="utf-8", errors="replace")):
            lab = Server(process, log.parent, printed[0].strip(), printed[1], printed[2])
            with contextlib.suppress(OSError):
                lab.ask("api/status")
                return lab
        time.sleep(0.1)
    raise RuntimeError(f"JupyterLab did not start:\n{log.read_text(encoding='utf-8', errors='replace')}")
