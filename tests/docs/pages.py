"""Reading the examples out of the manual."""

import re

from markdown_it import MarkdownIt

from scripts.reference import ROOT

PAGES = sorted([*ROOT.glob("README*.md"), *ROOT.glob("docs/*.md")])


def text_of(page):
    return (ROOT / page).read_text("utf-8")


def blocks(page, language):
    """The page's fenced examples in that language, in order: `blocks("docs/mcp.md", "json")`."""
    return [
        token.content for token in MarkdownIt().parse(text_of(page)) if (token.type, token.info) == ("fence", language)
    ]


def rows(page, *titles):
    """The cells of every table on the page whose header starts with those titles."""
    tables = (
        [
            [cell.strip().replace("\\|", "|") for cell in re.split(r"(?<!\\)\|", line)[1:-1]]
            for line in table.splitlines()
        ]
        for table in re.findall(r"(?:^\|.*\n)+", text_of(page), re.MULTILINE)
    )
    found = [row for header, _, *body in tables if tuple(header[: len(titles)]) == titles for row in body]
    assert found, f"{page} has no table headed {titles}"
    return found
