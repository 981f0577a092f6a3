"""The story system: a network chooses among the true sentences of a phrasebook. It knows no sport."""
