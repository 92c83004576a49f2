# What callers say to "Shall I book it?". Model-written.
started: 2027-03-01T09:00

calls:
  another day:
    - &trip # a YAML anchor, so that the calls below can begin in the same way
      caller: one way from Tehran to Shiraz on Friday for two adults
      ask: [passenger]
    - &name
      caller: Sara Rahimi
      says: Shall I book it?
    - caller: no, Saturday
      says: Saturday 6 March
    - caller: "yes"
      result: {origin: Tehran, destination: Shiraz, leaving: 2027-03-06, round_trip: false, adults: 2, children: 0,
        passenger: Sara Rahimi}

  a child who was forgotten:
    - *trip
    - *name
    - caller: oh and one child
      says: 2 adults and 1 child,

  a return after all:
    - *trip
    - *name
    - caller: actually make it a return
      ask: [returning]
    - caller: the 12th
      says: [on Friday 5 March, coming back on Friday 12 March]

  one way after all:
    - caller: return from Tehran to Shiraz, out on Friday, back on Sunday, two adults
    - *name
    - caller: sorry, I only need one way
      never_says: coming back
    - caller: "yes"
      result: {origin: Tehran, destination: Shiraz, leaving: 2027-03-05, round_trip: false, adults: 2, children: 0,
        passenger: Sara Rahimi}

  a bare no:
    - *trip
    - *name
    - caller: "no"
      never_says: Shall I book it?
    - caller: I'm going to Yazd, not Shiraz
      says: [From Tehran to Yazd, Shall I book it?]

  a yes with a change in it books nothing:
    - *trip
    - *name
    - caller: yes but for three adults
      says: [3 adults, Shall I book it?]

  doubts book nothing:
    - *trip
    - *name
    - caller: hang on, let me ask my wife
    - caller: yeah maybe, I'm not sure
    - caller: don't book it yet
      never_says: You are booked

  a yes that was barely heard books nothing:
    - *trip
    - *name
    - heard: [{text: "yes", confidence: 0.35}, {text: "no", confidence: 0.3}] # a recogniser's ranked guesses
      task: book

  hanging up books nothing:
    - *trip
    - *name
    - hangs_up: true
      outcome: hung_up
