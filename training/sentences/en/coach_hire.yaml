# Model-written sentences for a made-up line: hiring a coach with a driver.
slots:
  from:
    values: [Exeter, Taunton, Oxford, Cardiff, Swindon, Windsor, Wells, Street, Gloucester]
    called:
      - [start_pt, start point, ""]
      - [boarding_town, boarding town, Where the group gets on]
      - [o, origin, ""]
      - [home_base, home base, The town the party sets out from]
      - [pickup_town, pickup town, ""]
  to:
    values: [Exeter, Taunton, Oxford, Cardiff, Swindon, Windsor, Wells, Street, Gloucester]
    called:
      - [end_pt, end point, ""]
      - [outing_to, outing to, Where the group is going]
      - [d, destination, ""]
      - [venue_town, venue town, The place being visited]
      - [final_stop, final stop, ""]
  via:
    values: [Exeter, Taunton, Oxford, Cardiff, Swindon, Windsor, Wells, Street, Gloucester]
    called:
      - [via, via, ""]
      - [stopover, stopover, A town to call at on the way]
      - [waypoint, waypoint, ""]
      - [break_at, break at, Where the coach pauses en route]
      - [intermediate_stop, intermediate stop, ""]
  go:
    kind: time
    called:
      - [dep_tm, departure time, ""]
      - [set_off, set off, When the coach starts the outward journey]
      - [out_time, outward time, ""]
      - [wheels_roll, leave at, Time the trip begins]
      - [t_out, time out, ""]
  return:
    kind: time
    called:
      - [ret_tm, return time, ""]
      - [head_back, head back, When the coach starts the journey home]
      - [homeward_time, homeward time, ""]
      - [collect_at, collect again at, Time the group is fetched after the visit]
      - [t_back, time back, ""]
  seats:
    kind: number
    called:
      - [seats, seats, ""]
      - [group_size, group size, How many are travelling]
      - [pax, passengers, ""]
      - [capacity, capacity, Places needed on the coach]
      - [bodies, numbers, ""]
  chairs:
    kind: number
    called:
      - [wc, wheelchairs, ""]
      - [accessible_spaces, accessible spaces, Passengers who stay in a wheelchair]
      - [wheelchair_users, wheelchair users, ""]
      - [prm, reduced mobility, How many need the ramp]
      - [ramp_pax, ramp passengers, ""]
sentences:
  "":
    - "[forty](seats) of us from [Taunton](from) to [Windsor](to), stopping at [Swindon](via)"
    - "we're a choir based in [Wells](from) and we're singing in [Cardiff](to)"
    - "leave at [8 am](go) and start for home at [5 pm](return)"
    - "we're the club just down the street, we used you 3 times last year"
    - "[exeter](from) [oxford](to) via [gloucester](via) [53](seats) seats"
    - "a day out in [Oxford](to) for [thirty](seats) pensioners, [two](chairs) in wheelchairs"
    - "go through [Street](via) on the way to [Exeter](to), we all live in [Swindon](from)"
    - "the match finishes at 4:45 so bring us back at [5:30](return), going at [noon](go)"
  from:
    - "everyone's meeting in [Gloucester](from)"
    - "[Cardiff](from), outside number 2 platform"
    - "the trip's to [Wells](to) but we start in [Taunton](from), at [7:45](go)"
  to:
    - "we're visiting [Windsor](to), with lunch in [Oxford](via) en route"
    - "[Exeter](to), it's about 90 miles"
    - "we did Cardiff in June so [Gloucester](to)"
  via:
    - "break the journey at [Taunton](via)"
    - "[Swindon](via), for 30 minutes"
    - "call in at [Wells](via) and then on to [Cardiff](to)"
  from to:
    - "[Street](from) and [Windsor](to)"
    - "[Oxford](to) is where we're going, [Exeter](from) is where we are"
    - "[Swindon](from) to [Cardiff](to) by way of [Gloucester](via)"
  go:
    - "on the road by [6:30 am](go)"
    - "[nine](go), and home again leaving at [four](return)"
    - "doors open at 11 am so [8:45](go)"
  return:
    - "round us up at [10:30 pm](return)"
    - "[6 pm](return), and in the morning make it [7:15](go)"
    - "the driver can only do 9 hours, can't he"
  go return:
    - "[8:30](go), [4:30](return)"
    - "back at [7 pm](return), out at [10 am](go)"
  seats:
    - "[49](seats), of whom [3](chairs) need the ramp"
    - "we've 60 members but [thirty five](seats) are going"
  chairs:
    - "[one](chairs), and 4 walking frames"
    - "[2](chairs), out of [28](seats) altogether"
  seats chairs:
    - "[45](seats) and [1](chairs)"
  read_back:
    - "no, [Taunton](via) is only a comfort stop"
    - "we finish up in [Oxford](to)"
    - "we'd leave there to come home at [6:15](return)"
    - "we board in [Wells](from)"
    - "yes, and is it still 650 for the day"
