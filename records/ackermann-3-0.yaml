---
title: A(3,0) = 5
game: universe
rule: "keep-cells"
board: line 5
start: b1=N3
moves:
  - Metaverse b1 = N2M1
  - Multiverse b1-c1 = N2
  - Metaverse c1 = N1M1
  - Multiverse c1-d1 = N1
  - Metaverse d1 = M1
  - Inverse d1-c1 = M2
  - Inverse c1-b1 = N1M3
  - Multiverse b1-c1 = N1M2
  - Multiverse c1-d1 = N1M1
  - Multiverse d1-e1 = N1
  - Metaverse e1 = M1
  - Inverse e1-d1 = M2
  - Inverse d1-c1 = M3
  - Inverse c1-b1 = M4
  - move: Inverse b1-a1 = M5
    position: a1=M5
