"""A model's help with a draft. Its proposals become candidates, which meet the same tests as those from names."""

from tieout.onboarding.assist.assistant import Assistant, recall_sums

__all__ = ["Assistant", "recall_sums"]
