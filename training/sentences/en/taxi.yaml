# Model-written sentences for a made-up line: a taxi firm.
slots:
  pickup:
    values: [the airport, Central Station, Mill Lane, the hospital, Market Square, Queens Hotel, the university, Park Road, the stadium]
    called:
      - [pu, pickup, ""]
      - [pickup_point, pickup point, Where the driver collects the customer]
      - [start_loc, start location, ""]
      - [collect_from, collect from, The place at which the passenger will be waiting]
      - [where_from, where from, Address at which the ride begins]
      - [current_location, current location, Where the rider is now]
  drop:
    values: [the airport, Central Station, Mill Lane, the hospital, Market Square, Queens Hotel, the university, Park Road, the stadium]
    called:
      - [do_loc, drop off, ""]
      - [destination, destination, Where the driver takes the customer]
      - [end_loc, end location, ""]
      - [going_to, going to, The place the passenger wants to reach]
      - [where_to, where to, Address at which the ride ends]
      - [set_down, set down point, ""]
  time:
    kind: time
    called:
      - [pu_time, pickup time, ""]
      - [when, when, Time at which the cab should come]
      - [collection_time, collection time, When the driver is to be at the door]
      - [t_start, leave at, ""]
      - [booked_for, booked for, The time the ride starts]
  by:
    kind: time
    called:
      - [arrive_by, arrive by, ""]
      - [deadline, deadline, Latest time the customer can reach the destination]
      - [eta, arrival time, When the ride has to be over]
      - [t_end, be there by, ""]
      - [must_arrive, needed there at, Time the passenger is due at the other end]
  riders:
    kind: number
    called:
      - [pax, passengers, ""]
      - [riders, riders, People in the cab]
      - [seats, seats, How many seats the car must have free]
      - [group, group size, ""]
      - [heads, head count, Number of people to be carried]
  bags:
    kind: number
    called:
      - [bags, bags, ""]
      - [luggage, luggage, Number of suitcases for the boot]
      - [n_cases, cases, ""]
      - [pieces, pieces of baggage, How many large items go in the trunk]
      - [lug_qty, luggage count, ""]
sentences:
  "":
    - "can I get a cab from [Mill Lane](pickup) to [the airport](drop) at [5:30 am](time)"
    - "I'm stood outside [Queens Hotel](pickup) and I need to get to [Central Station](drop)"
    - "I have to be at [the hospital](drop) by [ten past nine](by)"
    - "could somebody fetch [three](riders) of us from [the stadium](pickup) at [10 pm](time)"
    - "[the university](drop) please im at [park road](pickup)"
    - "We've got [four](bags) suitcases and there's [two](riders) of us, going to [the airport](drop)"
    - "driver 27 was lovely last time, is he on"
    - "send a car round at [quarter to eight](time), it has to get me there for [half past eight](by)"
    - "run me up to [Market Square](drop) would you"
    - "my train gets into [Central Station](pickup) and I'll want collecting at [6 pm](time)"
  pickup:
    - "[the airport](pickup), the doors near gate 4"
    - "I'll be waiting at [Market Square](pickup) with [2](bags) big bags"
    - "I'm going to [the stadium](drop), you can grab me at [Mill Lane](pickup)"
    - "I work at the hospital but I'm not there now, hang on"
    - "[park road](pickup) number 16"
  drop:
    - "[Central Station](drop), and I can't be later than [7:15](by)"
    - "drop us at [Queens Hotel](drop)"
    - "[the airport](drop) terminal 2"
    - "home to [Park Road](drop), and have him come for [eleven](time)"
  pickup drop:
    - "[Mill Lane](pickup), [the hospital](drop)"
    - "take me to [the university](drop), I'm at [Central Station](pickup) right now"
    - "from [the stadium](pickup) back to [Queens Hotel](drop)"
  time:
    - "[6:45](time), my flight's at 10 am"
    - "I need to arrive by [noon](by) so say [11:15](time)"
    - "whenever, as long as I'm there for [3 pm](by)"
    - "about [half past four](time) for [five](riders) people"
    - "give me two seconds"
  by:
    - "[9 am](by) at the very latest"
    - "[two thirty](by), so pick me up at [two](time)"
    - "the show starts at 8 pm so get us there by [7:30 pm](by)"
  riders:
    - "there'll be [four](riders) of us and [three](bags) cases"
    - "[six](riders), we had 2 cars last time"
    - "only [1](riders)"
  bags:
    - "[two](bags), one's quite heavy"
    - "[3](bags) and actually we're [5](riders) now"
  riders bags:
    - "[two](riders) and [four](bags)"
    - "[five](bags) holdalls between [three](riders) of us"
  read_back:
    - "no he should come at [7:20](time)"
    - "no I'm AT [the hospital](pickup), I'm not going there"
    - "it's [three](bags) bags not two"
    - "I said I have to get there by [6 pm](by)"
    - "yes, tell him to ring bell 3"
    - "sorry, we're headed for [Market Square](drop) instead"
