# 2d6 and a bonus, with three bands of result.
format: 1
name: house move
title: Move
summary: Take a chance, and live with it
inputs:
  bonus: { about: what helps or hinders, min: -3, max: 4, default: 0 }
steps:
  - roll: move
    dice: 2d6 + @bonus
outcome:
  success: move.total >= 7
  band: if(move.total >= 10, 'clean', if(move.total >= 7, 'costly', 'miss'))
story:
  - when: band = clean
    verdict: clean
    say:
      - "For once it goes just as {actor} meant it to."
      - "{actor} does it, and leaves no mark."
  - when: band = costly
    verdict: at a cost
    say:
      - "{actor} gets there, but not for nothing."
      - "It works. Then {actor} sees the price."
    note: "Offer a choice of two costs."
  - verdict: miss
    say:
      - "{actor} is a moment too late."
      - "It slips through the fingers, and somebody has noticed."
    note: "Make the trouble worse."
