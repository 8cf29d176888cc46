---
game: nim
start: 12+9+5
comment: That is safe for B, who has left it.
players: [A, B]
title: Bouton's safe combination 9, 5, 12
source: http://en.m.wikisource.org/wiki/Page:Bouton_-_Nim.djvu/2
moves:
  - move: 9>7
    position: 12+7+5
  - move: 12>2
    position: 7+5+2
    comment: No other pile would do.
