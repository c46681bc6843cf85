"""One player's games taken together: results, loss and luck over time, and the mistakes that recur."""
