# Model-written sentences for a made-up line: a moving van with a crew.
slots:
  old_city:
    values: [Raleigh, Durham, Asheville, Richmond, Savannah, Knoxville, Charlotte]
    called:
      - [old_city, old city, City the customer is leaving]
      - [load_city, load city, Where the van is loaded]
      - [current_home, current home, Town of the present home]
      - [move_from, move from, Where the move starts]
      - [origin_town, origin town, Town the furniture leaves]
  new_city:
    values: [Raleigh, Durham, Asheville, Richmond, Savannah, Knoxville, Charlotte]
    called:
      - [new_city, new city, City the customer is moving to]
      - [unload_city, unload city, Where the van is unloaded]
      - [future_home, future home, Town of the next home]
      - [move_to, move to, Where the move ends]
      - [destination_town, destination town, Town the furniture goes to]
  load_date:
    kind: date
    called:
      - [load_date, load date, Day the van is loaded]
      - [pickup_date, pickup date, When the crew collects everything]
      - [move_out_day, move out day, Day of leaving the old home]
      - [start_date, start date, First day of the move]
      - [pack_on, pack on, Date the goods are picked up]
  delivery_date:
    kind: date
    called:
      - [delivery_date, delivery date, Day the van is unloaded]
      - [dropoff_date, dropoff date, When the crew delivers everything]
      - [move_in_day, move in day, Day of entering the new home]
      - [end_date, end date, Last day of the move]
      - [unpack_on, unpack on, Date the goods are dropped off]
  crew_size:
    kind: number
    called:
      - [crew_size, crew size, Number of movers needed]
      - [movers, movers, How many movers to send]
      - [helpers, helpers, Workers on the job]
      - [labor_count, labor count, People in the moving crew]
      - [num_workers, num workers, Size of the crew]
sentences:
  "":
    - "Big news, we bought a house in [Asheville](new_city)! We close today and need movers."
    - "I'm finally leaving [Richmond](old_city). Could you load up on [the 6th](load_date)?"
    - "Hi, I got transferred, so I'm leaving for [Knoxville](new_city). It's 3 rooms of stuff."
    - "We need [three](crew_size) strong guys on [Saturday](load_date). We're in [Durham](old_city)."
    - "hello, furniture must arrive [Savannah](new_city) on [March 4](delivery_date), taking it [March 2](load_date)"
    - "My daughter Charlotte is moving out of [Raleigh](old_city) and I said I'd arrange it."
    - "I'd like everything delivered [the 20th](delivery_date). There are about 40 boxes."
    - "Do you have a van, a big one? We're relocating to be near my mom in [Charlotte](new_city)."
    - "Goodbye [Durham](old_city), hello [Richmond](new_city)! Can you do it [the 10th](load_date) through [the 12th](delivery_date)?"
    - "I need a move for [April 1st](load_date). Send [two](crew_size) if you can."
  old_city:
    - "We're currently in [Savannah](old_city), up 2 flights of stairs."
    - "The new place is in [Raleigh](new_city)."
    - "[Knoxville](old_city), and we'll be settling in [Durham](new_city)."
    - "It's on Richmond Hill Road, let me get the town for you."
  new_city:
    - "[Charlotte](new_city)! We're so excited today."
    - "Well, we're clearing out of [Asheville](old_city), I can tell you that."
    - "I start a job in [Richmond](new_city), and want my things there [Monday](delivery_date)."
  old_city new_city:
    - "Our next home is in [Durham](new_city). We've been in [Savannah](old_city) for 9 years."
    - "[Raleigh](old_city), [Knoxville](new_city). About 350 miles."
    - "We're bound for [Asheville](new_city)."
    - "i am living now [Charlotte](old_city)"
  load_date:
    - "Let's say [the 14th](load_date)."
    - "It has to get there on [Friday](delivery_date), so you tell me."
    - "Tomorrow is too soon, nothing's packed! [Next Thursday](load_date)."
    - "Come get it [May 30](load_date) and drop it [June 1](delivery_date)."
  delivery_date:
    - "[The 18th](delivery_date) would be wonderful."
    - "You'd be loading on [Tuesday](load_date). How long does it take?"
    - "We get keys on the 2nd, so [the 3rd](delivery_date)."
    - "[sunday](delivery_date), with [4](crew_size) workers pls"
  load_date delivery_date:
    - "I was thinking [the 25th](load_date)."
    - "Unload on [the 9th](delivery_date), load on [the 7th](load_date)."
    - "[Feb 26](load_date) to [Feb 28](delivery_date), thanks so much."
    - "Just have it show up on [the 16th](delivery_date)."
  crew_size:
    - "Get me [four](crew_size). There's a piano."
    - "Just [one](crew_size) please, I only have 5 pieces."
    - "I think [two](crew_size) extra helpers would do it."
    - "What's normal for 3 bedrooms?"
    - "Make it [three](crew_size), starting in [Durham](old_city)."
  read_back:
    - "Yes, thank you. That's a load off my mind today."
    - "No, we're departing [Raleigh](old_city)."
    - "The arrival should be [the 23rd](delivery_date), in [Savannah](new_city)."
    - "Could the crew come pack on [the 5th](load_date)?"
    - "Better send [five](crew_size) folks."
    - "Fine. Is the van the 26 foot one?"
