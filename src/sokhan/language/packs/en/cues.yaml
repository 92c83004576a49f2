# The words that tell which slot a bare date or number is for, by what the slot is about, and the sides of a
# yes_no slot. The fields are explained in docs/adding-a-language.md.

topics:
  - kind: yes_no
    names: [return, is return]
    words: &round_trip [round trip, roundtrip, return trip, return ticket, return journey, two way]
    "yes": &both_ways [return, a return, round trip, a round trip, return trip, a return trip, return ticket, a return ticket,
      return tickets, returns, return journey, two way, both ways, there and back, and back again]
    "no": &one_way [one way, oneway, one way trip, one way ticket, a one way, single, singles, single ticket, a single ticket,
      single trip, single journey, not coming back, not returning, won't be coming back, won't be returning, no return]
  - kind: yes_no
    words: [one way, oneway]
    "yes": *one_way
    "no": *both_ways
  - kind: date
    names: [out, outward, outbound, going, start, from, date, day, travel]
    words: [leave, leaving, depart, departing, departure, travel, travelling, traveling, outward, outbound]
    called: [date, day, travel date, departure date, leaving date, outward date]
    before: [out, outward, outbound, leave, leaving, depart, departing, departure, go, going, there, set off]
    after: [for the outward, on the way there, on the way out]
  - kind: date
    follows: true
    names: [back, end, until, to, inbound]
    words: [return, returning, come back, coming back, inbound]
    called: [return date, return day, date of return]
    before: [back, return, returning, inbound, home, until, till, go back, going back]
    after: [for the return, on the way back, for the way back, for coming back]
  - kind: date
    words: [check in, checkin, checking in, arrive, arriving, arrival, pick up, pickup]
    before: [check in, checking in, arrive, arriving, arrival, pick up, picking up, pick it up, starting]
  - kind: date
    follows: true
    words: [check out, checkout, checking out, drop off, dropoff]
    before: [check out, checking out, leave, leaving, departing, drop off, dropping off, drop it off, back, until, till,
      drop, return, returning, through, thru, up to]
  - kind: date
    needs_year: true
    names: [dob]
    words: [born, birth, birthday, birthdate]
    called: [date of birth, birth date, birthday]
    before: [born, birth, birthday, dob]
  - kind: number
    names: [people, persons, guests, seats, tickets, passengers, travellers, travelers, diners, covers, party, adults]
    words: [party size, group size, many people, many guests, many seats, many tickets, many passengers, many adults, many of you]
    before: [table for, table of, party of, party for, group of, booking of, reservation of, total of, seating for, room for]
    leads: [for, for just, for only, for about, for around, we are, we're, there are, there will be, we will be, we'll be, all, seat,
      guests is, size is]
    after: [seats, seat, tickets, ticket, places, individuals, heads, guys, folks, members, diners, top, in total, total, altogether,
      in our group, in our party, in my party, in the party, are coming, will come, will be coming, is coming]

# After these, "the 3rd" is a date although none was asked for.
day_leads: ["on", for, from, to, until, till, about, make it, make that, back, returning, leaving]

# Between two dates, these make them the ends of a stay.
range_joints: [to, until, till, through, thru, up to]
