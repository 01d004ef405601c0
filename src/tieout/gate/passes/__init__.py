"""The checks and rewrites that a query goes through, a file each. `gate.py` lists them in order."""
