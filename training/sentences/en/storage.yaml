# Model-written sentences for a made-up line: self storage units.
slots:
  site:
    values: [Croydon, Watford, Slough, Barking, Romford, Epsom]
    called:
      - [site, site, ""]
      - [branch, branch, Which of our stores the unit is in]
      - [facility, facility, ""]
      - [loc, location, Where the customer wants to store things]
      - [depot, depot, ""]
  start:
    kind: date
    called:
      - [dt_from, from, ""]
      - [move_in, move in, First day of the rental]
      - [start_date, start date, ""]
      - [access_from, access from, When the customer first needs the unit]
      - [lease_begin, lease begins, ""]
  end:
    kind: date
    called:
      - [dt_to, to, ""]
      - [move_out, move out, Last day of the rental]
      - [end_date, end date, ""]
      - [vacate, vacate on, When the unit will be emptied and given up]
      - [lease_expiry, lease ends, ""]
  size:
    kind: number
    called:
      - [sqft, sq ft, ""]
      - [unit_size, unit size, Floor area in square feet]
      - [area, area, ""]
      - [space, space needed, How large each room should be]
      - [footage, footage, ""]
  units:
    kind: number
    called:
      - [qty, quantity, ""]
      - [units, units, How many lockups to rent]
      - [n_rooms, storage rooms, ""]
      - [unit_count, number of units, Separate spaces wanted]
      - [lockers, lockers, ""]
  cover:
    kind: number
    called:
      - [ins_val, insured value, ""]
      - [cover, cover, "What the stored goods are worth, in pounds"]
      - [declared_value, declared value, ""]
      - [contents_worth, contents worth, Amount to insure the belongings for]
      - [sum_insured, sum insured, ""]
sentences:
  "":
    - "I need [50](size) square feet in [Croydon](site) from [Monday](start) until [the 30th of April](end)"
    - "looking for [two](units) lockups at your [Slough](site) place"
    - "I'd bring everything over on [the 4th](start) and clear it out on [the 25th](end)"
    - "about [3000](cover) pounds worth of furniture, probably needs a [75](size) foot room"
    - "sorry about the dog barking, I want to rent a unit"
    - "[watford](site) [100](size) sq ft starting [tomorrow](start)"
    - "Our builders finish on 12 June so I need somewhere till [14 June](end)"
    - "I had unit 214 with you a couple of years back"
    - "can I keep some things with you between [March 1st](start) and [May 31st](end)"
    - "I live in Epsom but [Romford](site) is handier for work"
  site:
    - "[Barking](site), the one off junction 3"
    - "[Epsom](site) and I'd want it as of [Saturday](start)"
    - "whichever's open until 8 pm"
    - "[Slough](site), [three](units) of the [25](size) foot ones"
  start:
    - "the van's booked for [Friday](start)"
    - "[the 2nd](start) to [the 29th](end)"
    - "I'll be done with it by [October 10th](end), and I'd begin [September 10th](start)"
    - "[today](start) if poss for 6 months"
    - "I sold the flat last Tuesday so fairly soon"
  end:
    - "I'll give the key back on [the 18th](end)"
    - "up to [January 5th](end)"
    - "it'll all be gone by [Sunday](end), but can I get in on [Wednesday](start) instead"
    - "I'm abroad for 3 months, hard to say"
  start end:
    - "[1 July](start), [1 September](end)"
    - "out on [the 27th](end) in on [the 6th](start)"
    - "[Thursday](start) through [Monday](end)"
  size:
    - "[150](size) should do it"
    - "I've got 2 sofas and 20 boxes, what would you say"
    - "[35](size), and insure it for [2000](cover)"
    - "[two](units) rooms of [sixty](size) each"
  units:
    - "just [one](units), a big one, say [200](size) square feet"
    - "[2](units) side by side"
    - "[four](units) please, we've got 15 pallets"
  cover:
    - "it'd cost [five thousand](cover) to replace"
    - "[1500](cover), it's mostly 10 year old stuff"
    - "put [800](cover) and make the room [40](size) feet"
  units size:
    - "[2](units), [80](size)"
    - "[125](size) square feet and only [one](units) of them"
  read_back:
    - "no I'm keeping it until [the 21st](end)"
    - "I want it sooner, from [the 3rd](start)"
    - "the stuff's worth more like [4000](cover)"
    - "bigger than that, [90](size)"
    - "yes, is it 24 hour access"
    - "not Watford, [Croydon](site)"
