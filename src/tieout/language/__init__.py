"""Chinese and English, once for every layer: scripts, numerals, periods and messages."""
