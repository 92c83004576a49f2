# Cancelling a booking and asking after one, which both take a reference and a name. Model-written.
started: 2027-03-01T09:00
lookups:
  passenger: # the first answer whose `when` agrees with the values is given
    - when: {reference: KX4821, passenger: Sara Rahimi}
      status: accepted
      facts: {origin: Tehran, destination: Yazd, leaving: 2027-03-05, seats: 2, standing: confirmed}
    - {status: refused, say: I cannot find a booking with that reference and name., slots: [reference, passenger]}

calls:
  cancelling:
    - caller: something's come up and I can't make my trip
      task: cancel
    - caller: KX4821
      ask: [passenger]
      never_says: Yazd # a reference alone tells nothing
    - caller: Sara Rahimi
      says: [from Tehran to Yazd on Friday 5 March, Shall I cancel it?]
    - caller: yes, cancel it
      result: {reference: KX4821, passenger: Sara Rahimi}
      says: It is cancelled

  everything in the first sentence:
    - &cancel
      caller: please cancel booking KX4821, the name is Sara Rahimi
      says: Shall I cancel it?
    - keys: "1"
      result: {reference: KX4821, passenger: Sara Rahimi}

  second thoughts cancel nothing:
    - *cancel
    - caller: no wait, don't cancel it, I'll keep it
      never_says: It is cancelled
      task: null

  a question cancels nothing:
    - *cancel
    - caller: will I get my money back if I cancel?
      never_says: It is cancelled

  a booking's status:
    - caller: hi, I just wanted to make sure my booking went through
      task: status
    - caller: KX 4821
    - caller: Sara Rahimi
    - caller: "yes"
      result: {reference: KX4821, passenger: Sara Rahimi}
      says: [from Tehran to Yazd, is confirmed]

  a wrong name tells nothing:
    - caller: what's the status of booking KX4821
    - caller: Ali Karimi
      says: cannot find
      never_says: [Yazd, Sara]
      ask: [reference]
    - caller: KX4821
    - caller: oh it might be under my wife's name, Sara Rahimi
      check: {reference: KX4821, passenger: Sara Rahimi}

  five wrong guesses end the guessing:
    - caller: cancel booking AB1111
    - caller: Ali Karimi
    - caller: AB2222
    - caller: Ali Karimi
    - caller: AB3333
    - caller: Ali Karimi
    - caller: AB4444
    - caller: Ali Karimi
    - caller: AB5555
    - caller: Ali Karimi
      outcome: handed_off

  a lookup that fails, and then works:
    - caller: I need to cancel KX4821
    - caller: Sara Rahimi
      lookups: {passenger: no answer}
      says: try again
      never_says: cannot find
    - caller: yes please
      lookups: {passenger: {status: accepted, facts: {origin: Tehran, destination: Yazd, leaving: 2027-03-05}}}
      says: Shall I cancel it?
