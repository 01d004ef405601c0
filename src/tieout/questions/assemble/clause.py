"""A question's phrases, with an account of which of them the query has used."""

from dataclasses import dataclass, field
from datetime import date

from tieout.catalog import Catalog, Column
from tieout.language.scripts import script_of
from tieout.questions.choices import Chooser
from tieout.questions.lexicon import Lexicon
from tieout.questions.measures import Measures
from tieout.questions.phrases import EDGE, Token
from tieout.semantic import SemanticLayer
from tieout.semantic.model.join_graph import JoinGraph


@dataclass(frozen=True)
class Domain:
    """What the reader knows of a project."""

    catalog: Catalog
    metrics: SemanticLayer
    lexicon: Lexicon
    measures: Measures
    routes: JoinGraph

    def settles(self, column: Column, table: str | None) -> bool:
        """Whether a value of the column leaves one row of the table: a shop's name settles its district."""
        own = self.catalog.tables[column.table]
        names_row = column is own.label or (column.name,) == own.primary_key
        return names_row and table in self.routes.reachable(own.name)


@dataclass
class Clause:
    question: str
    tokens: list[Token]
    filler: list[Token]
    """The words that were dropped before the grammar ran."""
    known: Domain
    today: date
    choose: Chooser
    _used: set[Token] = field(default_factory=set)

    def every(self, *tags: str) -> list[Token]:
        return [token for token in self.tokens if token.has(*tags)]

    def find(self, *tags: str) -> list[Token]:
        """The unused tokens that have any of the tags."""
        return [token for token in self.every(*tags) if token not in self._used]

    def take(self, *tags: str) -> list[Token]:
        found = self.find(*tags)
        self.use(*found)
        return found

    def use(self, *tokens: Token) -> None:
        self._used.update(tokens)

    def use_if(self, token: Token, *tags: str) -> bool:
        if token.has(*tags):
            self.use(token)
        return token.has(*tags)

    def unused(self) -> list[Token]:
        """The tokens that mean something, and that the query does not yet reflect."""
        return [token for token in self.tokens if token not in self._used and not token.has("glue")]

    def before(self, token: Token, *skipped: str) -> Token:
        """The nearest earlier token that has none of the tags."""
        earlier = self.tokens[: self.tokens.index(token)] if token is not EDGE else []
        return next((other for other in reversed(earlier) if not other.has(*skipped)), EDGE)

    def after(self, token: Token, *skipped: str) -> Token:
        later = self.tokens[self.tokens.index(token) + 1 :] if token is not EDGE else []
        return next((other for other in later if not other.has(*skipped)), EDGE)

    def between(self, one: Token, other: Token) -> list[Token]:
        first, last = sorted((self.tokens.index(one), self.tokens.index(other)))
        return self.tokens[first + 1 : last]

    def separated_by(self, one: Token, other: Token, *tags: str) -> bool:
        return any(token.has(*tags) for token in self.between(one, other))

    def precedes(self, first: Token, last: Token) -> bool:
        return self.tokens.index(first) < self.tokens.index(last)

    def opens_with(self, *tags: str) -> bool:
        return self.tokens[0].has(*tags)

    def table_of(self, condition: Token) -> str:
        """The table whose rows a value or a segment picks."""
        if condition.has("pick"):
            return condition.pick.column.table
        catalog = self.known.catalog
        return catalog.table(catalog.project.segments[condition.tags["segment"]].table).name

    def can_cut(self, metric: str) -> bool:
        """Whether the metric can be cut by every table that the question speaks of."""
        nouns = (token.noun.table for token in self.every("noun"))
        tables = {*nouns, *map(self.table_of, self.every("pick", "segment"))}
        return tables <= {None, *self.known.measures[metric].definition.cut_by}

    def typed(self, token: Token) -> str:
        return self.question[token.start : token.end]

    def is_chinese(self, token: Token) -> bool:
        """Modifiers stand before their noun in Chinese, and mostly after it in English."""
        return script_of(self.typed(token)) == "zh"
