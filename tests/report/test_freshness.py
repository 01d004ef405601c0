"""What a report says of late data."""

from datetime import timedelta

from tests.report.conftest import TODAY
from tieout.language.periods import Period
from tieout.semantic import MetricQuery


def test_a_period_after_the_end_of_the_data_says_where_it_ends(cafe):
    later = TODAY + timedelta(days=3000)
    query = MetricQuery(metrics=["takings"], period=Period(start=later, end=later))
    result = cafe.metrics.run(query, cafe.caller, later, "test")
    for language, words in (("en", "Data as of "), ("zh", "数据截至")):
        report = cafe.reporter.write("A question", language, [result])
        assert report.answer.startswith(words)
        assert any(caveat.startswith(words) for caveat in report.caveats)
