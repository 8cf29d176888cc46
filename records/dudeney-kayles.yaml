---
# Thirteen pins in a row, the second already down.
game: kayles
start: 11+1
title: Dudeney's Kayles
source: http://www.pedagonet.com/puzzles/kayles1.htm (The Canterbury Puzzles, no. 73)
moves:
  - position: 7+3+1
    comment: The sixth pin, or else the tenth, is the only way to win.
  - position: 7+3
    comment: The opponent takes the single pin.
  - position: 7+2
    comment: Now one goes from the three.
  # The source adds that any reply can be met by leaving 3 3 or 1 2 3. That fails after 2 2 4,
  # where only 1 1 2 2 wins.
