---
# Whoever takes the last object loses. Each row has the heaps before its move.
# A | B | C | nim-sum | move
game: nim
play: misere
start: 5+4+3
title: Misère Nim from 3, 4, 5
source: English Wikipedia, "Nim"
moves:
  - move: 3>1
    position: 5+4+1
    comment: 010=2 | I take 2 from A
  - move: 5>3
    position: 4+3+1
    comment: 000=0 | You take 2 from C
  - move: 4>2
    position: 3+2+1
    comment: 110=6 | I take 2 from B
  - move: 3>2
    position: 2+2+1
    comment: 000=0 | You take 1 from C
  - move: 1>0
    position: 2+2
    comment: 001=1 | I take 1 from A
  - move: 2>1
    position: 2+1
    comment: 000=0 | You take 1 from C
  - move: 2>0
    position: "1"
    comment: 011=3 | I take 2 from B
  - move: 1>0
    comment: 001=1 | You take 1 from C
result: first
