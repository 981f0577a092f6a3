"""Models that write, their summaries, and the interventions that change what they write."""
