# The ways in which a reference is given. Model-written.
started: 2027-03-01T09:00
lookups:
  passenger: # the slot that has the lookup
    - when: {reference: KX4821}
      status: accepted
      facts: {origin: Tehran, destination: Yazd, leaving: 2027-03-05, seats: 2, standing: confirmed}

calls:
  in three breaths:
    - &asking
      caller: I want to check my booking
      task: status
      ask: [reference]
    - caller: it's K X
      ask: [reference]
    - caller: four eight
      ask: [reference]
    - caller: two one
      ask: [passenger]
    - &name
      caller: Sara Rahimi
      check: {reference: KX4821, passenger: Sara Rahimi}

  by a spelling alphabet:
    - *asking
    - caller: kilo x-ray forty eight twenty one
    - *name

  by the caller's own alphabet:
    - *asking
    - caller: K for kitten, X as in xylophone, 4 8 2 1
    - *name

  from the guess that fits the pattern:
    - *asking
    - heard:
        - {text: okay eggs for a 21, confidence: 0.4}
        - {text: K X 4 8 2 1, confidence: 0.35}
        - {text: K X 4 8 2, confidence: 0.2}
    - *name

  a slip put right in the same breath:
    - *asking
    - caller: KX4812, sorry, KX4821
    - *name

  a reference that has been lost:
    - *asking
    - caller: I don't have it with me
      never_says: Yazd
    - keys: "0"
      outcome: handed_off
