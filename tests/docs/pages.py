"""Reads the README and the guides."""

import os
import re
from collections import namedtuple
from pathlib import Path

ROOT = Path(__file__).parents[2]
# The check of old programs names the manual of the last release here.
MANUAL = Path(os.environ.get("PIERRE_MANUAL", ROOT))
GUIDES = sorted((MANUAL / "docs").glob("*.md"))
PAGES = [MANUAL / "README.md", *GUIDES]

COMPLETE = re.compile(r"^(import gi$|import .*'gi://|main \(|void main \()", re.MULTILINE)
HEADING_OR_BLOCK = re.compile(r"^#+ ([^\n]*)|^```(\w+)\n(.*?)^```$", re.MULTILINE | re.DOTALL)

Block = namedtuple("Block", "heading language source")
Program = namedtuple("Program", "language source output")


def read_blocks(text):
    heading = None
    for title, language, source in HEADING_OR_BLOCK.findall(text):
        heading = title or heading
        if language:
            yield Block(heading, language, source)


def list_anchors(page):
    titles = [title for title, *_ in HEADING_OR_BLOCK.findall(page.read_text()) if title]
    return [re.sub(r"[^\w -]", "", title.lower()).replace(" ", "-") for title in titles]


def find_programs(page):
    """Yields the heading of each complete program, and the program with its promised output."""
    blocks = list(read_blocks(page.read_text()))
    for index, (heading, language, source) in enumerate(blocks):
        if COMPLETE.search(source):
            candidates = blocks[index + 1:index + 2] + blocks
            output = next((block.source for block in candidates if block.language == "text"), None)
            yield heading, Program(language, source, output)


def find_program(name, heading):
    [program] = [program for title, program in find_programs(MANUAL / name) if title == heading]
    return program


def find_fragment(name, heading):
    blocks = read_blocks((MANUAL / name).read_text())
    [source] = [block.source for block in blocks if block.heading == heading]
    return source


def read_table(name, after="# "):
    """Returns the rows of the first table after that text, without its head."""
    text = (ROOT / name).read_text().partition(after)[2]
    return re.search(r"(^\|.*\n)+", text, re.MULTILINE)[0].splitlines()[2:]
