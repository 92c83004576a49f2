# Model-written sentences for a made-up line: a cruise line.
slots:
  embark_port:
    values: [Miami, Galveston, Tampa, San Juan, Nassau, Cozumel, Mobile, Key West]
    called:
      - [embark_port, embark port, Port where guests board the ship]
      - [sail_from, sail from, Harbor the voyage starts in]
      - [home_port, home port, Where the ship departs]
      - [origin, origin, Port of departure for the sailing]
      - [first_port, first port, Starting port of the itinerary]
  debark_port:
    values: [Miami, Galveston, Tampa, San Juan, Nassau, Cozumel, Mobile, Key West]
    called:
      - [debark_port, debark port, Port where guests leave the ship]
      - [sail_to, sail to, Harbor the voyage ends in]
      - [final_port, final port, Where the ship is headed]
      - [destination, destination, Port of arrival for the sailing]
      - [last_port, last port, Ending port of the itinerary]
  sail_date:
    kind: date
    called:
      - [sail_date, sail date, Day the ship sets sail]
      - [embark_on, embark on, Date guests come aboard]
      - [voyage_start, voyage start, First day of the cruise]
      - [departure_day, departure day, When the sailing leaves]
      - [date, date, Date of the sailing]
  guest_count:
    kind: number
    called:
      - [guest_count, guest count, Number of guests sailing]
      - [berths, berths, How many berths to reserve]
      - [num_cruisers, num cruisers, People on the reservation]
      - [party, party, Size of the traveling party]
      - [headcount, headcount, Total travelers in the group]
sentences:
  "":
    - "Hi! It's our anniversary and we've always dreamed of seeing [Nassau](debark_port). What have you got?"
    - "We'd like to sail out of [Galveston](embark_port) around [May 3rd](sail_date). There would be [four](guest_count) of us."
    - "Hello dear, I search a ship which is leaving [Tampa](embark_port). Thank you."
    - "I'm on my mobile so excuse the typos. Anything bound for [Cozumel](debark_port)?"
    - "Can you find me one that has a water slide? We're based in [Miami](embark_port)."
    - "My folks retired to [San Juan](debark_port) and I figured I'd visit by boat, boarding in [Mobile](embark_port)."
    - "It's freezing here today and I need some sun. Get me to [Key West](debark_port)!"
    - "Good evening. I need space for [six](guest_count) grown adults, 3 cabins, on [the 12th](sail_date)."
    - "We want a 7 night trip that winds up in [Miami](debark_port). Is that doable?"
    - "hey so were leaving for [Nassau](debark_port) [next Saturday](sail_date) hopefully, [2](guest_count) people"
    - "I'd like to begin in [San Juan](embark_port) and finish in [Tampa](debark_port), if it's not any trouble."
  embark_port:
    - "[Galveston](embark_port) is closest to us. We can just drive down."
    - "I don't really mind, so long as we get to [Cozumel](debark_port)."
    - "We'll be staying in [Tampa](embark_port) the night before, so there."
    - "I want to visit [Key West](debark_port). Which ports can do it?"
    - "Let's go with [Mobile](embark_port). Book it for [two](guest_count)."
    - "Umm, could you text the choices to my mobile?"
  debark_port:
    - "Oh, I've heard that [Nassau](debark_port) is really lovely."
    - "We come aboard in [Miami](embark_port), that's all I've figured out so far."
    - "maybe somewhere like [San Juan](debark_port)? on [the 20th](sail_date)"
    - "I wouldn't mind [Cozumel](debark_port). We're shipping out of [Galveston](embark_port)."
    - "Our departure city would be [Tampa](embark_port). What are my options?"
  embark_port debark_port:
    - "We'd dock in [Key West](debark_port) at the end, and we'd kick things off in [Mobile](embark_port)."
    - "Sure! [Miami](embark_port) and [Nassau](debark_port), in that order."
    - "The place we wanna see is [San Juan](debark_port)."
    - "I am living in [Tampa](embark_port) and my wish is arriving [Cozumel](debark_port)."
  sail_date:
    - "We were thinking [June 11](sail_date). School's out by then."
    - "Well not today, obviously! How about [the 25th](sail_date)?"
    - "[next friday](sail_date) plz, leaving [Miami](embark_port)"
    - "Let me ask my husband, he's at work today."
    - "Any chance of [the 2nd](sail_date)? I'd want [three](guest_count) spots."
  guest_count:
    - "It'll be [eight](guest_count) lucky ladies. It's a bachelorette!"
    - "Make it for [three](guest_count). We'd want 2 rooms though."
    - "Only [one](guest_count), I'm treating myself."
    - "We are [5](guest_count), and the youngest is 9 years old."
    - "I'm not sure yet. Is deck 11 a quiet one?"
  read_back:
    - "Wonderful, you've made my day today. Go ahead."
    - "Oh wait, that's backwards. We board at [Tampa](embark_port) and get off at [Nassau](debark_port)."
    - "Could you bump that up to [five](guest_count) travelers? My brother wants in."
    - "No, sorry, we're sailing for [Key West](debark_port)."
    - "Is that the one with 4 pools? If so, yes."
    - "Everything's right but the date. It should be [the 17th](sail_date)."
    - "actualy we will be leaving [San Juan](embark_port)"
    - "I'd rather have a shorter one, like 4 nights."
