"""What the lessons in `notebooks/lessons` call: their model, listings, dials, experiments and exercises."""
