# Model-written sentences for a made-up line: airport parking.
slots:
  in_day:
    kind: date
    called:
      - [entry_dt, entry date, ""]
      - [drop_off_date, drop-off date, Day the car is left with us]
      - [park_from, park from, ""]
      - [arrival_day, arrival day, When the customer drives in]
      - [start_date, start date, ""]
  out_day:
    kind: date
    called:
      - [exit_dt, exit date, ""]
      - [retrieval_date, retrieval date, Day the car is taken away]
      - [park_until, park until, ""]
      - [return_day, return day, When the customer comes back for the vehicle]
      - [end_date, end date, ""]
  in_time:
    kind: time
    called:
      - [entry_tm, entry time, ""]
      - [drop_off_time, drop-off time, Time the car is left with us]
      - [time_in, time in, ""]
      - [arrival_time, arrival time, When the customer reaches the barrier]
      - [start_time, start time, ""]
  out_time:
    kind: time
    called:
      - [exit_tm, exit time, ""]
      - [retrieval_time, retrieval time, Time the car is taken away]
      - [time_out, time out, ""]
      - [return_time, return time, When the customer wants the vehicle back]
      - [end_time, end time, ""]
  terminal:
    kind: number
    called:
      - [term, terminal, ""]
      - [terminal_no, terminal number, Which terminal the flight goes from]
      - [departure_building, departure building, ""]
      - [t, terminal, Where the shuttle takes the customer]
      - [airport_terminal, airport terminal, ""]
  riders:
    kind: number
    called:
      - [shuttle_pax, shuttle passengers, ""]
      - [riders, riders, People who need the bus to the airport]
      - [transfer_seats, transfer seats, ""]
      - [occupants, occupants, How many are in the car]
      - [n_people, people, ""]
sentences:
  "":
    - "I want to leave the car with you on [Monday](in_day) at [6 am](in_time) and get it back [Friday](out_day) at [9 pm](out_time)"
    - "parking from [the 10th](in_day) to [the 17th](out_day), terminal [2](terminal)"
    - "we fly home on [Sunday](out_day), we go [Wednesday](in_day)"
    - "in at [5:30 am](in_time) out at [11 pm](out_time) both [tomorrow](in_day)"
    - "It's a 7 seater, does that cost more"
    - "[four](riders) of us flying from terminal [five](terminal) on [March 8th](in_day)"
    - "my flight's at 10 am so I'll pull in around [7:30](in_time)"
    - "I parked in row 14 last April and got a scratch"
    - "I'd be picking it up [the 22nd](out_day) around [noon](out_time), having left it on [the 15th](in_day)"
  in_day:
    - "[Thursday](in_day), about [4 am](in_time) I'm afraid"
    - "we'll drive down on [the 2nd](in_day) and we're away till [the 9th](out_day)"
    - "I'm back on [Tuesday](out_day), let me work out when I go"
    - "[june 5](in_day) for 8 days"
  out_day:
    - "we touch down on [the 26th](out_day)"
    - "[Saturday](out_day), I'd be at the car by [3 pm](out_time)"
    - "we take off from there Monday but it's overnight so [Tuesday](out_day)"
    - "one minute, it's in my email"
  in_day out_day:
    - "[May 1st](in_day), [May 12th](out_day)"
    - "back [Friday](out_day), going [Monday](in_day)"
  in_time:
    - "[quarter to six](in_time)"
    - "I'll hand over the keys at [8 am](in_time) and want them again at [7 pm](out_time)"
    - "check in closes at 9:20 so [8:15](in_time)"
    - "[2 pm](in_time), with [three](riders) for the bus"
  out_time:
    - "say [10:30 pm](out_time) by the time we've got our bags"
    - "the plane's in at 4 pm, have it ready for [5 pm](out_time)"
    - "[midday](out_time) on [the 19th](out_day)"
    - "it's flight 482, can you look it up"
  in_time out_time:
    - "[7 am](in_time) and [6 pm](out_time)"
    - "driving off at [8 pm](out_time), driving in at [9 am](in_time)"
  in_day in_time:
    - "[Sunday](in_day) [6:15 am](in_time)"
    - "[1 pm](in_time) on [the 4th](in_day), then collecting [the 11th](out_day) at [2 pm](out_time)"
  terminal:
    - "[3](terminal), and there's [five](riders) of us"
    - "I think it's [one](terminal), gate 22"
  riders:
    - "[two](riders), with 4 suitcases"
    - "[6](riders) going to terminal [4](terminal)"
  read_back:
    - "no I'm collecting it at [7:45 pm](out_time)"
    - "we get to you at [5 am](in_time), not 5 pm"
    - "it needs to stay there until [the 18th](out_day)"
    - "I'm bringing it in on [Tuesday](in_day)"
    - "yes, is the bus every 15 minutes"
