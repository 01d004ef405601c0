"""What titles and labels say: a unit, a period, the thing that is measured, and how it adds up."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from tieout.engines.files.facts import FigureKind
from tieout.engines.files.formats import CURRENCY_SIGN
from tieout.engines.files.reports import words
from tieout.engines.files.reports.periods import Heading, read_heading, whole_period
from tieout.language.identifiers import BRACKETED
from tieout.language.scripts import HAN

_CURRENCIES = {sign: code for code, signs in words.CURRENCIES.items() for sign in signs}
_CURRENCY = f"{CURRENCY_SIGN}|(?<![A-Za-z])(?:dollars|euros)"
_SCALES = {"thousand": r"thousands?|['’]?000s?|k", "million": "millions?|mn?|mm", "billion": "billions?|bn"}
_ROUND_UNIT = re.compile(rf"(?:\(|\b[Ii]n |^|[,:] )(?:(?:{_CURRENCY}) ?)?1((?:[,.'’ ]?000){{1,3}})s?(?![,.]?\w)")
"""The $1,000 of "in $1,000" is a unit. That of "Orders over $1,000" is an amount."""
_ANY_SCALE = "|".join(f"(?P<{name}>{form})" for name, form in _SCALES.items())
_SCALE = re.compile(rf"(?:(?:{_CURRENCY}) ?|\(|\b[Ii]n |^|, |(?<!\d),|: ?)(?i:{_ANY_SCALE})(?![\w&])")
_STATED = re.compile(r"(?:(?<![\u3400-\u9fff])|金额|计量|货币)单位\s*:\s*(?:人民币)?([^\s,;()。]{1,6})(?![^\s,;()。])")
_STATED_IN_ENGLISH = re.compile(r"\bunits?\s*:\s*([^;()]{1,30})", re.IGNORECASE)
_CHINESE_UNIT = re.compile(
    r"(?:人民币)?((?:[十百千]?[万亿]|[百千])?(?:[美欧港日]?元|[人吨件台个户辆次]|人次|平方米|千瓦时))"
)
_SIMPLIFIED = str.maketrans("單萬億幣額", "单万亿币额")
_ORGANISATION = re.compile(r"(公司|集团|[厂局部院处科])$")
_NUMBERING = re.compile(
    r"^(?:[一二三四五六七八九十]+[、.]|\([一二三四五六七八九十\d]+\)|\d+(?:[、)]|\.(?!\d))|[IVX]+\.|[-#*•]"
    r"|(?:加|减|其中|less|add|plus|of which|thereof)\s*:|of which|\s)+",
    re.IGNORECASE,
)
_GROUPED_BY = re.compile(
    r"\bby ([a-z]+(?: (?!and|in|for)[a-z]+)?)(?: and [a-z]+\b)?"
    r"|[各分按](地区|区域|部门|门店|产品|渠道|省份?|城市|行业|项目)"
)
_SUBJECT = re.compile(r"^(?:指标(?:名称)?|indicator|measure|series(?: title)?)\s*:")
_REMARK = re.compile(r"\S\s*:")


def unit_in(text: str) -> str | None:
    """As a metric's `unit`: 万元 for 单位：万元, and "thousand USD" for ($000)."""
    text = unicodedata.normalize("NFKC", text).translate(_SIMPLIFIED)
    stated = (unit for unit in _STATED.findall(text) if not _ORGANISATION.search(unit))
    asides = (*BRACKETED.findall(text), *re.findall(r"单位[为 ]?(\w+)", text))
    known = (found[1] for aside in asides if (found := _CHINESE_UNIT.fullmatch(aside.strip())))
    if unit := next(stated, None) or next(known, None):
        return _CURRENCIES.get(unit, unit)
    currency = re.search(_CURRENCY, text)
    parts = (_scale_in(text), currency and _CURRENCIES.get(currency[0], currency[0]))
    if unit := " ".join(filter(None, parts)):
        return unit
    return found[1].strip() if (found := _STATED_IN_ENGLISH.search(text)) else "%" if "(%)" in text else None


def _scale_in(text: str) -> str | None:
    if found := _ROUND_UNIT.search(text):
        return list(_SCALES)[found[1].count("000") - 1]
    return found.lastgroup if (found := _SCALE.search(text)) else None


def figure_unit(label: str, cells: Sequence[str], titled: str | None) -> str | None:
    """A figure's own label comes first. A currency in its cells completes a scale in the title."""
    if all(cell.endswith("%") for cell in cells) and cells:
        return "percent"
    unit = unit_in(label) or titled
    signs = {found[0] for cell in cells if (found := re.search(f"{_CURRENCY}|元", cell))}
    if len(signs) != 1 or (unit and unit not in _SCALES):
        return unit
    sign = signs.pop()
    currency = "CNY" if sign == "¥" and HAN.search(label) else _CURRENCIES.get(sign, sign)
    return f"{unit} {currency}" if unit else currency


