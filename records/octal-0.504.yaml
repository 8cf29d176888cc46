---
title: The worked game of 0.504
source: せまゲー生半可集, part 11
game: octal
rule: "0.504"
start: 5+4
moves:
  - move: 5>3+1
    comment: Heap 5 has three moves. After this one, it lasts 5 moves in all.
    variations:
      - - move: 5>1+1
          comment: Heap 5 lasts 3 moves, and the game 5.
        - 4>2+1
        - 1>0
        - 1>0
        - 1>0
      - - move: 5>2+2
          comment: Heap 5 lasts 1 move, and the game 3.
        - 4>2+1
        - 1>0
  - move: 4>2+1
    comment: The only move of heap 4, which always lasts 2 moves. No heap may simply remain.
    illegal: [4>3, 4>1]
  - move: 3>1+1
    position: 2+1+1+1+1
  - move: 1>0
    comment: Heap 2 has no move at all.
    illegal: [2>1, 2>0]
  - 1>0
  - 1>0
  - move: 1>0
    position: "2"
    comment: Every line is odd in length, so the first player wins whatever is played.
result: first
outcome: first
value: 1
