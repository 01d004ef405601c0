"""The grammar of questions. Its rules are in `rules/`, and docs/grammar.md describes their notation."""
