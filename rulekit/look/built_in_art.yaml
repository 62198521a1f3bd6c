# The pictures that every game has, written as a ruleset's `art` is.
disc:
  - {circle: 50 50 42, stroke: '#0007'}
  - {circle: 50 50 29, fill: none, stroke: '#8885'}
ring:
  - {circle: 50 50 30, fill: none, stroke: own, width: 14}
cross:
  - {path: M23 23L77 77M77 23L23 77, fill: none, stroke: own, width: 15}
square:
  - {rect: 14 14 72 72 10, stroke: '#0007'}
triangle:
  - {path: M50 12L91 84H9Z, stroke: '#0007'}
star:
  - {path: M50 7L63 36L94 39L71 60L77 91L50 75L23 91L29 60L6 39L37 36Z, stroke: '#0007'}
pawn:
  - {path: M41 40Q41 64 24 80Q20 92 30 92H70Q80 92 76 80Q59 64 59 40Z, stroke: '#0007'}
  - {circle: 50 27 19, stroke: '#0007'}
  - {circle: 44 21 5, fill: '#fff6'}
card:
  - {rect: 18 6 64 88 8, fill: '#fffdf8', stroke: '#0007'}
die:
  - {rect: 10 10 80 80 16, fill: '#fffdf8', stroke: '#0007'}
  - {circle: 31 31 7.5}
  - {circle: 69 31 7.5}
  - {circle: 50 50 7.5}
  - {circle: 31 69 7.5}
  - {circle: 69 69 7.5}
pass:
  - {path: M20 26L44 50L20 74M54 26L78 50L54 74, fill: none, stroke: own, width: 13}
