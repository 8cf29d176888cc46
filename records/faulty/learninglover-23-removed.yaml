---
# Stones | Player | Removed
game: octal
rule: "take 1-3"
start: "23"
title: 23 stones, by both columns
source: http://learninglover.com/blog/2014/01/22/nim-games/
moves:
  - move: 23>20
    position: "20"
    player: "1"
  - move: 20>19
    position: "19"
    player: "2"
  - move: 19>17
    position: "17"
    player: "1"
  - move: 17>15
    position: "15"
    player: "2"
  - move: 15>14
    position: "14"
    player: "1"
  - move: 14>11
    position: "11"
    player: "2"
  - move: 11>9
    position: "9"
    player: "1"
  - move: 9>8
    position: "8"
    player: "2"
  - move: 8>5
    position: "5"
    player: "1"
  - move: 5>3
    position: "3"
    player: "2"
  - position: "0"
    player: "1"
    variations:
      - - move: 3>2
          position: "0"
# 0 | 2 | 1
# The winner is player 2.
result: second
