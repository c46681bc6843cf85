"""Games as data: differences between states, tables, plots and the review."""
