"""The stages that decide which figures can be given: rules, amounts, splits and metrics."""
