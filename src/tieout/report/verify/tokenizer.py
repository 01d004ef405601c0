"""Splits text into sentences of tokens: numbers, row labels and dates, terms for columns, cues, and unknown words."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import replace

from tieout.language.nouns import singular
from tieout.language.numerals import numeral_value, read_numeral, read_ordinal
from tieout.report.verify.dates import DateReader
from tieout.report.verify.numbers import HEDGES, read_number
from tieout.report.verify.results import TIME, ResultIndex, label_of
from tieout.report.verify.tokens import DIRECTIONS, EXTREMES, NOTHING, TOP, TextToken, joined, token_at
from tieout.report.verify.words import PhraseIndex, fold, is_of_kind, meanings, next_phrase, normalized, stem, terms_of

_MARKUP = re.compile(r"```.*?```|https?://[!-~]+|\[\^?\d\d?\]|[*`]", re.DOTALL)
_GAP = re.compile(r"\s|了|(?<=[a-z\d])-[a-z]{3}")
_BULLET = re.compile(r"\s*(?:[-•>+*]\s|\d{1,2}(?:[.)]\s|、(?!\d\d? ?[两月]))|\(?[一二三四五六七八九十][)、])")
_NO_FIGURE = re.compile(
    r"\d\d?:\d\d(?::\d\d)?|\d\d? ?[ap]m\b|\d+(?:\.\d+){2,}(?<!\.\d{3})|24/7|(?<=[:;] )\(\d\)"
    r"|(?:step|table|figure|section|note|week|day|[表图注双]|步骤) ?\d\d?(?![.,]?\d|%)|(?:周|星期)[一二三四五六]"
    r"|next \d+[ -]?(?:days?|weeks?|months?|years?)"
    r"|\d\d? ?(?:日(?![元均])|[点时](?![\d一二三四五六七八九]))|第 ?\w{1,2} ?[周天步页章批次期]"
)
_TOP = re.compile(
    r"(?P<top>(?:top|best|first)[- ]?|头部|前 ?|最[高大多好]的 ?)|(?P<latest>(?:last|past|trailing) |(?:最?近|过去) ?)"
    r"|(?:bottom|worst)[- ]?|最?后 ?|最[低小少差]的 ?"
)
_PERIODS = re.compile(
    r"[- ]?个?(?:(?P<day>days?|天)|(?P<week>weeks?|周)|(?P<month>months?|月)|(?P<quarter>quarters?|季度)|years?|年)"
)
_PLACE = re.compile(r"(?:#|no\. ?|number |排名 ?)(?P<place>[1-9](?![\d%]|[.,]\d)|one\b)|runner[- ]up|亚军|次席")
_SCALE = re.compile(r"\((?:in )?[¥$€£]? ?(?P<scale>%|[万亿千]|k|m|thousands?|millions?)元?\)")
_CUES_BY_FORM = {
    re.compile(r"no-(?=[a-z])"): {"plain"},
    re.compile(r"out(?!lined|sourced|dated|-?perform)(?:-[a-z]{3,}|[a-z]{3,}ed)\b"): {"more", "against"},
    re.compile(r"(?<![最增])[长大贵久](?=[了出约近 ]*[\d¥])"): {"more"},
    re.compile(r"(?:[短小]|便宜)(?=[了出约近 ]*[\d¥])"): {"less"},
    re.compile(r"(?<=[\dkm] )an? "): {"per", "divided"},
}


class TextTokenizer:
    def __init__(self, text: str, results: ResultIndex, ready: Mapping[int, TextToken] | None = None) -> None:
        """`ready` holds tokens that need no reading, by where they start."""
        self._cased, self._results, self._ready = normalized(text), results, ready or {}
        self._text = _MARKUP.sub(lambda match: " " * len(match[0]), fold(text))
        self._dates = DateReader(results.today, results.periods, results.calendar, results.fiscal_calendar)
        metrics = results.grids[0].table.names.catalog.project.metrics if results.grids else {}
        words = (word for name, spec in metrics.items() for word in (name.replace("_", " "), *spec.words()))
        self._metrics = PhraseIndex(map(fold, words))
        labels = (phrase for phrase in results.spellings if not re.fullmatch(r"[-\d.]+", phrase))
        self._labels = PhraseIndex(each + ending for each in labels for ending in ("", "s"))
        self._terms = PhraseIndex(term for term in (*results.terms, *results.dimension_terms) if not term.isascii())

    def sentences(self) -> Iterator[list[TextToken]]:
        """The items of a list open with its heading's labels and terms."""
        heading: list[TextToken] = []
        header: list[tuple[int, int]] = []
        for line in re.finditer(r"[^\n]*\w[^\n]*", self._text):
            start, end = line.span()
            if line[0].count("|") > 1:
                cells = [(start + cell.start(), start + cell.end()) for cell in re.finditer(r"[^|]+", line[0].rstrip())]
                yield from self._table_row(header, cells)
                header = header or cells
                continue
            header, bullet = [], _BULLET.match(self._cased, start)
            sentence = [*heading] if bullet else []
            tokens = self._tokens(bullet.end() if bullet else start, end)
            for token in [*tokens, TextToken(end, end, frozenset({"stop"}))]:
                sentence.append(token)
                if token.has("stop"):
                    yield sentence
                    sentence = []
            if not (has_number := any(token.number for token in tokens)) and len(tokens) < 8:
                heading = [*(token for token in tokens if token.label or token.terms), NOTHING]
            heading = [] if has_number and not bullet else heading

    def _table_row(self, header: list[tuple[int, int]], cells: list[tuple[int, int]]) -> Iterator[list[TextToken]]:
        """Each cell with a number is read as a sentence: the row's labels, the column's title, and the cell."""
        read = [(title, self._tokens(*cell, title)) for title, cell in zip(header, cells, strict=False)]
        named = [token for _, tokens in read if not any(each.is_claim for each in tokens) for token in tokens]
        for title, tokens in read:
            is_rank = self._text[slice(*title)].strip() in ("#", "rank", "排名", "序号")
            if any(token.number for token in tokens) and not is_rank:
                yield [*(each for each in (*named, *self._tokens(*title)) if not each.has("break")), *tokens]

    def _tokens(self, at: int, end: int, title: tuple[int, int] | None = None) -> list[TextToken]:
        text, tokens = self._text[:end], list[TextToken]()
        scale = _SCALE.search(text, *title) if title else None
        while at < end:
            token = None if _GAP.match(text, at) else self._ready.get(at) or self._token(text, at, tokens, bool(title))
            if match := _SCALE.match(text, at):
                scale, token, at = match, None, match.end() - 1
            if token and token.number:
                number = token.number.in_scale(scale["scale"]) if scale else token.number
                token = replace(token, number=number, cues=token.cues | number.cues)
            tokens += filter(None, [token])
            at = token.end if token else at + 1
        return joined(tokens, self._results)

    def _token(self, text: str, at: int, before: list[TextToken], is_cell: bool) -> TextToken | None:
        """The longest reading of what starts here. Of equally long ones, the first."""
        previous, skipped = token_at(before, -1), _NO_FIGURE.match(text, at)
        forms = ((match, cues) for form, cues in _CUES_BY_FORM.items() if (match := form.match(text, at)))
        readings = (
            self._label(text, at),
            self._date(text, at, is_value=is_cell or previous.has("is", "than", *HEDGES)),
            skipped and TextToken(at, skipped.end()),
            self._number(text, at, token_at(before, -2) if previous.has("is", "plain") else previous),
            None if previous.number else self._top(text, at, previous) or self._place(text, at),
            *(TextToken(at, match.end(), frozenset(cues)) for match, cues in forms),
            self._word(text, at),
        )
        return max(filter(None, readings), key=lambda token: token.end, default=None)

    def _word(self, text: str, at: int) -> TextToken | None:
        """A word of the results is a term, even if it is also a cue, as "leads" may be."""
        metric, results = self._metrics.match(text, at), self._results
        phrase = max(next_phrase(text, at), self._terms.match(text, at), metric, key=len)
        end, cues = at + len(phrase), meanings("cues", phrase)
        if phrase in "。!?" or (phrase == "." and not text[end : end + 1].strip()):
            return TextToken(at, end, cues | {"stop"})
        synonyms = meanings("terms", phrase) if "plain" not in cues else None  # "taking" is not "takings"
        words, hints = synonyms or {stem(phrase)}, meanings("hints", phrase)
        if at and (pair := self._terms.match(text, at - 1))[1:] == phrase:  # 供应 and 应商 overlap in 供应商
            words = {pair}
        if phrase == metric:
            words, cues = terms_of(metric)[0], terms_of(metric)[1] & {"rate", "average"}
        terms = results.terms & (words | hints)
        if hints or ("net" in cues and any("net" in series.cues for series in results.series)):
            cues = frozenset({"plain", "hint"})
        elif terms:
            cues -= {*DIRECTIONS, *EXTREMES, "plain", "against", "loss"}
        elif phrase == metric or is_of_kind(words, "exclusive"):
            cues |= {"other measure"}
        noun = next(filter(None, map(results.dimension_terms.get, words)), TIME if "time" in cues else None)
        return TextToken(at, end, cues, terms, noun=noun) if cues or phrase[0].isalnum() else None

    def _label(self, text: str, at: int) -> TextToken | None:
        """A short label, or one that is also a cue, must be written with its capitals."""
        phrase = self._labels.match(text, at) or next_phrase(text, at)
        end, spellings = at + len(phrase), self._results.spellings
        labels = spellings.get(phrase) or spellings.get(singular(phrase))
        is_common = len(phrase) < 3 or meanings("cues", phrase) - {"plain"}
        if not labels or phrase.isdigit() or (is_common and self._cased[at:end] not in labels.values()):
            return None
        if len({label.dimension for label in labels}) > 1:
            return TextToken(at, end)
        is_term = not self._results.terms.isdisjoint(meanings("terms", phrase) or {stem(phrase)})
        return TextToken(at, end, frozenset({"optional"} if is_term else ()), label=next(iter(labels)))

    def _date(self, text: str, at: int, *, is_value: bool) -> TextToken | None:
        if not (found := self._dates.read(text, at)):
            return None
        (period, end, cue), results = found, self._results
        written = self._cased[at:end]
        if written.isdigit() and period not in results.values[TIME]:  # a year, or a figure
            is_far = not -40 < period.first.year - results.today.year < 5
            if is_value or is_far or any(int(written) in series.numbers for series in results.series):
                return None
        if period.days == 1 and results.today in period and any(map(str.isdigit, written)):
            cue = "optional"  # it may be the date of the text
        token = TextToken(at, end, frozenset([cue] if cue else ()), label=label_of(TIME, period))
        return None if written == "may" else token

    def _top(self, text: str, at: int, previous: TextToken) -> TextToken | None:
        """The top 3, or the first or last three months."""
        if not ((top := _TOP.match(text, at)) and (count := read_numeral(text, top.end())) and count.value > 1):
            return None
        if unit := _PERIODS.match(text, count.end):
            within = previous.label.span if previous.label and previous.dimension == TIME else None
            known = (each for each in self._results.values[TIME] if each.unit == (unit.lastgroup or "year"))
            periods = [each for each in known if (within or each).covers(each)]
            periods.sort(key=lambda each: each.first, reverse=not top["top"])
            label = label_of(TIME, *periods[: int(count.value)]) if periods else None
            return TextToken(at, unit.end(), frozenset({"optional"} if label else ()), label=label)
        is_count = count.value <= 1000 and count.step == 1 and not (top["latest"] or text.startswith("%", count.end))
        return TextToken(at, count.end, TOP, place=int(count.value) * (1 if top["top"] else -1)) if is_count else None

    def _number(self, text: str, at: int, previous: TextToken) -> TextToken | None:
        """A whole number is a row's label where it stands by a word for that dimension, a name, # or 号, or is long."""
        if not (found := read_number(text, at)):
            return None
        number, end = found
        for label in self._results.spellings.get(text[at:end], ()) if number.is_bare else ():
            after = self._word(text[end : end + 20].lstrip() or ".", 0) or NOTHING
            is_marked = re.search(f"[#号] ?{text[at:end]}|{text[at:end]} ?号", text[max(at - 2, 0) : end + 2])
            is_long = number.value > 99 and not any(number.value in each.numbers for each in self._results.series)
            is_named = previous.is_unknown and self._cased[previous.start].isupper() and not after.terms
            if is_marked or is_long or is_named or label.dimension in (previous.noun, after.noun):
                return TextToken(at, end, label=label)
        return TextToken(at, end, meanings("cues", text[at:end]) & {"rise", "fall"}, number=number)  # as "halved" is

    def _place(self, text: str, at: int) -> TextToken | None:
        """Third, No. 3, 第三大, 倒数第三."""
        if (match := _PLACE.match(text, at)) and match["place"] not in self._results.spellings:
            return TextToken(at, match.end(), place=int(numeral_value(match["place"] or "2") or 0))
        is_last = text.startswith("倒数", at)
        if not (ordinal := read_ordinal(text, at + 2 * is_last)):
            return None
        end = ordinal.end + bool(re.match("大(?!区)", text[ordinal.end : ordinal.end + 2]))
        return TextToken(at, end, place=int(ordinal.value) * (-1 if is_last else 1))
