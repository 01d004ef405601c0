"""The other ways to say a heading: "YTD actual" for "Year to date Actual", and 出库数量 for 本期出库 数量."""

import re
from collections import Counter
from collections.abc import Collection, Iterator
from itertools import product

from tieout.engines.files.reports import words
from tieout.engines.files.reports.titles import plain_label
from tieout.language.scripts import script_of

_YEAR_TO_DATE = {"en": ("ytd", "year to date"), "zh": ("本年累计", "今年累计", "累计")}


def short_names(headings: Collection[str], measured: Collection[str] = ()) -> dict[str, list[str]]:
    """For each heading, the names that fit no other. An empty name says that it needs no words at all.

    `measured` holds what the title calls the figure, which a heading such as "Actual" leaves unsaid.
    """
    spans = {_cut(words.WHEN, heading)[0] for heading in headings}
    offered = {heading: list(dict.fromkeys(_names(heading, measured, len(spans) == 1))) for heading in headings}
    claims = Counter(name for heading, names in offered.items() for name in {*names, heading.lower()})
    return {heading: [name for name in names if claims[name] == 1] for heading, names in offered.items()}


def _names(heading: str, measured: Collection[str], is_of_one_span: bool) -> Iterator[str]:
    language = script_of(heading)
    when, rest = _cut(words.WHEN, heading)
    side, rest = _cut(words.SIDE, rest)
    glue, whens, things = "" if language == "zh" else " ", [when], [rest]
    if words.RUNNING.search(when):
        whens += _YEAR_TO_DATE["zh" if language == "zh" else "en"]
    if words.CURRENT.fullmatch(when) or (side and is_of_one_span):
        whens.append("")
    if language == "zh":  # the rows of the header are set apart by a space
        things = [rest.replace(" ", ""), *rest.split()[1:]] if rest else things
    if words.PLAIN_FIGURE.fullmatch(rest) and (side or not words.CURRENT.fullmatch(when)):
        things.append("")
    if when and words.ACTUAL.fullmatch(rest or when):
        things += (name for name in measured if script_of(name) == language)
    for one, two, thing in product(whens, (side, ""), things):
        for order in ((one, two, thing), (one, thing, two), (two, thing, one))[: 2 if language == "zh" else 3]:
            if (name := glue.join(filter(None, order))) or side:
                yield name


def _cut(pattern: re.Pattern[str], heading: str) -> tuple[str, str]:
    """Its first match, and the other words."""
    text = plain_label(heading.replace(" ", "\0")).replace("\0", " ").lower()
    found = pattern.search(text)
    return found[0] if found else "", " ".join(pattern.sub(" ", text, 1).split()).strip(" -–,:")
