# Model-written sentences for a made-up line: a marina that rents out boats.
slots:
  launch_time:
    kind: time
    called:
      - [launch_time, launch time, Time the boat goes out]
      - [start_at, start at, When the rental begins]
      - [time_out, time out, Hour of leaving the dock]
      - [from_time, from time, Start of the time on the water]
      - [begin_time, begin time, When the customer takes the boat]
  dock_time:
    kind: time
    called:
      - [dock_time, dock time, Time the boat comes back]
      - [end_at, end at, When the rental ends]
      - [time_back, time back, Hour of returning to the dock]
      - [until_time, until time, End of the time on the water]
      - [finish_time, finish time, When the customer returns the boat]
  outing_date:
    kind: date
    called:
      - [outing_date, outing date, Day of the boat outing]
      - [date, date, Date of the rental]
      - [lake_day, lake day, Which day the boat is wanted]
      - [booking_day, booking day, Day to reserve the boat]
      - [use_on, use on, When the boat will be used]
  people_aboard:
    kind: number
    called:
      - [people_aboard, people aboard, How many people will be aboard]
      - [capacity, capacity, Persons the boat must carry]
      - [group_size, group size, Size of the boating group]
      - [num_passengers, num passengers, Passengers going on the water]
      - [occupants, occupants, Count of people on board]
sentences:
  "":
    - "Howdy! We'd like to take a pontoon out [Saturday](outing_date) from [10 am](launch_time) till [3 pm](dock_time)."
    - "Gorgeous weather today, huh? I'm thinking about a boat for [next Sunday](outing_date)."
    - "Do you have one that has a grill? It's for [nine](people_aboard) hungry folks."
    - "We have to be back on land by [5 pm](dock_time). Other than that we're flexible."
    - "Hello sir, I like to have boat at [11 am](launch_time), we are [4](people_aboard) friends."
    - "Could we shove off around [9:30](launch_time)? We'll have 2 coolers and a dog."
    - "I'd like to keep it until [7:30 pm](dock_time). We want to catch the sunset."
    - "Hi! Anything open [later today](outing_date)? I could do [2 pm](launch_time) to [6 pm](dock_time)."
    - "I'd return it at [4 pm](dock_time), and I'd want it at [noon](launch_time). That's on [the 4th](outing_date)."
    - "My dad turns 70 and we want to take him fishing. Room for [six](people_aboard)?"
    - "Looking for a 24 foot boat, a newer one ideally, on [July 8](outing_date)."
  launch_time:
    - "Let's say [8 am](launch_time). The fish bite early."
    - "We need to be done by [1 pm](dock_time), so whatever fits."
    - "Oh, [ten thirty](launch_time) or so, and back in at [2:30](dock_time)."
    - "Church lets out at 11, so [noon](launch_time)."
    - "[1 pm](launch_time) [tomorrow](outing_date) if its ok"
  dock_time:
    - "I think [6 pm](dock_time) should do it. Thanks for asking."
    - "We're heading out at [9 am](launch_time). How late do you stay open?"
    - "Probably [four](dock_time). The kids get cranky."
    - "We will bring back at [7 in the evening](dock_time), all [five](people_aboard) of us."
    - "Hmm, how long does it take to go 12 miles?"
  launch_time dock_time:
    - "Between [11 am](launch_time) and [4 pm](dock_time) would be awesome."
    - "Let's go with [10 am](launch_time)."
    - "Tied up again by [3:30 pm](dock_time), out on the water by [9 am](launch_time)."
    - "We'd like it through [5:30 pm](dock_time), please."
    - "ok [1 pm](launch_time)-[5 pm](dock_time)"
  outing_date:
    - "[The 15th](outing_date), assuming it doesn't rain."
    - "Today's no good, I'm working. [Friday](outing_date)?"
    - "[Today](outing_date) would be great, starting at [3 pm](launch_time)."
    - "I was eyeing [August 2nd](outing_date), wrapping up at [6 pm](dock_time)."
    - "it is [this sunday](outing_date), for [seven](people_aboard)"
  people_aboard:
    - "We've got [eight](people_aboard) big guys, so a sturdy one please."
    - "Just [two](people_aboard). It's a date, wish me luck."
    - "I count [ten](people_aboard) heads, and we'd want 3 tubes."
    - "Put down [five](people_aboard). We'll show up at [9:45](launch_time)."
    - "Depends. Does the small one have 2 motors?"
  read_back:
    - "Perfect, that's all I needed today."
    - "Can we push the return to [7 pm](dock_time)?"
    - "No, we'd like to get going at [8:30 am](launch_time)."
    - "It's actually [eleven](people_aboard) passengers now. Word got around."
    - "Hmm, 300 dollars is steep. Got a cheaper one?"
    - "Nope, wrong day. I meant [the 22nd](outing_date)."
    - "Please change, ending [2 pm](dock_time) and beginning [10 am](launch_time)."
    - "Yes ma'am. We'll bring 4 life jackets of our own."
