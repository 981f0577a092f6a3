"""What stands behind the inspector: interventions, forced decoding, attribution, the beam and the corpus."""
