# A passage through the warp in three stages. With --apply, the arrival goes on the clock.
format: 1
name: house voyage
title: Warp voyage
summary: Find the beacon, hold the course, and come out again
inputs:
  navigation: { about: the Navigator's skill, min: 0, stat: navigation }
  route: { about: how well the way is known, choices: [charted, rumoured, unknown], default: charted }
  days: { about: the days that it should take, min: 1, max: 200, default: 10 }
  haste: { about: ride the fast currents, type: switch, choice: true }
steps:
  - refuse: "Nobody hurries on an unknown route. Leave out --haste."
    when: haste and route = unknown
  - test: beacon
    system: astropath
    score: navigation
    modifiers:
      route: if(route = charted, 10, if(route = rumoured, -10, -30))
  - test: course
    system: astropath
    score: navigation
    times: 3
    modifiers:
      beacon: if(beacon.success, 10, -10)
      haste: if(haste, -10, 0)
  - roll: drift
    dice: (@course.failures)d5
    when: course.failures > 0
  - run: dread
    use: house fear
    when: course.failures = 3
    with: { wp: navigation, rating: 2 }
  - test: exit
    system: astropath
    score: navigation
outcome:
  success: exit.success
  passage: ceil(days * if(haste, 0.5, 1)) + drift.total
  insanity: { value: dread.insanity, actor: gains insanity }
effects:
  - title: in the warp
    for: passage
    unit: days
    note: The ship drops back into the real.
story:
  - when: course.failures = 3
    verdict: storm-tossed
    say: "The shutters come down, and the beacon goes out like a pinched wick. {actor} steers by the screaming."
    note: "{passage} days. On course at the exit: {success}."
  - when: success
    verdict: true course
    say:
      - "The shutters come down. {actor} finds a thread of light, and does not let go of it."
      - "The hull groans once, and then the current has the ship, with {actor} leaning on it."
    note: "{passage} days."
  - verdict: off course
    say: "The shutters come down. {actor} holds the helm, and the current quietly has its own ideas."
    note: "{passage} days, and the ship comes out far from its mark."
