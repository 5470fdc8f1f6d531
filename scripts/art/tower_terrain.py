"""The tower's girders and plates, in the same scheme as the meadow's ground."""

from image import Sprites, grids
from paint import hanging

# Lone block, pillar, ledge, inner corners.
EDGES = grids("""
    .kkkkkkkkkkkkkk.  k3NMMNkiikNMMNnk  kkkkkkkkkkkkkkkk  3nnnnMkiiknnnnnM
    kwwwwwwwwwwwww3k  k3NMMNkiikNMMNnk  wwwwwwwwwwwwwwww  nNNNNMkiiknNNNNM
    k33333333333333k  k3N3MNkiikNM3Nnk  3333333333333333  nN3nNMkiiknN3nNM
    k3OOjjOOOOjjOOMk  k3NjMNkiikNMjNnk  NNNNNNNNNNNNNNNN  nNnjNMkiiknNnjNM
    k3OjjOOjjOOjjOMk  k3NMMNkiikNMMNnk  MjMjMjMjMjMjMjMj  nNNNNMkiiknNNNNM
    k3jjoojjjjoojjMk  k3NMMNkiikNMMNnk  MjMjMjMjMjMjMjMj  MMMMMMkiikMMMMMM
    knMMMMMMMMMMMMMk  k3NMMNkiikNMMNnk  MMMMMMMMMMMMMMMM  kkkkkkkiikkkkkkk
    kkkkkkkkkkkkkkkk  k3NMMNkiikNMMNnk  kkkkkkkkkkkkkkkk  iiiiiiiiiiiiiiii
    kjjjjjkiikjjjjjk  k3NMMNkiikNMMNnk  iiiiiiiiiiiiiiii  iiiiiiiiiiiiiiii
    k3nnnnnkknnnnnnk  k3NMMNkiikNMMNnk  kkkkkkkkkkkkkkkk  kkkkkkkiikkkkkkk
    k3NNNNMNNnNNNNMk  k3N3MNkiikNM3Nnk  NNNNNNNNNNNNNNNN  nnnnnMkiiknnnnnM
    k3N3nNMMMnN3nNMk  k3NjMNkiikNMjNnk  MMjiijMMMMjiijMM  nNNNNMkiiknNNNNM
    k3NnjNMMMnNnjNMk  k3NcMNkiikNMMNnk  MMjiijMMMMjiijMM  nN3nNMkiiknN3nNM
    k3NNNNMMMnNNNNMk  k3NMMNkiikNMMNnk  MMNNNNMMMMNNNNMM  nNnjNMkiiknNnjNM
    knnnnnnnnnnnnnMk  knMMMMkiikMMMMNk  nnnnnnnnnnnnnnnn  nNNNNMkiiknNNNNM
    .kkkkkkkkkkkkkk.  kMjjjjkiikjjjjMk  kkkkkkkkkkkkkkkk  kMMMMMkiikMMMMMk
""")

INTERIORS = grids("""
    jjiiiiiiiiiiiijj  jjiiiiiiiiiiiijj  jjiiiiiiiiiiiijj  jjiiiiiiiiiiiijj
    jjjiiiiiiiiiijjj  jjjiiiiiiiiiijjj  jjjiiiiiiiiiijjj  jjjiiiiiiiiiijjj
    ijjjiiiiiiiijjji  ijjjiiiiiiiijjji  ijjjjjjjjjjjjjji  ijjjiiiiiiiijjji
    iijjjiiiiiijjjii  iijjjiiiiiijjjii  iij1jjjjjjjj1jii  iij1111111111jii
    iiijjjiiiijjjiii  iiijjjjjjjjjjiii  iijjjjjjjjjjjjii  iiijjjjjjjjjjiii
    iiiijjjiijjjiiii  iiiij1jjjj1jiiii  iijjjjjjjjjjjjii  iiijkkkkkkkkjiii
    iiiiijjjjjjiiiii  iiiijjjjjjjjiiii  iijjjjjjjjjjjjii  iiijjjjjjjjjjiii
    iiiiiijjjjiiiiii  iiiijjjjjjjjiiii  iijjjjjjjjjjjjii  iiijkkkkkkkkjiii
    iiiiiijjjjiiiiii  iiiijjjjjjjjiiii  iijjjjjjjjjjjjii  iiijjjjjjjjjjiii
    iiiiijjjjjjiiiii  iiiijjjjjjjjiiii  iijjjjjjjjjjjjii  iiijkkkkkkkkjiii
    iiiijjjiijjjiiii  iiiij1jjjj1jiiii  iijjjjjjjjjjjjii  iiijjjjjjjjjjiii
    iiijjjiiiijjjiii  iiijjjjjjjjjjiii  iijjjjjjjjjjjjii  iiijrjEjjjjjjiii
    iijjjiiiiiijjjii  iijjjiiiiiijjjii  iij1jjjjjjjj1jii  iijjjjjjjjjjjjii
    ijjjiiiiiiiijjji  ijjjiiiiiiiijjji  ijjjjjjjjjjjjjji  ijjjiiiiiiiijjji
    jjjiiiiiiiiiijjj  jjjiiiiiiiiiijjj  jjjiiiiiiiiiijjj  jjjiiiiiiiiiijjj
    jjiiiiiiiiiiiijj  jjiiiiiiiiiiiijj  jjiiiiiiiiiiiijj  jjiiiiiiiiiiiijj
""")

# Single, left end, middle, right end: a catwalk of open grating.
LEDGE = grids("""
    .kkkkkkkkkkkkkk.  .kkkkkkkkkkkkkkk  kkkkkkkkkkkkkkkk  kkkkkkkkkkkkkkk.
    kyOww33ww33wwyOk  kyOwww33wwwwww33  wwwwww33wwwwww33  wwwwww33wwwwwyOk
    kOokknkknkknkOok  kOoNkknNkknNkknN  kknNkknNkknNkknN  kknNkknNkknNkOok
    kOojjNjjNjjNjOok  kOoMjjNMjjNMjjNM  jjNMjjNMjjNMjjNM  jjNMjjNMjjNMjOok
    koonnnnnnnnnnook  koonnnnnnnnnnnnn  nnnnnnnnnnnnnnnn  nnnnnnnnnnnnnook
    .kkkkkkkkkkkkkk.  .kkkkkkkkkkkkkkk  kkkkkkkkkkkkkkkk  kkkkkkkkkkkkkkk.
    ...kNk....kNk...  ..kNk.kNk.......  ................  .......kNk.kNk..
    ....kNkkkkNk....  ..kNkkNk........  ................  ........kNkkNk..
    .....kMMMMk.....  ..kMkMk.........  ................  .........kMkMk..
    ......kkkk......  ..kMMk..........  ................  ..........kMMk..
    ................  ...kk...........  ................  ...........kk...
""")


def sprites() -> Sprites:
    return {"tower_ground": EDGES + INTERIORS, "tower_ledge": hanging(LEDGE)}
