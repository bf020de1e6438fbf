"""Build the course: `python -m tools.course` for all of it, or `python -m tools.course 03 04` for those lessons."""

import sys

from tools.course.notebooks import SOURCES, build
from tools.course.running import ROOT, BuildError


def main(prefixes: list[str]) -> None:
    chosen = [source for source in SOURCES if source.stem.startswith(tuple(prefixes or [""]))]
    if not chosen:
        sys.exit(f"No source in course/ starts with {' or '.join(prefixes)}.")
    for source in chosen:
        try:
            built = build(source)
        except BuildError as error:
            sys.exit(f"{source.relative_to(ROOT)}: {error}")
        for path, text in built.items():
            target = ROOT / path
            if not target.exists() or target.read_text(encoding="utf-8") != text:
                target.parent.mkdir(exist_ok=True)
                target.write_text(text, encoding="utf-8", newline="\n")
                print(f"wrote {path}")


if __name__ == "__main__":
    main(sys.argv[1:])
