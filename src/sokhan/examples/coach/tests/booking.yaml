# Booking a ticket. All the calls in this folder are model-written. `sokhan test coach` plays them, and never runs
# desk.py: what it would answer is written here.
started: 2027-03-01T09:00 # a Monday, so that "Friday" is always the same day
backend: {status: accepted, reference: KX4821} # the answer to each booking

calls:
  one way, a question at a time:
    - caller: hi, I need a bus ticket # what the caller says; the other keys are what is expected of the reply
      task: book
      ask: [origin, destination]
    - caller: Tehran to Shiraz
      ask: [leaving]
    - caller: this Friday
      ask: [round_trip]
    - caller: no, just one way
      ask: [adults]
    - caller: just me
      ask: [passenger]
    - caller: Sara Rahimi
      says: [From Tehran to Shiraz on Friday 5 March, 1 adult, Sara Rahimi]
      never_says: [coming back, 1 adults]
    - caller: yes please
      # A turn that submits anything must give the whole result, so no call below can book unnoticed.
      result: {origin: Tehran, destination: Shiraz, leaving: 2027-03-05, round_trip: false, adults: 1, children: 0,
        passenger: Sara Rahimi}
      says: [You are booked, anything else]
    - caller: no that's it, thanks
      done: true
      outcome: completed

  a return, all in one breath:
    - caller: I need a return from Isfahan to Yazd, leaving tomorrow and back on Sunday, two adults
      ask: [passenger]
    - caller: put it under Ali Karimi
      says: coming back on Sunday 7 March
    - caller: yep
      result: {origin: Isfahan, destination: Yazd, leaving: 2027-03-02, round_trip: true, returning: 2027-03-07,
        adults: 2, children: 0, passenger: Ali Karimi}

  the day of return, given in place of a yes:
    - caller: two adults from Qom to Rasht on Wednesday
      ask: [round_trip]
    - caller: yeah, coming back on the 9th
      ask: [passenger]
    - caller: Mina Tehrani
      check: {origin: Qom, destination: Rasht, leaving: 2027-03-03, round_trip: true, returning: 2027-03-09, adults: 2,
        children: 0, passenger: Mina Tehrani}

  children, who are never asked about:
    - caller: one way from Tabriz to Tehran tomorrow please
      ask: [adults]
    - caller: two adults and three kids
      ask: [passenger]
    - caller: my name is Reza Ahmadi
      says: 2 adults and 3 children
    - caller: that's right
      result: {origin: Tabriz, destination: Tehran, leaving: 2027-03-02, round_trip: false, adults: 2, children: 3,
        passenger: Reza Ahmadi}

  a return that is before the trip:
    - caller: a return ticket from Tehran to Yazd on the 10th of March for one adult
      ask: [returning]
    - caller: the 8th of March
      says: return date
      never_says: Shall I book

  a full coach:
    - caller: one way Tehran to Mashhad on Thursday, four adults
    - caller: Nima Sadeghi
    - caller: "yes"
      # A turn's own answer holds for the rest of its call.
      backend: {status: refused, say: That day's coach does not have so many seats left., slots: [leaving]}
      result: {origin: Tehran, destination: Mashhad, leaving: 2027-03-04, round_trip: false, adults: 4, children: 0,
        passenger: Nima Sadeghi}
      says: seats left
      never_says: You are booked
      ask: [leaving]
    - caller: oh, Friday then
      says: Friday 5 March
    - caller: "yes"
      backend: {status: accepted, reference: KX4821}
      result: {origin: Tehran, destination: Mashhad, leaving: 2027-03-05, round_trip: false, adults: 4, children: 0,
        passenger: Nima Sadeghi}
      outcome: completed

  a backend that does not answer:
    backend: no answer
    turns:
      - caller: a single from Kerman to Yazd tomorrow for one adult
      - caller: Leila Moradi
      - caller: go ahead
        result: {origin: Kerman, destination: Yazd, leaving: 2027-03-02, round_trip: false, adults: 1, children: 0,
          passenger: Leila Moradi}
        outcome: pending
        never_says: You are booked
