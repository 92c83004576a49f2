# Model-written sentences for a made-up line: meeting rooms in a serviced office.
slots:
  room:
    values: [Oak, Boardroom, Atrium, Library, Studio, Loft, Summit]
    called:
      - [room, room, ""]
      - [space, space, Which meeting room to reserve]
      - [resource_id, resource, ""]
      - [venue, venue, Name of the room]
      - [suite, suite, ""]
  day:
    kind: date
    called:
      - [dt, date, ""]
      - [meeting_day, meeting day, When the meeting is held]
      - ["on", day, ""]
      - [booking_date, booking date, Day for which the room is reserved]
      - [event_date, event date, ""]
  start:
    kind: time
    called:
      - [t_from, from, ""]
      - [start_time, start time, When the meeting begins]
      - [begins, begins, ""]
      - [doors_open, access from, Time from which the room is needed]
      - [kickoff, kick-off, ""]
      - [st, start, ""]
  end:
    kind: time
    called:
      - [t_to, to, ""]
      - [end_time, end time, When the meeting is over]
      - [finishes, finishes, ""]
      - [release_at, release at, Time at which the room is free again]
      - [wrap_up, wrap-up, ""]
      - [et, end, ""]
  coffee:
    kind: time
    called:
      - [tea_time, refreshments time, ""]
      - [catering_at, catering at, When drinks and snacks are brought in]
      - [break, coffee break, ""]
      - [trolley, trolley time, Time to serve tea and coffee]
      - [serve_tm, service time, ""]
  people:
    kind: number
    called:
      - [attendees, attendees, ""]
      - [headcount, headcount, People present in the room]
      - [seats, seats, ""]
      - [delegates, delegates, How many chairs are needed]
      - [cap, capacity, ""]
sentences:
  "":
    - "is the [Boardroom](room) free [tomorrow](day) from [2](start) to [4 pm](end)"
    - "I need a room for [twelve](people) on [Thursday](day), kicking off at [9:30](start)"
    - "we'd be out by [noon](end) if we can get in at [ten](start)"
    - "[loft](room) [friday](day) [1pm](start) till [3pm](end) [6](people) ppl coffee at [2pm](coffee)"
    - "We're hosting a sales summit and there'll be [thirty](people) attending"
    - "this is Dana from floor 5"
    - "book the [Atrium](room) between [11 am](start) and [1 pm](end) and bring tea in at [11:45](coffee)"
    - "I've a call at 9 am so I'd want the [Studio](room) at [10:15](start)"
    - "someone left 2 laptops in the Library on Monday"
    - "it'll run until [half past five](end), on [the 16th](day)"
  room:
    - "[Oak](room), it seats [eight](people) and that's what we are"
    - "the one next to room 12"
    - "the Loft's too hot, give us the [Library](room)"
    - "[Summit](room), until [6 pm](end)"
  day:
    - "[Wednesday](day), [8:30](start) through [12:30](end)"
    - "it was going to be Monday but it's now [Tuesday](day)"
    - "[the 3rd](day) for [15](people)"
  start:
    - "[nine](start), for 2 hours"
    - "people arrive at [quarter past ten](start) and leave at [one](end)"
    - "we have to finish at [4 pm](end) so let's say [2:30](start)"
    - "[3 pm](start) with biscuits at [4 pm](coffee)"
    - "their train's due at 8:40, let me think"
  end:
    - "we should be done by [five](end)"
    - "[11:30](end), and can we go in earlier, at [9](start)"
    - "you can have it back at [3:45](end)"
    - "[6 pm](end), the building locks at 7 pm doesn't it"
  start end:
    - "[10](start) and [12](end)"
    - "ending at [4:30](end), beginning at [1:30](start)"
    - "[two o'clock](start) until [half past three](end)"
  coffee:
    - "wheel it in at [10:45](coffee)"
    - "[3 pm](coffee), we don't break up till [5 pm](end)"
    - "we start at [9 am](start) so drinks at [10:30](coffee)"
    - "just leave 2 flasks on the side"
  people:
    - "[nine](people), with 3 more dialling in"
    - "set it out for [twenty](people)"
    - "[4](people) and we need 2 screens"
  day start:
    - "[8 am](start) on [Monday](day)"
    - "[June 11th](day), [noon](start), wrapping up at [2 pm](end)"
  read_back:
    - "no we go on until [5:30](end)"
    - "we'll get going at [9:45](start) instead"
    - "the sandwiches should come at [12:15](coffee)"
    - "we're [fourteen](people) now, 2 dropped out"
    - "yes, charge it to cost centre 310"
    - "not Tuesday, [Thursday](day)"
