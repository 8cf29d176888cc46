---
# Stones | Player | Removed
game: octal
rule: "take 1-3"
start: "23"
comment: 1 | 3
title: 23 stones, with the stated winner
source: http://learninglover.com/blog/2014/01/22/nim-games/
moves:
  - position: "20"
    comment: 2 | 1
  - position: "19"
    comment: 1 | 2
  - position: "17"
    comment: 2 | 2
  - position: "15"
    comment: 1 | 1
  - position: "14"
    comment: 2 | 3
  - position: "11"
    comment: 1 | 2
  - position: "9"
    comment: 2 | 1
  - position: "8"
    comment: 1 | 3
  - position: "5"
    comment: 2 | 2
  - position: "3"
    comment: 1 | 1
  - position: "0"
    comment: 2 | 1
# The winner is player 2.
result: second
