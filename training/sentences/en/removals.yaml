# Model-written sentences for a made-up line: a removals firm.
slots:
  old:
    values: [Austin, Denver, Phoenix, Portland, Tulsa, Boise, Omaha, Reno, Mobile, Buffalo]
    called:
      - [old_city, old city, ""]
      - [moving_from, moving from, City of the home being left]
      - [current_address, current address, Where the customer lives now]
      - [load_at, loading point, Where the truck is loaded]
      - [from_loc, from, ""]
      - [present_home, present home, ""]
  new:
    values: [Austin, Denver, Phoenix, Portland, Tulsa, Boise, Omaha, Reno, Mobile, Buffalo]
    called:
      - [new_city, new city, ""]
      - [moving_to, moving to, City of the new home]
      - [future_address, future address, Where the customer will live after the move]
      - [unload_at, unloading point, Where the truck is emptied]
      - [to_loc, to, ""]
      - [next_home, next home, ""]
  day:
    kind: date
    called:
      - [move_dt, move date, ""]
      - [moving_day, moving day, When the crew carries out the move]
      - [job_date, job date, ""]
      - [truck_day, truck day, The day the furniture is transported]
      - [date, date, Date of the relocation]
  survey:
    kind: date
    called:
      - [survey_dt, survey date, ""]
      - [estimate_visit, estimate visit, When someone comes to look and give a quote]
      - [walkthrough, walkthrough, ""]
      - [assessment_day, assessment day, Day of the home inspection before the move]
      - [quote_appt, quote appointment, ""]
  bedrooms:
    kind: number
    called:
      - [beds, bedrooms, ""]
      - [home_size, size of home, Number of bedrooms to be cleared]
      - [br, BR, ""]
      - [n_bedrooms, number of bedrooms, "How big the property is, in bedrooms"]
      - [bedroom_count, bedroom count, ""]
  movers:
    kind: number
    called:
      - [crew, crew, ""]
      - [movers, movers, How many workers to send]
      - [men, men needed, ""]
      - [crew_size, crew size, People on the team that does the lifting]
      - [labor_qty, helpers, Number of staff wanted]
  floor:
    kind: number
    called:
      - [flr, floor, ""]
      - [storey, storey, Which floor the apartment is on]
      - [level, level, ""]
      - [floor_no, floor number, How far up the crew must carry things]
      - [access_floor, access floor, ""]
sentences:
  "":
    - "We're leaving [Tulsa](old) for [Denver](new) on [June 1st](day)"
    - "I got a job in [Portland](new) so I need my stuff hauled from [Boise](old)"
    - "[3](bedrooms) bedroom house [omaha](old) to [reno](new) need [4](movers) guys"
    - "could someone come and price it up on [Tuesday](survey)? The move itself is [the 30th](day)"
    - "I've lived in [Buffalo](old) for 20 years and now I'm retiring to [Phoenix](new)"
    - "I'm on my mobile so I might cut out"
    - "we just bought a place in [Austin](new), we're still in [Mobile](old) at the moment"
    - "you moved my parents in 2019"
    - "it's a [two](bedrooms) bed apartment on floor [5](floor) and I have to be out on [Saturday](day)"
    - "I want [three](movers) men and a truck for [Friday](day)"
  old:
    - "right now we're in [Reno](old)"
    - "[Denver](old), and the new house is in [Tulsa](new)"
    - "I grew up in Omaha but it's all in [Austin](old) these days"
    - "[boise](old) [4](bedrooms) bedrooms"
  new:
    - "we're relocating to [Phoenix](new), about 600 miles"
    - "[Buffalo](new), we get the keys and move in on [April 9th](day)"
    - "everything's going out of [Portland](old) and into storage in [Boise](new)"
    - "not sure yet, we have offers on 2 houses"
  old new:
    - "[Omaha](old), [Denver](new)"
    - "new place is [Mobile](new) old place is [Tulsa](old)"
    - "selling in [Austin](old) and buying in [Reno](new)"
  day:
    - "the truck should come [the 15th](day)"
    - "[July 3rd](day), and you could take a look around on [Monday](survey)"
    - "we close on the 10th, so load up on [the 11th](day)"
    - "let me check, one sec"
  survey:
    - "I'm home [Thursday](survey) if he wants to see it"
    - "[tomorrow](survey), since the big day is [the 26th](day)"
    - "I was in all day yesterday and nobody came"
  survey day:
    - "[May 2nd](survey) and [May 20th](day)"
    - "move us on [the 28th](day), quote us on [the 8th](survey)"
  bedrooms:
    - "[four](bedrooms), plus 2 bathrooms and a garage"
    - "[2](bedrooms), up on level [3](floor)"
    - "it's a [one](bedrooms) bed so [two](movers) people should manage"
  movers:
    - "send [five](movers), there's a piano"
    - "[3](movers), I have around 50 boxes"
    - "I think [two](movers) pairs of hands for a [three](bedrooms) bedroom condo"
  floor:
    - "[six](floor), and the elevator's broken"
    - "we're up on [12](floor), apartment 1204"
    - "there are about 30 steps"
  bedrooms movers:
    - "[3](bedrooms) and [2](movers)"
    - "[four](movers) workers, [five](bedrooms) bedrooms"
  read_back:
    - "no, [Denver](old) is where we are now"
    - "the estimator's coming [Wednesday](survey), not Tuesday"
    - "better have [four](movers) on the crew"
    - "no we're going to be living in [Portland](new)"
