"""What the story system knows of basketball: its records, its phrasebook and a report's outline."""
