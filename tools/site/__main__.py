"""Build the site: `python -m tools.site [FOLDER]`. The folder, site/ unless named, is ready for GitHub Pages."""

import argparse
import sys
from pathlib import Path

from tools.site.build import ROOT, SiteError, build


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m tools.site", description=__doc__)
    parser.add_argument("folder", nargs="?", type=Path, default=ROOT / "site")
    folder = parser.parse_args().folder
    try:
        build(ROOT, folder)
    except SiteError as error:
        sys.exit(str(error))
    print(f"Built the site. Open {folder / 'index.html'}")


if __name__ == "__main__":
    main()
