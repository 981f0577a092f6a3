"""Training, and the run folders that it writes."""
