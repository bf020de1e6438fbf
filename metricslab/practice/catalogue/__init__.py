"""The write-it-yourself exercise of every metric, and the mistakes that a class makes in it."""
