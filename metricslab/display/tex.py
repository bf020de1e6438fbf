"""Our TeX as a line of plain text, so that a formula is written once and reads well in a terminal too."""

import re
from collections import deque

# A command, an escaped character, a number such as 1{,}000.5, or any one character.
TOKEN = re.compile(r"\\[a-zA-Z]+|\\.|\d+(?:\{,\}\d+)*(?:\.\d+)?|.", re.DOTALL)

SYMBOLS = {
    r"\times": "×", r"\cdot": "·", r"\div": "÷", r"\approx": "≈", r"\pm": "±", r"\ne": "≠", r"\neq": "≠",
    r"\le": "≤", r"\leq": "≤", r"\ge": "≥", r"\geq": "≥", r"\to": "→", r"\infty": "∞", r"\sum": "Σ",
    r"\dots": "…", r"\cdots": "…", r"\ldots": "…", r"\lvert": "|", r"\rvert": "|",
    r"\alpha": "α", r"\beta": "β", r"\kappa": "κ", r"\sigma": "σ", r"\mu": "μ", r"\Delta": "Δ",
    r"\quad": " ", r"\qquad": " ", r"\,": " ", r"\;": " ", r"\ ": " ", "~": " ", "-": "−",
    r"\left": "", r"\right": "", r"\big": "", r"\Big": "", r"\displaystyle": "", r"\!": "",
}  # fmt: skip
STYLES = {r"\mathrm", r"\mathbf", r"\mathit", r"\operatorname"}
ACCENTS = {r"\hat": {"y": "ŷ"}, r"\bar": {"y": "ȳ"}}
RAISED = {"2": "²", "3": "³"}


def plain(tex: str) -> str:
    r"""The formula on one line, with brackets wherever a fraction bar or a root stood for them.

    >>> plain(r"\text{recall} = \frac{TP}{TP + FN}")
    'recall = TP / (TP + FN)'
    """
    return " ".join(_run(deque(TOKEN.findall(tex))).split())


def _run(tokens: deque[str]) -> str:
    """Everything up to the closing brace, or to the end."""
    text = ""
    while tokens and tokens[0] != "}":
        fraction = tokens[0] in (r"\frac", r"\dfrac", r"\tfrac")
        piece = _next(tokens)
        following = next((token for token in tokens if token != " "), "}")
        # "1 / n Σ e" would read as one over the whole sum.
        runs_on = following[0].isalnum() or following in ("(", "^", r"\sum", r"\left", r"\text")
        text += f"({piece})" if fraction and runs_on else piece
    if tokens:
        tokens.popleft()
    return text


def _next(tokens: deque[str]) -> str:
    """One token, with the arguments that it takes."""
    token = tokens.popleft()
    if token == "{":
        return _run(tokens)
    if token in (r"\frac", r"\dfrac", r"\tfrac"):
        return f"{_bracketed(_argument(tokens))} / {_bracketed(_argument(tokens))}"
    if token == r"\sqrt":
        return f"√{_bracketed(_argument(tokens))}"
    if token in (r"\text", r"\textbf"):
        return _argument(tokens).replace("−", "-")
    if token in STYLES:
        return _argument(tokens)
    if token in ACCENTS:
        letter = _argument(tokens)
        return ACCENTS[token].get(letter, f"{token[1:]}({letter})")
    if token == "^":
        power = _argument(tokens)
        return RAISED.get(power, f"^{_bracketed(power)}")
    if token == "_":
        return f"_{_bracketed(_argument(tokens))}"
    return SYMBOLS.get(token, token.removeprefix("\\").replace("{,}", ","))


def _argument(tokens: deque[str]) -> str:
    while tokens[0] == " ":
        tokens.popleft()
    return _next(tokens).strip()


def _bracketed(term: str) -> str:
    """The term, in brackets unless it is one name, one number, or enclosed already."""
    outside, enclosed = term, 1
    while enclosed:
        outside, enclosed = re.subn(r"\([^()]*\)|\|[^|]*\|", "\0", outside)
    one_thing = re.fullmatch(r"[A-Za-z]{2,}(?: [a-z]{2,})*|√?(?:−?[\w.,%]+|\0²?)", outside)
    return term if one_thing else f"({term})"
