"""Photograph a whole notebook in real JupyterLab, a page at a time. The notebook itself is left as it is."""

import argparse
import shutil
from pathlib import Path

from tools.browser import Notebook, chromium, driven_lab

OVERLAP = 60  # pixels that two pages share


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m tools.screenshot", description=__doc__)
    parser.add_argument("notebook", type=Path)
    parser.add_argument("outdir", type=Path)
    parser.add_argument("--run", action="store_true", help="run every cell first; else show it as a fresh clone does")
    parser.add_argument("--dark", action="store_true", help="use the dark theme")
    parser.add_argument("--both", action="store_true", help="use the light theme and then the dark one")
    parser.add_argument("--width", type=int, default=1200, help="the window's width, file browser included")
    parser.add_argument("--height", type=int, default=1500, help="the window's height")
    options = parser.parse_args()
    if not options.notebook.is_file():
        parser.error(f"there is no notebook at {options.notebook}")
    if not chromium():
        parser.error("chromium is not on the PATH")
    options.outdir.mkdir(parents=True, exist_ok=True)
    with driven_lab() as lab:
        copy = Path(options.notebook.resolve().parent.name, options.notebook.name)
        (lab.folder / copy.parent).mkdir(exist_ok=True)
        shutil.copyfile(options.notebook, lab.folder / copy)
        notebook = lab.open(copy.as_posix(), dark=options.dark, width=options.width, height=options.height)
        if options.run:
            notebook.run_all()
        for dark in (False, True) if options.both else (options.dark,):
            notebook.set_dark(dark)
            photograph(notebook, options.outdir, f"{options.notebook.stem}-{'dark' if dark else 'light'}")
        notebook.close()


def photograph(notebook: Notebook, folder: Path, name: str) -> None:
    """Save each screenful of the notebook as NAME-01.png, NAME-02.png and so on, and print the paths."""
    for earlier in folder.glob(f"{name}-[0-9][0-9].png"):
        earlier.unlink()
    scroller = notebook.page.locator(".jp-Notebook .jp-WindowedPanel-outer")
    whole, visible = scroller.evaluate("node => [node.scrollHeight, node.clientHeight]")
    for number, top in enumerate(range(0, max(whole - OVERLAP, 1), visible - OVERLAP), start=1):
        scroller.evaluate("(node, top) => { node.scrollTop = top }", top)
        notebook.settle()
        path = folder / f"{name}-{number:02}.png"
        scroller.screenshot(path=path)
        print(path)


if __name__ == "__main__":
    main()
