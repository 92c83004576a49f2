# Model-written sentences for a made-up line: one-way bike rental.
slots:
  start_dock:
    values: [Lakeview, Union Square, Old Town, Riverside, Midtown, College Hill, Market]
    called:
      - [start_dock, start dock, Dock where the bike is taken]
      - [pickup_hub, pickup hub, Where the ride starts]
      - [unlock_at, unlock at, Station to collect the bike]
      - [from_rack, from rack, Rack the rider leaves from]
      - [origin_hub, origin hub, Starting hub for the rental]
  end_dock:
    values: [Lakeview, Union Square, Old Town, Riverside, Midtown, College Hill, Market]
    called:
      - [end_dock, end dock, Dock where the bike is left]
      - [dropoff_hub, dropoff hub, Where the ride ends]
      - [lock_at, lock at, Station to return the bike]
      - [to_rack, to rack, Rack the rider is going to]
      - [destination_hub, destination hub, Final hub for the rental]
  bike_count:
    kind: number
    called:
      - [bike_count, bike count, Number of bikes to reserve]
      - [qty, qty, How many bicycles are needed]
      - [riders, riders, People who need a bike]
      - [units, units, Units to hold at the dock]
      - [num_bikes, num bikes, Bikes on this rental]
  start_time:
    kind: time
    called:
      - [start_time, start time, When the ride begins]
      - [unlock_time, unlock time, Time to unlock the bikes]
      - [hold_for, hold for, Hour the bikes are held for]
      - [time, time, Time of the rental]
      - [ready_at, ready at, When the bikes should be ready]
sentences:
  "":
    - "Hey! I'm over in [Lakeview](start_dock) and I'd love a bike. Is there one nearby?"
    - "We're meeting friends in [Old Town](end_dock) for brunch. Can we get [two](bike_count) cruisers?"
    - "I want to ride to the farmers market, starting at [College Hill](start_dock)."
    - "Hi, I will leave the bicycle in [Midtown](end_dock) and take it in [Riverside](start_dock). Is allowed?"
    - "Such a nice day today! Hook me up with [three](bike_count) around [2 pm](start_time)."
    - "I'm leaving [Union Square](start_dock) at [5:15 pm](start_time), can you hold something?"
    - "Find me one with a basket, please. I'm bound for [Market](end_dock)."
    - "My hotel is the Riverside Grand Suites. Where's the closest dock?"
    - "We're [four](bike_count) casual riders hoping to end up at [Lakeview](end_dock)."
    - "need a bike out of [Midtown](start_dock), only going like 3 miles"
    - "Morning! I'm leaving for [College Hill](end_dock) at [8:40](start_time) and my bus never came."
  start_dock:
    - "I'm standing right at [Old Town](start_dock). I can see the rack."
    - "I have class over at [College Hill](end_dock), so anywhere I can walk to."
    - "[Market](start_dock), I guess. I'd ditch it at [Riverside](end_dock)."
    - "Um, I need to get over to [Midtown](end_dock)."
    - "We could grab them at [Union Square](start_dock), [two](bike_count) of them."
    - "Somewhere with a lakeview restaurant next door would be neat."
  end_dock:
    - "Let's say [Riverside](end_dock). I've heard it's pretty."
    - "Well, I'm setting out at [Lakeview](start_dock), and then I'll just wander."
    - "I'm visiting a friend in [Old Town](end_dock), so there."
    - "My starting spot is [Market](start_dock), sorry, forgot to say."
    - "i return it [Union Square](end_dock) thanks"
  start_dock end_dock:
    - "Okay, so [Midtown](start_dock) and then [Lakeview](end_dock)."
    - "I work in [Union Square](end_dock) and I'm at home in [College Hill](start_dock)."
    - "We'll finish up around [Old Town](end_dock)."
    - "I'd be coming out of [Riverside](start_dock), at about [6 pm](start_time)."
    - "Arriving [Market](end_dock), departing [Midtown](start_dock)."
  bike_count:
    - "Just [one](bike_count) please, with 21 gears if you have it."
    - "Get me [five](bike_count). We already own 2 helmets."
    - "[Three](bike_count) regular adult bicycles, all going toward [Lakeview](end_dock)."
    - "Can a 12 year old ride one?"
    - "we are [2](bike_count), we begin in [Old Town](start_dock)"
  start_time:
    - "Maybe [10:30](start_time)? I still need to shower."
    - "The show's at 7, so [6:15 pm](start_time)."
    - "[Noon](start_time) is good. Make it for [four](bike_count)."
    - "At [3 pm](start_time), and I'll be docking in [Midtown](end_dock)."
    - "I've got nothing going on today, so you pick."
  read_back:
    - "Sweet, thanks. That'll be it for today."
    - "No, I pick up at [College Hill](start_dock)."
    - "Sorry, my final stop is [Riverside](end_dock)."
    - "Can I get an electric one instead?"
    - "Make that [three](bike_count), and at [4:30](start_time)."
    - "You flipped them! I'm at [Market](start_dock), headed over to [Old Town](end_dock)."
    - "Yes. Best price on the market, honestly."
    - "Right, and it's 5 bucks for 30 minutes?"
