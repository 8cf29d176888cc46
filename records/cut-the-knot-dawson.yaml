---
# Nine files of pawns. A move settles its own file and the open ones beside it.
game: dawsons-chess
start: "9"
players: [White, Black]
title: Dawson's Chess on nine files
source: https://www.cut-the-knot.org/Curriculum/Games/DawsonChess.shtml
moves:
  - move: 9>3+3
    comment: which leaves two blocks of three.
  - 3>1
