"""The columns across which a sum means nothing. The figure is shown for each of their values."""
