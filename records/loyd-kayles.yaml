---
# Thirteen pins stand in a row.
game: kayles
start: "13"
title: Loyd's Kayles
source: https://pleacher.com/mp/probweek/p2013/moa1213c.html (credited there to Sam Loyd)
moves:
  - move: 13>11+1
    comment: Pin 7 would have won, leaving six and six.
  - move: 11>7+3
    comment: leaving groups of one, three and seven.
