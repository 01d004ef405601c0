"""A metric query as a tree of typed nodes. `resolve` checks it, `timeline` dates it, and `planner` builds the tree."""
