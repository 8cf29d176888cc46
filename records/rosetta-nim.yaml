---
game: octal
rule: "take 1-3"
start: "12"
players: [You, Computer]
title: Twelve dots against a program
source: http://www.rosettacode.org/wiki/Nim_Game
moves:
  - move: 12>9
    position: "9"
  - move: 9>8
    position: "8"
  - move: 8>7
    position: "7"
  - move: 7>4
    position: "4"
  - move: 4>2
    position: "2"
  - move: 2>0
    position: "0"
# The computer has won.
result: second
