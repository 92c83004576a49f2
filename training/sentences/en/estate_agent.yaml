# Model-written sentences for a made-up line: an estate agent's list of buyers.
slots:
  want:
    values: [Didsbury, Chorlton, Hale, Marple, Prestwich, Urmston, Cheadle]
    called:
      - [search_area, search area, ""]
      - [looking_in, looking in, Where the buyer wants to live]
      - [target_location, target location, ""]
      - [desired_nbhd, desired neighbourhood, District in which to find a home]
      - [pref_area, preferred area, ""]
  now:
    values: [Didsbury, Chorlton, Hale, Marple, Prestwich, Urmston, Cheadle]
    called:
      - [current_area, current area, ""]
      - [selling_in, selling in, Where the buyer lives at present]
      - [home_location, home location, ""]
      - [existing_property, existing property, District of the home that they own now]
      - [lives_in, lives in, ""]
  low:
    kind: number
    called:
      - [price_min, min price, ""]
      - [floor_price, lowest price, Bottom of the price range]
      - [from_gbp, price from, ""]
      - [lower_bound, lower bound, Cheapest property worth showing]
      - [lo, minimum, ""]
  high:
    kind: number
    called:
      - [price_max, max price, ""]
      - [ceiling, highest price, Top of the price range]
      - [to_gbp, price to, ""]
      - [budget, budget, The most that the buyer can spend]
      - [hi, maximum, ""]
  beds:
    kind: number
    called:
      - [beds, beds, ""]
      - [bedrooms, bedrooms, How many bedrooms are needed]
      - [bdrm, bedroom count, ""]
      - [size, size, Number of rooms to sleep in]
      - [n_bedrooms, number of bedrooms, ""]
  parking:
    kind: number
    called:
      - [pkg, parking, ""]
      - [parking_spaces, parking spaces, How many cars must fit off the street]
      - [garage_spots, garage spots, ""]
      - [driveway, driveway capacity, Vehicles that need a place]
      - [car_spaces, car spaces, ""]
sentences:
  "":
    - "we're after a [three](beds) bed in [Chorlton](want) between [300000](low) and [400000](high)"
    - "I'm selling up in [Urmston](now) and want to be in [Hale](want)"
    - "nothing over [250,000](high), and room on the drive for [two](parking) cars"
    - "I rang about number 18, the one with the red door"
    - "[4](beds) beds [marple](want) [350000](low) to [500000](high)"
    - "We'd love [Didsbury](want), we've been stuck in [Cheadle](now) for 9 years"
    - "don't bother with anything under [200000](low)"
    - "we viewed 6 on Saturday and hated them all"
    - "the bank will go to [320000](high) and we need [2](beds) bedrooms"
  want:
    - "[Prestwich](want), near my mum"
    - "we're in [Marple](now) now but the schools are better in [Cheadle](want)"
    - "I work in Hale so somewhere like [Urmston](want)"
    - "[Chorlton](want), up to [450000](high)"
  now:
    - "we've a flat in [Didsbury](now)"
    - "[Hale](now), it's on the market at 600000"
    - "[Cheadle](now), hoping to get to [Marple](want)"
  want now:
    - "[Hale](want), and we're in [Prestwich](now)"
    - "out of [Chorlton](now) and into [Didsbury](want)"
  low:
    - "start at [180000](low)"
    - "[275000](low), going up to [325000](high)"
    - "no bottom really, but cap it at [290000](high)"
  high:
    - "[four hundred thousand](high) and not a penny more"
    - "we've a 50000 deposit so [300000](high)"
    - "[550000](high), and at least [400000](low)"
    - "I'll have to ask the broker on Monday"
  low high:
    - "[220000](low) and [260000](high)"
    - "at most [380000](high), at least [310000](low)"
  beds:
    - "[five](beds), we've got 4 children"
    - "[two](beds), plus [one](parking) space for the car"
    - "[3](beds), and 2 bathrooms would be nice"
  parking:
    - "[2](parking), one's a van"
    - "we run [three](parking) cars"
    - "just [1](parking), but we need [4](beds) bedrooms now I think of it"
  beds parking:
    - "[three](beds) and [two](parking)"
    - "[one](parking) garage [four](beds) bedrooms"
  read_back:
    - "no, [Urmston](now) is what we're leaving"
    - "we could push to [420000](high)"
    - "you can go as low as [150000](low)"
    - "it's [Marple](want) we want to buy in"
    - "yes, ring me after 6 pm"
