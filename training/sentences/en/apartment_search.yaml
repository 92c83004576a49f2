# Model-written sentences for a made-up line: an apartment finder.
slots:
  neighborhood:
    values: [Fremont, Ballard, Capitol Hill, Green Lake, Queen Anne, Central, Northgate]
    called:
      - [neighborhood, neighborhood, Area to search for apartments]
      - [area, area, Part of town wanted]
      - [district, district, Where the unit should be]
      - [search_zone, search zone, Zone to look for listings in]
      - [locale, locale, Preferred location of the home]
  bedrooms:
    kind: number
    called:
      - [bedrooms, bedrooms, Number of bedrooms wanted]
      - [num_beds, num beds, Bedroom count of the unit]
      - [br, br, How many bedrooms it has]
      - [bed_count, bed count, Bedrooms the renter needs]
      - [sleeping_rooms, sleeping rooms, Rooms for sleeping in]
  bathrooms:
    kind: number
    called:
      - [bathrooms, bathrooms, Number of bathrooms wanted]
      - [num_baths, num baths, Bathroom count of the unit]
      - [ba, ba, How many bathrooms it has]
      - [bath_count, bath count, Bathrooms the renter needs]
      - [washrooms, washrooms, Washrooms in the apartment]
  move_in_date:
    kind: date
    called:
      - [move_in_date, move in date, Day the renter moves in]
      - [lease_start, lease start, When the lease begins]
      - [available_on, available on, Date the unit must be free]
      - [occupancy_date, occupancy date, First day of occupancy]
      - [start_day, start day, When the tenant wants the keys]
sentences:
  "":
    - "Hi! My lease is up and I need a [two](bedrooms) bedroom place. I've heard [Ballard](neighborhood) is really nice."
    - "Looking for [3](bedrooms) beds and [2](bathrooms) baths. We have 2 cats, hope that's okay."
    - "Can you find me one that has central air? Moving [March 1st](move_in_date)."
    - "I got a new job today! So now I need an apartment, maybe something around [Fremont](neighborhood)."
    - "hello, we are family of 5 and need [three](bedrooms) big bedrooms"
    - "I really can't share a bathroom anymore. [Two](bathrooms) full baths, please."
    - "I wouldn't mind [Queen Anne](neighborhood). Just [one](bedrooms) bedroom, it's only me."
    - "Something within 2 miles of my office would be great. I'd move on [the 15th](move_in_date)."
    - "Hey, do you have anything with [1](bathrooms) bath and [2](bedrooms) br in [Northgate](neighborhood)?"
    - "I'd like a place on floor 3 or so, with a nice view. Can you help?"
    - "My friend swears by [Capitol Hill](neighborhood). Could I get keys by [next Friday](move_in_date)?"
  neighborhood:
    - "Everybody says [Green Lake](neighborhood) is great for runners."
    - "Somewhere fairly central, I don't have a preference really."
    - "[Central](neighborhood), please. With [two](bathrooms) bathrooms."
    - "My kid goes to Ballard Montessori Academy, so anywhere on that bus line."
    - "maybe like [Fremont](neighborhood)? i need [2](bedrooms) bedroom"
  bedrooms:
    - "We'd need [three](bedrooms). One is going to be my office."
    - "What I really care about is having [two](bathrooms) baths."
    - "Just [one](bedrooms) please, and a cheap one."
    - "[Four](bedrooms), if possible, and [3](bathrooms) full bathrooms."
    - "Well, there are 3 of us, so what do you think?"
    - "I think [2](bedrooms) is enough, my son is only 4 years old."
  bathrooms:
    - "[One](bathrooms) is fine, I live alone."
    - "Oh, [two](bathrooms) for sure. I've got 3 teenagers."
    - "Doesn't matter so long as there are [three](bedrooms) decent bedrooms."
    - "[2](bathrooms) plz, moving in [the 1st](move_in_date)"
    - "I'd like one that has a tub."
  bedrooms bathrooms:
    - "Let's say [two](bedrooms) and [one](bathrooms)."
    - "[Two](bathrooms) baths, and for bedrooms I'd go with [four](bedrooms)."
    - "I guess [three](bedrooms). And 2 parking spaces."
    - "We like to have [1](bathrooms) toilet and [2](bedrooms) sleeping rooms."
  move_in_date:
    - "Ideally [the 6th](move_in_date). I'm couch surfing right now."
    - "Tomorrow's way too soon, I haven't packed. [April 1](move_in_date)?"
    - "Honestly, [today](move_in_date) would work."
    - "My current lease ends on the 30th, so [the 29th](move_in_date)."
    - "[June 15th](move_in_date), and I'm leaning toward [Ballard](neighborhood)."
  read_back:
    - "Yes, that's right. I appreciate your help today."
    - "No, it's [three](bedrooms) beds, [two](bathrooms) baths."
    - "Hmm, show me a different one."
    - "Actually I keep hearing good things about [Northgate](neighborhood). Try there."
    - "Could we move it to [the 20th](move_in_date)?"
    - "Yep. Is it really 900 square feet?"
    - "Sorry, only [one](bathrooms) bath is needed."
    - "That's fine, I'll look it over tomorrow."
