# Model-written sentences for a made-up line: a home cleaning agency.
slots:
  kind:
    values: [regular clean, deep clean, end of tenancy, oven clean, carpet clean, windows]
    called:
      - [svc_type, service type, ""]
      - [job, job, What sort of cleaning is wanted]
      - [package, package, ""]
      - [clean_kind, kind of clean, The work to be done]
      - [product, product, ""]
  hours:
    kind: number
    called:
      - [hrs, hours, ""]
      - [visit_length, visit length, "How long each visit lasts, in hours"]
      - [duration, duration, ""]
      - [time_booked, time booked, Hours of work wanted]
      - [shift_len, shift length, ""]
  cleaners:
    kind: number
    called:
      - [cleaners, cleaners, ""]
      - [team_size, team size, How many people to send]
      - [maids, maids, ""]
      - [staff_n, staff, Workers on the job]
      - [operatives, operatives, ""]
  rooms:
    kind: number
    called:
      - [rooms, rooms, ""]
      - [room_count, room count, How many rooms need cleaning]
      - [n_rms, number of rooms, ""]
      - [property_size, property size, Rooms in the home]
      - [spaces, spaces, ""]
  weeks:
    kind: number
    called:
      - [every, every, ""]
      - [interval_weeks, interval, Weeks between one visit and the next]
      - [cycle, cycle, ""]
      - [repeat_wks, repeat every, "How often we come, in weeks"]
      - [cadence, cadence, ""]
  day:
    kind: date
    called:
      - [first_visit, first visit, ""]
      - [dt, date, When the cleaner comes]
      - [start_day, start day, ""]
      - [clean_on, clean on, Day of the job]
      - [sched_date, scheduled date, ""]
  time:
    kind: time
    called:
      - [tm, time, ""]
      - [arrive_at, arrive at, When the cleaner should ring the bell]
      - [start_time, start time, ""]
      - [slot, slot, Time of day for the visit]
      - [call_time, call time, ""]
sentences:
  "":
    - "I'd like a [deep clean](kind) on [Friday](day), [two](cleaners) people for [four](hours) hours"
    - "someone for [3](hours) hours every [2](weeks) weeks"
    - "it's [six](rooms) rooms and it's an [end of tenancy](kind), I give the keys back on the 30th"
    - "I've got 3 cats and the windows don't open, just so you know"
    - "[carpet clean](kind) [4](rooms) rooms [tues](day) [9am](time)"
    - "could a team of [three](cleaners) come at [half past eight](time)"
    - "your leaflet said 15 an hour"
    - "a [regular clean](kind) once in [four](weeks) weeks, beginning [the 7th](day)"
    - "the place has [nine](rooms) rooms so allow [five](hours) hours"
  kind:
    - "just the [windows](kind), there are 14"
    - "I had a deep clean in March so a [regular clean](kind)"
    - "[oven clean](kind), [tomorrow](day) at [2 pm](time)"
  hours:
    - "[two](hours) ought to be enough"
    - "[6](hours), that's with [one](cleaners) person doing it"
    - "the last girl took 5 but I'd pay for [three](hours)"
    - "[4](hours), from [10 am](time)"
  cleaners:
    - "[2](cleaners), so it's done in [3](hours) hours"
    - "only [one](cleaners), the flat's tiny, [three](rooms) rooms"
    - "send [four](cleaners) of your best"
  hours cleaners:
    - "[3](hours) and [2](cleaners)"
    - "[two](cleaners) ladies, [five](hours) hours"
  rooms:
    - "[seven](rooms), over 3 floors"
    - "[5](rooms), and come every [three](weeks) weeks"
    - "let me count, one second"
  weeks:
    - "every [two](weeks)"
    - "[6](weeks), for [4](hours) hours a time"
    - "leave [three](weeks) between visits"
  rooms weeks:
    - "[8](rooms), [2](weeks)"
  day:
    - "[Monday](day) at [eleven](time)"
    - "the in-laws come Saturday so [Thursday](day)"
    - "[the 12th](day), with [3](cleaners) cleaners"
  time:
    - "[1:30](time), it's number 9"
    - "I leave at 9 am so [8:30](time), for [two](hours) hours"
  read_back:
    - "no, for [three](hours) hours"
    - "I asked for [two](cleaners) of them to come"
    - "not that often, every [four](weeks) weeks"
    - "there's [ten](rooms) rooms with the attic"
    - "yes, the key safe is 2580"
