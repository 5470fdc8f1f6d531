"""The scores. Each is built on degrees 3 5 2 3 6 of its scale, the notes that open the `finish` fanfare."""

from . import boss, cavern, meadow, studio, title, tower

SCORES = {
    "title": title.SCORE,
    "meadow": meadow.SCORE,
    "cavern": cavern.SCORE,
    "tower": tower.SCORE,
    "studio": studio.SCORE,
    "boss": boss.SCORE,
}
