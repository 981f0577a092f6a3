"""A run's folder: its manifest, its tensors and its lock."""
