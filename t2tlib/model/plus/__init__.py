"""The plus system: the paper's encoder on richer records, and a decoder that tracks what it has said."""
