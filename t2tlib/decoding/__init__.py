"""Writing summaries: beam search over a network, and the template system."""
