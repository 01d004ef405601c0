"""Step 2: what neighbouring tokens make of one another. Each pass takes a line's tokens and gives new ones."""

from collections.abc import Callable, Sequence

from tieout.report.verify.passes.date_relatives import date_relatives
from tieout.report.verify.passes.join_dates import join_dates, silence_datelines
from tieout.report.verify.passes.join_figures import join_hedges, join_pairs, repeat_nouns
from tieout.report.verify.passes.mark_strangers import mark_strangers, read_label_forms
from tieout.report.verify.passes.read_numbers import link_ids, read_numbers
from tieout.report.verify.passes.read_words import drop_articles, read_examples, read_words, weigh_judgements
from tieout.report.verify.passes.silence_conditions import silence_conditions
from tieout.report.verify.results.ledger import Ledger
from tieout.report.verify.words.tokens import Token

Pass = Callable[[Sequence[Token], Ledger], list[Token]]

PASSES: tuple[Pass, ...] = (
    drop_articles,  # "the", "just", 了
    read_label_forms,  # "4 failed", where a status is `fail`
    mark_strangers,  # "Shanghai", "weekend sales": subjects that the results do not have
    join_pairs,  # "80–90K", "1 in 8"
    join_hedges,  # "about 90", 25 人以上
    repeat_nouns,  # "two of the five cities"
    weigh_judgements,  # "best" is the highest only where more is better
    read_examples,  # "East and the other regions"
    link_ids,  # "Order id: 76"
    read_words,  # "the average", "behind the leader"
    date_relatives,  # "last month" is May, in June
    read_numbers,  # 2026 may be a year, 7 an id, and "3 days" no figure
    silence_conditions,  # "taller than 200", after WHERE height > 200
    join_dates,  # "January to March"
    silence_datelines,  # "as of 1 October"
)
