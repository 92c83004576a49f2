# Model-written sentences for a made-up line: a holiday cottage agency.
slots:
  area:
    values: [Cornwall, Devon, Norfolk, Skye, Cumbria, Dorset, Pembrokeshire, Kent]
    called:
      - [region, region, ""]
      - [where, where, Part of the country to stay in]
      - [county, county, ""]
      - [holiday_area, holiday area, Location of the property]
      - [dest, destination, ""]
  sleeps:
    kind: number
    called:
      - [sleeps, sleeps, ""]
      - [occupancy, occupancy, How many people the cottage must hold]
      - [guests, guests, ""]
      - [cap, capacity, Size of the party]
      - [pax, pax, ""]
      - [party, party, Everyone who is staying]
  bedrooms:
    kind: number
    called:
      - [bedrooms, bedrooms, ""]
      - [br, beds, Number of bedrooms]
      - [min_bedrooms, minimum bedrooms, ""]
      - [sleeping_rooms, sleeping rooms, How many separate rooms to sleep in]
      - [n_bed, bed count, ""]
  bathrooms:
    kind: number
    called:
      - [bathrooms, bathrooms, ""]
      - [ba, baths, Number of bathrooms]
      - [min_bathrooms, minimum bathrooms, ""]
      - [washrooms, washrooms, How many rooms with a bath or shower]
      - [n_bath, bath count, ""]
  stars:
    kind: number
    called:
      - [stars, stars, ""]
      - [grade, grade, Tourist board rating from one to five]
      - [rating, rating, ""]
      - [quality, quality level, How highly the property is rated]
      - [class, class, ""]
  budget:
    kind: number
    called:
      - [max_price, max price, ""]
      - [budget, budget, Most the customer will pay for the week]
      - [gbp, price, ""]
      - [spend, spend, Upper limit on the rent]
      - [cost_cap, cost cap, ""]
  arrive:
    kind: date
    called:
      - [dt_from, from, ""]
      - [changeover_in, arrival day, When the guests get the keys]
      - [start, start of holiday, ""]
      - [let_begins, let begins, First day in the cottage]
      - [checkin, check-in, ""]
  leave:
    kind: date
    called:
      - [dt_until, until, ""]
      - [changeover_out, leaving day, When the guests give the keys back]
      - [finish, end of holiday, ""]
      - [let_ends, let ends, Last day in the cottage]
      - [checkout, check-out, ""]
sentences:
  "":
    - "somewhere in [Devon](area) that sleeps [six](sleeps), with [two](bathrooms) bathrooms"
    - "a [three](bedrooms) bed [two](bathrooms) bath in [Norfolk](area), [four](stars) star if you have it"
    - "there'll be [eight](sleeps) of us and we can stretch to [1500](budget)"
    - "[skye](area) [12 may](arrive) to [19 may](leave) [4](sleeps) people"
    - "We're from Kent and fancy [Cumbria](area) this year"
    - "I saw one on page 37 of the brochure"
    - "we'd get there on [Friday](arrive) and be gone by [Monday](leave), [900](budget) pounds tops"
    - "It's for my dad's 70th, we need room for [ten](sleeps) in [five](bedrooms) bedrooms"
    - "only places rated [5](stars) please"
  area:
    - "[Dorset](area), within 2 miles of the sea"
    - "[Cornwall](area), big enough for [seven](sleeps)"
    - "we did Devon last June so let's try [Pembrokeshire](area)"
  sleeps:
    - "we're a family of [five](sleeps)"
    - "[nine](sleeps), so [four](bedrooms) bedrooms and [3](bathrooms) showers"
    - "[4](sleeps) and 2 dogs"
  bedrooms:
    - "[three](bedrooms), to sleep [six](sleeps)"
    - "[2](bedrooms) doubles"
    - "[four](bedrooms), and we'd want [two](bathrooms) loos"
  bathrooms:
    - "[one](bathrooms) will do"
    - "[2](bathrooms), we've got 3 teenagers"
    - "[three](bathrooms), and bedrooms [five](bedrooms)"
  bedrooms bathrooms:
    - "[4](bedrooms) and [2](bathrooms)"
    - "[two](bathrooms) to wash in and [three](bedrooms) to sleep in"
    - "[1](bathrooms) bath [2](bedrooms) bed"
  stars:
    - "[four](stars), for no more than [1100](budget)"
    - "the last one was a 3 and it was grim, so [5](stars)"
  budget:
    - "[800](budget) or thereabouts"
    - "we paid 650 last year, we could go to [750](budget)"
    - "[two thousand](budget), split between the [eight](sleeps) of us"
    - "I'll have to ask the other two"
  arrive:
    - "[the 6th of April](arrive), leaving on [the 13th](leave)"
    - "we have to be out on [the 30th](leave), so from [the 23rd](arrive)"
    - "term ends on the 19th, so [the 20th](arrive)"
  leave:
    - "we'd drive home on [Saturday](leave)"
    - "staying on until [January 2nd](leave)"
    - "[the 15th](leave), is it 10 am we have to be out"
  arrive leave:
    - "[3 October](arrive) [10 October](leave)"
    - "until [Sunday](leave), from [Wednesday](arrive)"
  read_back:
    - "no, it has to fit [seven](sleeps)"
    - "[two](bathrooms) bathrooms, the bedrooms were right"
    - "we hand the keys in on [the 14th](leave)"
    - "I can't go above [950](budget)"
    - "a [three](stars) star is fine actually"
    - "lovely, that's one less thing to do"
