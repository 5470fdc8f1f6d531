"""The looping tunes: their notation, the instruments that play them, and the scores."""
