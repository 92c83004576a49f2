# Moving between tasks, and leaving. Model-written.
started: 2027-03-01T09:00
backend: {status: accepted, reference: KX4821}
lookups:
  passenger: {status: accepted, facts: {origin: Tehran, destination: Yazd, leaving: 2027-03-05, standing: confirmed}}

calls:
  another task, and back again:
    - &begun
      caller: I need a ticket from Tehran to Shiraz
      ask: [leaving]
    - caller: wait, first I need to cancel my old booking
      task: cancel
    - caller: KX4821
    - caller: Sara Rahimi
    - caller: "yes"
      result: {reference: KX4821, passenger: Sara Rahimi}
      says: still like to book a ticket
    - caller: "yes"
      task: book
    - caller: Saturday, one way, one adult
      check: {passenger: Sara Rahimi} # offered again, and not asked for afresh
    - caller: "yes"
      says: From Tehran to Shiraz on Saturday 6 March

  another task instead:
    - *begun
    - caller: actually forget that, just check my booking KX4821
      check: {task: status}
    - caller: that's right
      ask: [passenger]
    - caller: Sara Rahimi
    - caller: "yes"
      result: {reference: KX4821, passenger: Sara Rahimi}
      ask: [task]
      never_says: book a ticket

  dropping a task:
    - *begun
    - caller: oh never mind
      task: null
      ask: [task]
    - caller: no thanks
      done: true

  cancelling what was just booked:
    - caller: one way from Tehran to Yazd on Friday for two adults
    - caller: Sara Rahimi
    - caller: "yes"
      result: {origin: Tehran, destination: Yazd, leaving: 2027-03-05, round_trip: false, adults: 2, children: 0,
        passenger: Sara Rahimi}
    - caller: sorry, what was the reference again?
      says: KX4821
    - caller: oh no, I've got the wrong week, can you cancel that booking
      check: {task: cancel} # a wish that comes with a no is confirmed
    - caller: yes please
      task: cancel
      check: {reference: KX4821, passenger: Sara Rahimi}
    - caller: "yes"
      says: Shall I cancel it?

  a wish that is no task:
    - caller: I left my umbrella on one of your buses
      task: null
      says: [book a ticket, cancel a booking]
    - caller: can I speak to someone
      outcome: handed_off

  leaving in the middle:
    - *begun
    - caller: sorry I have to go, I'll call back later, bye
      done: true
      outcome: hung_up
