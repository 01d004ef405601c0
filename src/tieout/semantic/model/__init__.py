"""The project's metrics, segments and joins, parsed and bound to the catalog."""
