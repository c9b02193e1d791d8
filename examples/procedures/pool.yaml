# Two pools of d6, in which each 5 or 6 is a hit. The one who is challenged wins a tie.
format: 1
name: house struggle
title: Struggle
summary: Set one pool of dice against another
inputs:
  pool: { about: the challenger's dice, min: 0, max: 30, stat: brawn }
  rivalPool: { about: the rival's dice, min: 0, max: 30, stat: brawn, of: other }
  strain: { about: take this much fatigue for as many dice, min: 0, max: 3, default: 0, choice: true }
steps:
  - roll: hits
    dice: (@pool + @strain)d6>=5
  - roll: rivalHits
    dice: (@rivalPool)d6>=5
  - let: lead
    value: hits.total - rivalHits.total
outcome:
  success: lead > 0
  wounds: { value: "max(0, lead)", other: loses wounds }
  fatigue: { value: strain, actor: gains fatigue }
story:
  - when: lead >= 3
    verdict: routed
    say: "It is over almost before it starts, and {other} is on the floor."
  - when: success
    verdict: won
    say:
      - "Inch by inch, {other} gives ground."
      - "{actor} finds one more pound of strength than {other} has."
  - verdict: held off
    say:
      - "{actor} might as well be leaning on a bulkhead."
      - "{other} takes all that {actor} has, and is still standing."
    note: "Hits: {hits.total} against {rivalHits.total}."
