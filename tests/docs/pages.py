"""The manual's pages, as GitHub would read them."""

import re
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from markdown_it import MarkdownIt

ROOT = Path(__file__).parents[2]
_MARKDOWN = MarkdownIt().enable("table")


class Block(NamedTuple):
    language: str
    file_name: str
    """What follows the language, in a block that shows a file."""
    code: str
    line: int


class Page:
    def __init__(self, path):
        self.path = path
        self.text = path.read_text()

    def __str__(self):
        return str(self.path.relative_to(ROOT))

    @property
    def blocks(self):
        fences = (token for token in self._tokens if token.type == "fence")
        return [Block(*f.info.partition(" ")[::2], f.content, f.map[0] + 1) for f in fences]

    @property
    def code(self):
        """The blocks, and the code within sentences and tables."""
        spans = [span.content for span in self._spans if span.type == "code_inline"]
        return spans + [block.code for block in self.blocks]

    @property
    def links(self):
        """The path and the anchor of each that stays within the repository."""
        targets = (span.attrs.get("href") or span.attrs.get("src") for span in self._spans)
        local = (each.partition("#") for each in targets if each and "://" not in each)
        return [((self.path.parent / to).resolve() if to else self.path, at) for to, _, at in local]

    @property
    def anchors(self):
        pairs = zip(self._tokens, self._tokens[1:], strict=False)
        titles = (title.content for token, title in pairs if token.type == "heading_open")
        return {re.sub(r"[^\w -]", "", title.lower()).replace(" ", "-") for title in titles}

    @cached_property
    def _tokens(self):
        return _MARKDOWN.parse(self.text)

    @property
    def _spans(self):
        return [span for token in self._tokens for span in token.children or ()]


PAGES = {path: Page(path) for path in sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/**/*.md")])}
