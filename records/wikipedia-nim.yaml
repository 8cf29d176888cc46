---
# Three heaps, and whoever takes the last object wins.
# | A | B | C | Move |
# | --- | --- | --- | --- |
game: nim
start: 5+4+3
comment: The start
players: [Ann, Bo]
title: Nim from 3, 4, 5
source: English Wikipedia, "Nim"
moves:
  - position: 5+4+1
    comment: Ann takes 2 from A
  - position: 4+2+1
    comment: Bo takes 3 from C
  - position: 3+2+1
    comment: Ann takes 1 from B
  - position: 2+2+1
    comment: Bo takes 1 from B
  - position: 2+2
    comment: Ann takes 1 from A
  - position: 2+1
    comment: Bo takes 1 from B
  - position: 1+1
    comment: Ann takes 1 from C
  - position: "1"
    comment: Bo takes 1 from B
  - position: "0"
    comment: Ann takes 1 from C
# In misère play, Ann would have answered 0 1 2 with 0 1 0.
result: first
