---
# A move removes one to six chips, and the player who is left a multiple of 7 loses.
game: octal
rule: "take 1-6"
start: "31"
title: "Ferguson's exercise I.1.2: 31 chips"
source: https://ja.scribd.com/document/283027661/Game-Theory-Solutions
moves:
  - 31>28
