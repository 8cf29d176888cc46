---
# Rows A to D. After each move the calculator shows them as one number.
game: nim
start: 7+5+3+1
players: [Human, Calculator]
title: Nim against an HP-17B
source: https://www.hpmuseum.org/forum/archive/index.php?thread-1826.html
moves:
  - move: 7>6
    position: 6+5+3+1
  - move: 5>4
    position: 6+4+3+1
  - move: 4>3
    position: 6+3+3+1
  - move: 6>1
    position: 3+3+1+1
  - move: 3>2
    position: 3+2+1+1
  - move: 1>0
    position: 3+2+1
  - move: 1>0
    position: 3+2
  - move: 3>2
    position: 2+2
  - move: 2>0
    position: "2"
  - move: 2>0
    position: "0"
# In misère play, the last move would take only one.
result: second
