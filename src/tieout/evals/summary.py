"""A run in figures, and in words."""

from collections import Counter
from collections.abc import Iterator, Sequence
from math import ceil, sqrt
from statistics import NormalDist

from pydantic import BaseModel

from tieout.evals.records import Graded, Manifest, RunFolder

Z = NormalDist().inv_cdf(0.975)


class Proportion(BaseModel, frozen=True):
    right: int
    of: int
    value: float
    interval: tuple[float, float]
    """Wilson's, at 95%."""

    def __str__(self) -> str:
        low, high = self.interval
        return f"{self.value:.1%} ({self.right:,} of {self.of:,}; 95% interval {low:.1%} to {high:.1%})"


def rate(right: int, of: int) -> Proportion | None:
    if not of:
        return None
    centre, spread = right + Z**2 / 2, Z * sqrt(right * (of - right) / of + Z**2 / 4)
    low, high = ((centre + sign * spread) / (of + Z**2) for sign in (-1, 1))
    return Proportion(right=right, of=of, value=right / of, interval=(max(low, 0), min(high, 1)))


class Summary(BaseModel, frozen=True):
    manifest: Manifest
    accuracy: Proportion | None
    strict_accuracy: Proportion | None
    """With no leniency."""
    leniencies: dict[str, int]
    misses: dict[str, int]
    unlabelled: int
    judged: Proportion | None
    judge_tokens: int
    per_question: dict[str, float]
    tool_calls: int
    tool_bytes: int
    cost: float
    latency_ms: dict[str, float]
    wrong: list[Graded]
    bad_gold: list[Graded]

    def reaches(self, threshold: float) -> bool:
        """A case whose gold cannot run counts against it, or a broken set would pass unnoticed."""
        right, of = (self.accuracy.right, self.accuracy.of) if self.accuracy else (0, 0)
        return right / max(of + len(self.bad_gold), 1) >= threshold

    def lines(self) -> Iterator[tuple[str, str]]:
        manifest, each = self.manifest, self.per_question
        yield "Model", manifest.model or "none"
        yield "Accuracy", str(self.accuracy or "no case was scored")
        if self.leniencies:
            yield "With no leniency", f"{self.strict_accuracy}. Overlooked: {_counts(self.leniencies)}"
        if self.misses:
            yield "Misses", _counts(self.misses)
        if apart := _counts({"gold cannot run": len(self.bad_gold), "no label": self.unlabelled}):
            yield "Not scored", apart
        if manifest.judge:
            yield (
                "Judge, apart",
                f"{self.judged or 'no verdicts'}, by {manifest.judge}, in {self.judge_tokens:,} tokens",
            )
        tokens = f"{each['input_tokens']:,.0f} tokens in and {each['output_tokens']:,.0f} out"
        yield "Per question", f"{each['model_calls']:.2f} model calls, {tokens}, {each['bytes_sent']:,.0f} bytes sent"
        if manifest.mcp:
            yield "Over MCP", f"{self.tool_calls:,} tool calls, with {self.tool_bytes:,} bytes of replies"
        yield "Cost", f"{self.cost:.4f}"
        yield "Latency", ", ".join(f"{name} {value:,.0f} ms" for name, value in self.latency_ms.items()) or "none"
        if manifest.left_out:
            yield "Left out", f"{manifest.left_out:,} cases, by dialect, language or sample"
        if manifest.withheld:
            yield "Withheld", f"{manifest.withheld:,} examples and notes"

    def text(self) -> str:
        """Plain text, since it quotes questions and data."""
        parts = [f"Run {self.manifest.id}", "\n".join(f"{label:<18}{value}" for label, value in self.lines())]
        for graded in (*self.wrong, *self.bad_gold):
            gold = [f"gold: {graded.gold_sql}"] if graded.gold_sql else []
            details = (graded.reason, *(f"sql:  {sql}" for sql in graded.sql), *gold)
            title = f"{graded.outcome} ({graded.miss}) {graded.id}: {graded.question}"
            parts.append("\n  ".join(" ".join(line.split()) for line in (title, *details)))
        return "\n\n".join(parts) + "\n"


def summarize(folder: RunFolder) -> Summary:
    results = sorted(folder.results().values(), key=lambda graded: (graded.db or "", graded.id))
    right, wrong, bad_gold, unlabelled = (
        [graded for graded in results if graded.outcome == outcome]
        for outcome in ("right", "wrong", "bad_gold", "unlabelled")
    )
    judgements = [graded.judgement for graded in results if graded.judgement]
    verdicts = [judgement.right for judgement in judgements if judgement.right is not None]
    spent = [graded.usage.model_dump() for graded in results]
    turns = max(sum(graded.turns for graded in results), 1)
    return Summary(
        manifest=folder.manifest(),
        accuracy=rate(len(right), len(right) + len(wrong)),
        strict_accuracy=rate(sum(not graded.leniencies for graded in right), len(right) + len(wrong)),
        leniencies=dict(Counter(name for graded in right for name in graded.leniencies).most_common()),
        misses=dict(Counter(str(graded.miss) for graded in wrong).most_common()),
        unlabelled=len(unlabelled),
        judged=rate(sum(verdicts), len(verdicts)),
        judge_tokens=sum(judgement.tokens for judgement in judgements),
        per_question={
            name: sum(one[name] for one in spent) / turns
            for name in ("model_calls", "input_tokens", "output_tokens", "bytes_sent", "cost")
        },
        tool_calls=sum(graded.tool_calls for graded in results),
        tool_bytes=sum(graded.tool_bytes for graded in results),
        cost=sum(graded.usage.cost for graded in results),
        latency_ms=_percentiles(sorted(graded.elapsed_ms / graded.turns for graded in results if graded.turns)),
        wrong=wrong,
        bad_gold=bad_gold,
    )


def _percentiles(ordered: Sequence[float]) -> dict[str, float]:
    return {f"p{rank}": ordered[ceil(len(ordered) * rank / 100) - 1] for rank in (50, 95) if ordered}


def _counts(counts: dict[str, int]) -> str:
    return ", ".join(f"{name} {count:,}" for name, count in counts.items() if count)
