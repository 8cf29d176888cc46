---
# Vier Reihen, jede auch als Dualzahl:
game: nim
play: misere
start: 7+5+3+1
comment: S = 2 2 4
title: An opening of Marienbad
source: German Wikipedia, "Marienbad (Spiel)"
moves:
  # Der Anziehende räumt die längste Reihe ab:
  - position: 5+3+1
    comment: S = 1 1 3
  # Die Antwort macht wieder alle Spaltensummen gerade:
  - position: 3+2+1
    comment: S = 0 2 2
