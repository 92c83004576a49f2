# Names that are said, spelt and mended. Model-written.
started: 2027-03-01T09:00

calls:
  a name in a sentence:
    - &trip
      caller: one way from Tehran to Shiraz on Friday for one adult
      ask: [passenger]
    - caller: um it's for my mother, her name is maryam hosseini
      says: in the name of Maryam Hosseini.

  a name that is said and then spelt:
    - *trip
    - caller: John Smyth, that's S M Y T H
      says: in the name of John Smyth

  one letter mended:
    - *trip
    - caller: Sara Karimi
    - caller: no, it's Sarah with an H
      says: Sarah Karimi
    - caller: "yes"
      result: {origin: Tehran, destination: Shiraz, leaving: 2027-03-05, round_trip: false, adults: 1, children: 0,
        passenger: Sarah Karimi}

  a misheard surname, spelt out:
    - *trip
    - heard: [{text: David Baker, confidence: 0.9}]
    - caller: no, the surname is Barker, B A R K E R
      says: David Barker

  a name that is also a city:
    - *trip
    - caller: Amir Kerman
      says: [From Tehran to Shiraz, in the name of Amir Kerman]
