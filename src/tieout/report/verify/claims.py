"""What the known words of a sentence say about each number, direction and rank in it.

A claim takes each of its labels, and its measure, from the nearest segment that has one.
"""

from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import groupby, islice, pairwise, product, takewhile

from tieout.language.periods import Period
from tieout.report.verify.results import TIME, Grid, ResultIndex, RowLabel, Scope, Series, label_of
from tieout.report.verify.segments import TextSegment, segments_of
from tieout.report.verify.tokens import DIRECTIONS, EXTREMES, NOTHING, TextToken, token_at

MAX_READINGS = 12
REACH = 12
"""How many segments away a word can bear on a claim."""


def read_claims(sentences: Iterable[list[TextToken]], results: ResultIndex) -> Iterator[list["Claim"]]:
    """For each sentence, a claim for each number, reference, direction and rank."""
    recent: list[TextToken] = []
    for tokens in sentences:
        segments = segments_of(tokens)
        yield [
            Claim(token, segment, segments[max(0, at - REACH) : at + REACH], recent, results)
            for at, segment in enumerate(segments)
            for token in segment.tokens
            if token.is_claim
        ]
        recent = [*reversed([token for token in tokens if token.label]), *recent][:4]


class Claim:
    def __init__(
        self, token: TextToken, own: TextSegment, near: list[TextSegment], recent: list[TextToken], results: ResultIndex
    ) -> None:
        """`near` holds the segments around its `own`, and `recent` the last rows named in earlier sentences."""
        self.token, self.segment, self._near, self._recent, self.results = token, own, near, recent, results
        at = near.index(own)
        self._previous, self._next = near[max(at - 1, 0)], near[min(at + 1, len(near) - 1)]
        self._nearest = sorted([*near[at::-1], *near[at + 1 :]], key=lambda each: each.clause != own.clause)
        self._in_clause = [each for each in self._nearest if each.clause == own.clause]
        self.clause = [word for each in near if each.clause == own.clause for word in each.tokens]
        self.sentence = [word for each in near for word in each.tokens]
        self.cues = {cue for word in self.clause for cue in word.cues}
        self.sentence_cues = {cue for word in self.sentence for cue in word.cues}
        self.before, self.after = (token_at(own.beside(token, step), 0) for step in (-1, 1))
        self.has_unknown_words = any(word.is_unknown for word in self.clause)
        mentions = [*(word for each in self._nearest for word in each.mentions.values()), *recent]
        self.rivals = list(dict.fromkeys(label for each in mentions for label in each.labels))[:6]
        """The rows that the text names nearby."""
        self.baselines = list(self._baselines())
        """The rows that it is expressly compared with."""
        self.named: dict[str, TextToken] = {}
        """For each dimension that the words settle, the mention that does."""
        options = (dict.fromkeys(self._labels(each)) for each in dict.fromkeys(each.dimension for each in self.rivals))
        self.subjects = [Scope(filter(None, labels)) for labels in islice(product(*options), MAX_READINGS)]
        """The rows that it may be about, the likeliest first."""
        self.columns, self.baseline_columns = self._read_columns()
        if self.columns or not (token.number or token.reference):  # "missed its target"
            self.columns |= {each.actual for each in self.baseline_columns if each.actual}

    def __str__(self) -> str:
        column = min((series.column.name for series in self.columns), default="a value")
        rows = self.baselines if self.is_baseline and self.baselines else self.subjects
        return f"{column} of {str(rows[0]) or 'all the rows'}"

    def has(self, *cues: str) -> bool:
        return not self.cues.isdisjoint(cues)

    @cached_property
    def is_baseline(self) -> bool:
        """Whether it is the value that the subject is compared with: "up from 5", "5 a year earlier"."""
        own, following = self.segment, self._next
        if any(word.has("previous", "year_ago") for word in own.tokens) and not self.has("change", *DIRECTIONS):
            return bool(self.token.number)
        # In "ahead of B (5 vs 3)", "ahead of B by 2" and 占 B 的 40%, the number is still the subject's.
        is_first = following in self._in_clause[1:] and following.is_baseline and following.number
        is_part = self.before.has("by") or (own.tokens[0].has("of") and self.token.has("percent"))
        return bool(self.token.number) and own.is_baseline and not (is_first or is_part)

    @cached_property
    def is_denied(self) -> bool:
        preceding = [word for word in self.clause if word.end <= self.token.start and not word.has("plain", "is")]
        return self.has("untrue") or any(word.has("not") for word in preceding[-2:])

    @cached_property
    def direction(self) -> TextToken:
        """The word such as "fell" or "more" that goes with it."""
        segments = (each for each in self._in_clause if each is self.segment or not each.number)
        words = [word for each in segments for word in each.tokens if self.is_direction(word)]
        return min(words, key=lambda word: abs(word.start - self.token.start), default=NOTHING)

    def is_direction(self, word: TextToken) -> bool:
        """A word such as "leads" is a direction if a baseline follows, and otherwise a rank."""
        return word.has(*DIRECTIONS) and bool(self.baselines or not word.has(*EXTREMES))

    @property
    def is_change(self) -> bool:
        """Whether its direction stands right by it: "up 5%" and "5 more", but not "took up 5% of"."""
        is_adjacent = self.direction is not NOTHING and self.direction in (self.before, self.after)
        return is_adjacent and not (self._next.tokens[0].has("of") or self.is_baseline)

    @property
    def must_change(self) -> bool:
        """Whether the words call its number a change. "Gained 5 customers" may be a column's own value."""
        is_relative = self.token.has("percent", "points") or bool(self.baselines and not self.token.has("times"))
        return (self.is_change and is_relative) or (self.before.has("by") and self.has(*DIRECTIONS))

    @property
    def may_change(self) -> bool:
        """Whether the words leave room for a change. After "rose to" stands the value itself."""
        if self.has("pace", "change", "between") or (self.baselines and self.has("more", "less")):
            return True
        has_unknown_words = any(word.is_unknown for each in self._nearest[:4] for word in each.tokens)
        is_possible = has_unknown_words or self.follows_comparison or self.has("times", "points", "loss", "signed")
        return is_possible and not self.before.has("to", "from")

    @property
    def role(self) -> str | None:
        """`from` or `to`, where it is an end of a change."""
        return next((cue for cue in ("to", "from") if self.before.has(cue) or self.segment.tokens[0].has(cue)), None)

    @cached_property
    def follows_comparison(self) -> bool:
        words = (word for each in self._nearest[:4] for word in each.tokens)
        return any(word.has(*DIRECTIONS, "change", "pace", "against", "than", "over") for word in words)

    @cached_property
    def top(self) -> int:
        """It is about the top so many rows, or the bottom ones if this is negative."""
        words = (word for each in self._nearest for word in each.tokens if each.clause <= self.segment.clause)
        subjects = (word for word in words if word.has("top") or (word.label and word.dimension != TIME))
        return 0 if self.segment.mentions.keys() - {TIME} else next(subjects, NOTHING).place

    @property
    def place(self) -> int:
        """The rank that it gives. What is "next" follows the rows and the places that the sentence has named."""
        if not self.token.has("next"):
            return self.token.place or 1
        earlier = [word for each in self._near if each.clause < self.segment.clause for word in each.tokens]
        rows = {label for word in earlier for label in word.labels if label.dimension in self.segment.mentions}
        return 1 + max(1, len(rows), *(word.place for word in earlier))

    @property
    def is_condition(self) -> bool:
        """Whether it is a number of the query's own conditions, and is used as one: "orders over 500", "5-star"."""
        number = self.token.number
        if not number:
            return False
        steps = (0, 1, -1) if number.is_bare and not number.is_exact else (0,)  # a count that is over 1 is at least 2
        if self.results.compared_numbers.isdisjoint({number.value * 100, *(number.value + step for step in steps)}):
            return False
        is_alone = self.before.has("is", "total") and len(self._in_clause) == 1
        is_modifier = self.after.is_unknown and number.is_bare and not is_alone
        return not number.is_exact or self.segment.is_baseline or self.before.has("to", "of") or is_modifier

    @cached_property
    def allowed(self) -> list[Series]:
        return list(filter(self.allows, self.results.series))

    def allows(self, series: Series) -> bool:
        """Whether its terms may mean this column."""
        if not self.columns:
            return not (series.is_identified and any(word.has("other measure") for word in self.segment.tokens))
        if series in self.columns or not series.terms or (self.before.has("average") and "average" in series.cues):
            return True
        if self.token.has("percent", "points"):
            return series.is_rate and not any(each.is_rate for each in self.columns)
        if self.token.has("money") and self.before.is_unknown:  # "deals worth $5"
            return not any(each.is_money for each in self.columns)
        # Other words may pick a column that counts some of what the term names: "21 attempts bounced", "5 new members".
        near = (*self.segment.beside(self.token, -1)[:2], *self.segment.beside(self.token, 1)[:3])
        is_open = bool(self.after.terms) and any(each.is_unknown or each.has("loss", "fall") for each in near)
        is_open |= any(word.is_unknown and noun.terms for word, noun in pairwise(self.clause))
        words = (word for each in self._near if each in self._list or not each.number for word in each.tokens)
        is_open |= series in self._columns(words)
        is_open |= all(each.grid is not series.grid for each in self.columns) and self._has_rows(series.grid)
        return is_open and not series.actual and series.may_be_part_of(*self.columns)

    def _has_rows(self, grid: Grid) -> bool:
        return bool(self.named) and self.named.keys() <= grid.axes.keys()

    def _named(self, terms: frozenset[str]) -> set[Series]:
        """The columns that have the most of these terms. Those of the results that have its rows come first."""
        scores = {
            each: (self._has_rows(each.grid), most)
            for each in self.results.series
            if (most := max((len(terms & name) for name in each.names), default=0))
        }
        return {series for series, score in scores.items() if score == max(scores.values())}

    def _baselines(self) -> Iterator[Scope]:
        for segment in [self.segment] if self.is_baseline and self.segment.mentions else self._in_clause:
            if segment.is_baseline and segment.mentions:
                choices = ((each.label, *each.members) for each in segment.mentions.values())
                yield from (Scope(filter(None, labels)) for labels in product(*choices))

    def _mention(self, dimension: str) -> tuple[TextToken, bool]:
        """The nearest mention of a subject in this dimension, and whether it is said of this very claim."""
        having = [each for each in self._nearest if dimension in each.mentions]
        if self._previous in having and self.segment.tokens[0].has("which"):  # "behind B, which sold 5"
            return self._previous.mentions[dimension], True
        # The labels of a whole or of a target are the subject's too: "45% of B's sales", "missed the May target".
        wholes = [each for each in self._in_clause if each.tokens[0].has("of") or "target" in _terms(each.tokens)]
        sources = [each for each in having if not each.is_baseline] or [each for each in having if each in wholes]
        if not sources:
            return next((each for each in self._recent if each.dimension == dimension), NOTHING), False
        # A clause that is only a label, or only a figure, is a part of the next: "In May, …", "At 5%, A is …".
        source = sources[0]
        is_opening = source is self._near[0] and all(
            word.label or word.has("in", "plain", "break") for word in source.tokens
        )
        is_fronted = self.clause[0] is NOTHING and self.clause[1].has("is")
        return source.mentions[dimension], source in self._in_clause or is_opening or is_fronted

    def _labels(self, dimension: str) -> Iterator[RowLabel | None]:
        """The labels of one dimension that may pick its rows. None stands for all of them."""
        mention, is_own = self._mention(dimension)
        is_carried = mention.end <= self.token.start and (mention not in self._recent or self.has("pronoun"))
        is_later = dimension == TIME and (self.role == "to" or any(word.noun == TIME for word in self.clause))
        is_carried &= not (self.has("rest") or (is_later and (self.role or self.has_unknown_words)))
        if mention.label and (is_own or is_carried) and not mention.has("optional", "until"):
            self.named[dimension] = mention
        yield from self._items(mention)
        if self.segment.tokens[0].has("is") and not _terms(self.segment.tokens):  # "behind B at 5"
            yield from self._previous.mentions.get(dimension, NOTHING).labels
        moves_on = self.has("total", "whole", "average", "now") or self.token.has("rise", "fall")
        if (dimension not in self.named or (moves_on and not is_own)) and not (self.has("rest") and mention.label):
            yield None
        seen = [label for label in self.rivals if label.dimension == dimension]
        for count in range(1, 4):
            values = {value for label in seen[:count] for value in label.values}
            if self.has("rest"):
                yield label_of(dimension, *self.results.values[dimension] - values)
            elif self.has("total", "each", "shown") and not (is_own or self.baselines):
                yield label_of(dimension, *values)

    def _items(self, mention: TextToken) -> Iterator[RowLabel | None]:
        """A list goes item by item with a list of as many numbers. Otherwise it is its sum, or any of its items."""
        is_range, items = mention.has("range"), mention.members
        if len(self._list) == len(items) > 1 and not is_range:
            yield items[self._list.index(self.segment)]
            return
        is_each = self.token.has(*DIRECTIONS) or any(each.has("each") and not each.has("whole") for each in self.clause)
        if is_range or not items or not is_each:
            yield mention.label
        if is_range and (self.follows_comparison or self.has("loss")):  # "rose from May to July"
            yield items[-1]
        elif not (is_range or self.has("total")):
            yield from items
        if mention.label and mention.dimension == TIME and (mention.has("until") or self.has("running")):
            yield label_of(TIME, Period(end=mention.label.span.end))
            yield label_of(TIME, Period(start=mention.label.span.start)) if mention.has("until") else mention.label

    @cached_property
    def _list(self) -> list[TextSegment]:
        """The list of numbers that its own is in: "5, 3 and 2"."""
        lists = [self._near[:1]]
        for last, each in pairwise(self._near):
            units = {token.has("percent") if (token := segment.number) else None for segment in (last, each)}
            is_item = each.number and len(units) == 1 and each.tokens[0].has("and", "comma") and not each.mentions
            is_item = is_item and not _terms(takewhile(lambda word: not word.number, each.tokens))
            lists.append([*lists.pop(), each] if is_item else [each])
        return next(each for each in lists if self.segment in each)

    def _read_columns(self) -> tuple[set[Series], set[Series]]:
        """Those that it may be of, and those that it is compared with."""
        others = [each for each in self._in_clause if each.is_baseline and not self.is_baseline]
        if self._next in others and self._next.tokens[0].has("of"):  # "40% of sales on 20% of the floor"
            others = [self._next]
        compared = self._columns(word for each in others for word in each.tokens)
        columns = self._named_columns()
        # A term may name a count, its rate and its target alike. The other words tell them apart.
        if self.has("rate") or not (self.token.number or self.token.reference):
            columns = {each for each in columns if each.is_rate == self.has("rate")} or columns
        if self.token.has("money"):
            columns -= {each for each in columns if each.is_count}
        targets = {each for each in columns if "target" in each.terms}
        if "target" not in _terms(self.clause) or targets & compared:
            return columns - targets or columns, compared
        is_relative = self.token.has("percent", "times", "against") or self.has("more", "less", "change")
        return (set(), columns) if is_relative and columns and columns == targets else (columns, compared)  # 目标的八成

    def _named_columns(self) -> set[Series]:
        """By the noun after it, or else the nearest terms: in its clause, or an earlier one if no word is unknown."""
        own, number = self.segment, self.token.number
        noun = list(takewhile(lambda word: not word.has("in", "hint"), own.beside(self.token, 1)[:4]))
        if _terms(noun) and own.is_baseline == self.is_baseline:
            named = self._named(_terms([*noun, self.before]))
            # In "dropped 5 calls", the verb picks some of what the noun counts.
            wholes, parts = self._named(self.after.terms), self._named(self.before.terms)
            if parts and all(each.may_be_part_of(*wholes) for each in parts - wholes):
                named = named - (wholes - parts) or named
            return named & self._named(_terms(own.tokens)) or named
        following = token_at(own.tokens, own.tokens.index(self.token) + 1)
        has_noun = self.after.is_unknown or self.after.has("fall") or (following.is_plain and self.before.has("hint"))
        if number and number.cues <= {"spelled"} and has_noun and (self.before.has("hint") or not self.before.terms):
            return set()  # the noun says what is counted, and is not known: "21 declines", 卖出 905 杯
        if self._next in self._list[1:] and self._next is not own and self._next.tokens[0].has("and"):
            return self._columns(own.tokens) and self._columns((*own.tokens, *self._next.tokens))  # "5 and 3 orders"
        carried: set[Series] = set()
        for each in self._nearest:
            is_earlier = each.clause < own.clause and not self.has_unknown_words
            if (is_earlier or each in self._in_clause) and (not each.is_baseline or (each is own and self.is_baseline)):
                columns = self._columns(each.tokens)
                # The terms of another number carry over only to a figure that is said in the same way.
                is_alike = own.is_baseline or (is_earlier and own.mentions) or (each.number or NOTHING).has("times")
                if columns and (not each.number or each is own or is_alike):
                    return carried | columns
                if is_earlier and self.has(*DIRECTIONS, "change", "share"):
                    carried |= self._columns(word for word in each.tokens if not word.has("hint"))
        return carried

    def _columns(self, tokens: Iterable[TextToken]) -> set[Series]:
        return {series for name in _names(tokens) for series in self._named(name)}


def _names(tokens: Iterable[TextToken]) -> list[frozenset[str]]:
    """Terms that stand together are one name."""
    runs = groupby(tokens, key=lambda each: (not each.terms, each.has("hint")))
    return [terms for _, run in runs if (terms := _terms(run))]


def _terms(tokens: Iterable[TextToken]) -> frozenset[str]:
    return frozenset(term for token in tokens for term in token.terms)
