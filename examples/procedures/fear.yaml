# A test of nerve that, when it fails, rolls on the table house/shock.
format: 1
name: house fear
title: Fear
summary: Face something terrible
inputs:
  wp: { about: Willpower, stat: wp }
  rating: { about: how terrible it is, min: 1, max: 4, default: 1 }
  braced: { about: there was time to prepare, type: switch }
steps:
  - test: nerve
    system: astropath
    score: wp
    modifiers:
      fear: -10 * (rating - 1)
      braced: if(braced, 10, 0)
  - table: shock
    use: house/shock
    when: not nerve.success
    modifiers:
      degrees: 10 * nerve.degrees
  - roll: madness
    dice: 1d5 + @rating
    when: shock.total > 100
outcome:
  success: nerve.success
  shock: shock.title
  insanity: { value: madness.total, actor: gains insanity }
effects:
  - { title: shaken, on: actor, when: not success, for: nerve.degrees + 1, unit: rounds, mod: -10 }
story:
  - when: success
    verdict: steady
    say:
      - "{actor} looks straight at it, and does not step back."
      - "{actor} counts three breaths, and is still there after the third."
      - "It is every bit as bad as it sounded. {actor} stays."
  - verdict: shaken
    say:
      - "Something in {actor} gives way. {shock.text}"
      - "{actor} sees it whole, and wishes otherwise. {shock.text}"
