"""Scores for summaries, and the checker of their facts (docs/metrics.md). Nothing here imports torch."""
