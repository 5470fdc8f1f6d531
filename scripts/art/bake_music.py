"""Writes the tunes under assets/music/. Run it as `python3 scripts/art/bake_music.py [NAME...]`."""

import shutil
import subprocess
import sys
from pathlib import Path

import synth
from music import notation, sequencer
from music.scores import SCORES

FOLDER = Path(__file__).resolve().parents[2] / "assets" / "music"
# Without a serial number oggenc picks one at random, and every bake would change the files.
OGGENC = ["oggenc", "--quiet", "--serial", "1"]


def main() -> None:
    names = sys.argv[1:] or list(SCORES)
    for name in names:
        if name not in SCORES:
            raise SystemExit(f"there is no tune {name}; choose from {', '.join(SCORES)}")
        try:
            notation.check(SCORES[name])
        except ValueError as error:
            raise SystemExit(f"{name}: {error}") from error
    if not shutil.which("oggenc"):
        raise SystemExit("oggenc is missing; install vorbis-tools")

    FOLDER.mkdir(exist_ok=True)
    for name in names:
        wav = synth.encode(sequencer.render(SCORES[name]))
        command = [*OGGENC, "--quality", str(SCORES[name].quality), "-"]
        ogg = subprocess.run(command, input=wav, stdout=subprocess.PIPE, check=True).stdout
        (FOLDER / f"{name}.ogg").write_bytes(ogg)


if __name__ == "__main__":
    main()
