"""The current trace, and the one way to mark a step of it, for the log, the stored trace and OpenTelemetry alike."""

from tieout.tracing.steps import Kind, Step, Trace, current_trace, keep_private, labelled, step

__all__ = ["Kind", "Step", "Trace", "current_trace", "keep_private", "labelled", "step"]
