# Fares, opening hours and other questions, by themselves and in the middle of a task. Model-written.
started: 2027-03-01T09:00
lookups:
  destination: &fare {status: accepted, facts: {adult_fare: 700000, child_fare: 350000}}
  price: # a side request's lookup goes by its name
    - {when: {origin: Tehran, destination: Shiraz}, <<: *fare}
    - {status: refused, say: I can tell you the fare once I know both cities.}

calls:
  a fare:
    - caller: how much is it to Shiraz?
      task: fares
      ask: [origin]
    - caller: from Tehran
    - caller: "yes"
      result: {origin: Tehran, destination: Shiraz}
      says: "700,000 tomans"

  a fare, and then the ticket:
    - caller: what's a ticket from Tehran to Shiraz cost
    - caller: yeah
      result: {origin: Tehran, destination: Shiraz}
    - caller: ok I'll book one
      task: book
      check: {origin: Tehran, destination: Shiraz}
    - caller: "yes"
      ask: [leaving]

  the price at the read-back:
    - caller: one way from Tehran to Shiraz on Friday for two adults
    - caller: Sara Rahimi
    - caller: yes, how much is that?
      says: ["700,000 tomans", Shall I book it?]

  the price before the route is known:
    - caller: I'd like to book a seat from Tehran
    - caller: how much will it be?
      says: once I know both cities
      ask: [destination, leaving]

  opening hours:
    - caller: what time does your office shut tonight?
      says: 10 at night
      ask: [task]

  luggage, in the middle of a booking:
    - caller: I want to go from Rasht to Tehran
      ask: [leaving]
    - caller: can I take two big bags?
      says: 20 kilograms
      ask: [leaving]
    - caller: great, tomorrow then
      ask: [round_trip]
