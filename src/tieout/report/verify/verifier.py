"""The figure check, step by step. Each step is a folder, whose first docstring lists its parts."""

from collections.abc import Sequence

from tieout.catalog import Catalog
from tieout.engines.clock import Clock
from tieout.errors import Refusal
from tieout.report.model import Figure
from tieout.report.table import ReportTable
from tieout.report.verify.checks import CHECKS
from tieout.report.verify.checks.figures import as_checked
from tieout.report.verify.claims.clauses import split_sentences, without_markup
from tieout.report.verify.claims.reading import read_clauses
from tieout.report.verify.passes import PASSES
from tieout.report.verify.results.ledger import Ledger
from tieout.report.verify.verdict import Verdict
from tieout.report.verify.words.glossary import Glossary
from tieout.report.verify.words.lexicon import fold
from tieout.report.verify.words.tokens import Scanner, Token

MAX_CHARACTERS = 20_000


class Verifier:
    def __init__(self, catalog: Catalog, clock: Clock) -> None:
        self._glossary, self._clock, self._zone = Glossary(catalog), clock, catalog.project.zone

    def verify(
        self, text: str, sheets: Sequence[ReportTable], *, printed: Sequence[Figure] = (), question: str = ""
    ) -> Verdict:
        """Checks each figure of the text. Of those that the program `printed`, only the words around them.

        The text may use the words and the bounds of the `question` that the results answer.
        """
        if len(text) > MAX_CHARACTERS:
            message = f"The text has {len(text):,} characters, and the limit is {MAX_CHARACTERS:,}."
            raise Refusal("text_too_long", message, "Check it in parts.")

        # 1. results/: index the rows and columns by the words that name them.
        ledger = Ledger(sheets, self._glossary, text, question, self._clock(self._zone).date())

        # 2. words/ and passes/: cut the text into tokens, and settle what each means among its neighbours.
        folded = without_markup(fold(text))
        scanner = Scanner(text, folded, ledger.lexicon, printed)

        def scan(start: int, end: int, measured: bool) -> list[Token]:
            tokens = scanner.scan(start, end, measured=measured)
            for apply in PASSES:
                tokens = apply(tokens, ledger)
            return tokens

        # 3. claims/: group the tokens into clauses, and read each in the light of those before it.
        readings = read_clauses(split_sentences(folded, scan), ledger)

        # 4. checks/: hold its figures, its direction and its rank against the results.
        figures = {figure.span: as_checked(figure) for figure in printed}
        figures |= {figure.span: figure for reading in readings for check in CHECKS for figure in check(reading)}
        ordered = tuple(figures[span] for span in sorted(figures))
        return Verdict(ok=all(figure.supported for figure in ordered), figures=ordered)
