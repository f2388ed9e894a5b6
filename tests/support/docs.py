"""The README, the docs, and the shell commands that they show."""

import re
import shlex
from dataclasses import dataclass
from pathlib import Path

from markdown_it import MarkdownIt

CHECKOUT = Path(__file__).resolve().parents[2]
PAGES = [CHECKOUT / "README.md", *sorted((CHECKOUT / "docs").glob("*.md"))]


@dataclass(frozen=True)
class Example:
    """One command of a code block."""

    variables: dict[str, str]
    words: list[str]


def tokens_of(page):
    return MarkdownIt("commonmark").enable("table").parse(page.read_text("utf-8"))


def inline(page, kind):
    return [child for token in tokens_of(page) for child in token.children or () if child.type == kind]


def examples_in(page):
    """In their order. An `export` holds for the rest of its page."""
    found, exported = [], {}
    for block in tokens_of(page):
        if block.type != "fence" or block.info not in ("", "sh"):
            continue
        for line in block.content.replace("\\\n", " ").splitlines():
            for command in line.split("&&") if re.match(r"(\w+=\S+ )*(export|brow-use|cp) ", line) else ():
                words, variables = shlex.split(command, comments=True), dict(exported)
                if words[0] == "export":
                    exported.update(word.split("=", 1) for word in words[1:])
                    continue
                while re.match(r"\w+=", words[0]):
                    variables.update([words.pop(0).split("=", 1)])
                found.append(Example(variables, words))
    return found