def period_in(texts: Sequence[str], year: int | None = None) -> Heading:
    """That of the first text to name a year, or a part of it. A line such as 制表日期：… dates only the sheet.

    A sheet that is called 9月 takes its year from another text, or else from `year`.
    """
    own = [text for text in texts if not words.STAMP.search(text)]
    dated = [heading for text in own if (heading := whole_period(text) or read_heading(text)).year or heading.fiscal]
    first = dated[0] if dated else Heading("", year=year)
    finer = [heading for heading in dated if heading.year == first.year and heading.grain != "year"]
    if first.year and not (first.fiscal or first.until):
        bare = (each for each in map(read_heading, own) if (each.month or each.quarter) and not each.year)
        finer += (replace(each, year=first.year) for each in bare if not each.rest.isascii() or not each.rest)
    return replace(next(iter(finer), first), rest="")


def plain_label(label: str) -> str:
    """营业成本 for 减：营业成本（注1）."""
    bare = _NUMBERING.sub("", BRACKETED.sub("", unicodedata.normalize("NFKC", label))).strip(" :*†")
    return re.sub(rf"(?<={HAN.pattern})\s+(?={HAN.pattern})", "", " ".join(bare.split())) or label


def grouped_by(texts: Sequence[str]) -> str | None:
    """The "region" of "Sales by region"."""
    found = next(filter(None, (_GROUPED_BY.search(read_heading(text).rest) for text in texts)), None)
    implied = (party for party, pattern in words.PARTIES.items() if any(map(pattern.search, texts)))
    return words.FILLER.sub("", found[1] or found[2]).strip() if found else next(implied, None)


def measured_in(titles: Sequence[str]) -> list[str]:
    """The names of the one figure that the titles speak of."""
    named = [name for name in subjects(titles, ()) if kind_of(name)][:1]
    heads = [word[0] for name in named for kind in (words.FLOW, words.LEVEL) for word in kind.finditer(name)]
    return [*named, *heads, *words.SAME_LINE.get(heads[0], ())] if len(heads) == 1 else named


def subjects(texts: Sequence[str], headings: Sequence[str]) -> list[str]:
    """What each text says is measured, those with a known kind of figure first: 销售收入 for 2026年各区域销售收入表."""
    own = "|".join(re.escape(heading.lower()) for heading in headings if heading) or "(?!)"
    found = []
    pairs = pairwise(unicodedata.normalize("NFKC", text).lower() for text in (*texts, ""))
    texts = [_SUBJECT.sub("", text) or following for text, following in pairs if _SUBJECT.match(text)] or texts
    for text in (text for text in texts if not words.STAMP.search(text) and not text.endswith((":", "："))):
        rest = BRACKETED.sub("", read_heading(text).rest)
        rest = _GROUPED_BY.sub(",", re.sub(rf"[各分按](?:{own})", "", rest.replace("_", " ")))
        rest = words.FILLER.sub("", re.sub(r"^table \S+|单位:.*", "", rest).strip()).strip()
        rest = re.sub(rf"^(?:{own})(?={HAN.pattern}{{2}})", "", rest)  # 各部门费用 is 费用 by 部门
        if head_word(heading := words.FILLER.sub("", rest.lstrip(": ").partition(":")[0]).strip()):
            rest = heading  # as in "Revenue: budget and actual"
        for part in () if _REMARK.search(rest.lstrip(": ")) else re.split(r"[,;|]| [-–—] |\b(?:in|for)\b", rest):
            if len(name := plain_label(part).strip(" :.-")) > 1 and not unit_in(name) and any(map(str.isalpha, name)):
                found.append(name)
    return sorted(dict.fromkeys(found), key=lambda name: kind_of(name) is None)


def head_word(subject: str) -> str | None:
    """The "spend" of "marketing spend". The "sales" of "cost of sales" is none."""
    found = (word for pattern in (words.FLOW, words.LEVEL) for word in pattern.finditer(subject))
    return next((word[0] for word in found if word.end() == len(subject) and " of " not in subject), None)


def shorter_names(subject: str) -> list[str]:
    """Its last words, while they name the same kind of figure: "bank balances" for "month-end bank balances"."""
    starts = (found.end() for found in re.finditer(rf" |{HAN.pattern}(?={words.FLOW.pattern})", subject))
    ends = (*(subject[start:] for start in starts if " of " not in subject), subject.removesuffix("余额"))
    return [end for end in ends if kind_of(end) == kind_of(subject) and kind_of(end) in ("flow", "balance")]


def kind_of(label: str, statement: FigureKind | None = None) -> FigureKind | None:
    """How a figure adds up, by its name and the kind of statement that it is a line of."""
    if words.RATE.search(label) or words.OPENING.search(label):
        return "rate"
    if statement == "balance":
        return statement
    if words.CHANGE.search(label) and not words.RUNNING.search(label):
        return "flow"
    if words.BALANCE.search(label):
        return "balance"
    is_level, is_flow = bool(words.LEVEL.search(label)), bool(words.FLOW.search(label))
    return statement or (None if is_level == is_flow else "balance" if is_level else "flow")
