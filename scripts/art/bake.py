"""Writes every sprite and sound under assets/. Run it as `python3 scripts/art/bake.py`."""

from pathlib import Path

import back_walls
import backdrop
import blocks
import boss
import cavern_backdrop
import cavern_decor
import cavern_props
import cavern_terrain
import digits
import echo
import effects
import enemies
import energy
import feedback
import fixtures
import friends
import goal
import hero
import hud
import icons
import logo
import machines
import meadow_decor
import meadow_props
import mike
import moves
import partner
import pests
import pickups
import plants
import png
import portraits
import press
import recorder
import scenery
import shop
import skirmish
import sounds
import studio_backdrop
import studio_decor
import studio_props
import studio_terrain
import switches
import synth
import terrain
import tiles
import tileset
import tower_backdrop
import tower_decor
import tower_props
import tower_terrain
import treasures
from image import Sprites, strip

ASSETS = Path(__file__).resolve().parents[2] / "assets"

DRAWINGS = (
    *(hero, moves, enemies, pests, machines, boss, friends, portraits),
    *(echo, partner, recorder, switches, feedback, mike),
    *(tiles, blocks, fixtures, press, pickups, treasures, goal, effects, energy, hud, icons, digits, logo),
    *(terrain, plants, meadow_decor, meadow_props, backdrop, scenery),
    *(cavern_terrain, cavern_decor, cavern_props, cavern_backdrop),
    *(tower_terrain, tower_decor, tower_props, tower_backdrop),
    *(studio_terrain, studio_decor, studio_props, studio_backdrop),
    back_walls,
    shop,
)


def check_manifest(sprites: Sprites) -> None:
    """assets.txt is not generated, and a stale frame count there would slice a strip in the wrong places."""
    lines = [line.partition("#")[0].split() for line in (ASSETS / "assets.txt").read_text().splitlines()]
    listed = {words[2]: int(words[3]) for words in lines if words[:1] == ["Animation"]}
    listed |= {words[2]: len(words[3]) for words in lines if words[:1] == ["Glyphs"]}
    for name, frames in sprites.items():
        if listed.get(name) != len(frames):
            raise SystemExit(f"assets.txt needs an Animation of the texture {name} with {len(frames)} frames")


def main() -> None:
    sprites: Sprites = {}
    for module in DRAWINGS:
        sprites |= module.sprites()
    check_manifest(sprites)

    for folder in ("sprites", "sounds", "tiled"):
        (ASSETS / folder).mkdir(exist_ok=True)
    for name, frames in sprites.items():
        (ASSETS / "sprites" / f"{name}.png").write_bytes(png.encode(strip(frames)))
    sheet = tileset.sheet(sprites)
    (ASSETS / "tiled" / "reprise.png").write_bytes(png.encode(sheet))
    (ASSETS / "tiled" / "reprise.tsx").write_text(tileset.tsx(sheet))
    for name, samples in sounds.sounds().items():
        # With 12 bits, the sounds add half as much to a web page.
        (ASSETS / "sounds" / f"{name}.wav").write_bytes(synth.encode(synth.mastered(samples), bits=12))
    icon = sprites["face_hero"][0].enlarged(8)
    (ASSETS.parent / "packaging/reprise.png").write_bytes(png.encode(icon))
    skirmish.bake(ASSETS.parent / "engine/examples/skirmish/assets")


if __name__ == "__main__":
    main()
