"""Keeps users' text as text in Markdown, LaTeX and spreadsheets."""

import re

from rankpack.render.table import cell_text

LATEX = str.maketrans(
    {character: "\\" + character for character in "&%$#_{}"}
    | {"\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}"}
    | {"<": r"\textless{}", ">": r"\textgreater{}", "|": r"\textbar{}"}
    # After a row's \\, LaTeX would take a leading [ or * as an argument.
    | {"[": "{[}", "]": "{]}", "*": "{*}"}
)


def markdown(text: str) -> str:
    """For use inside a line. Nothing in it becomes markup, a link or an HTML tag."""
    text = re.sub(r"[\\`*_\[\]<>|~&#$!]|:(?=//)|(?<=www)\.", r"\\\g<0>", cell_text(text))
    # GitHub finds mentions, addresses and issue numbers after it has removed backslashes. An
    # invisible word joiner stops it, and spares the user named 10 a mention by nDCG(...)@10.
    return re.sub(r"(?<![^\W_])@|@(?=[\w.-]*[^\W\d])|#(?=\d)", r"\g<0>&#8288;", text)


def latex(text: str) -> str:
    return cell_text(text).translate(LATEX)


def spreadsheet(text: str) -> str:
    """A cell that a spreadsheet will not take for a formula."""
    return "'" + text if text.startswith(("=", "+", "-", "@", "\t", "\r")) else text
