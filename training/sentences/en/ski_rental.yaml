# Model-written sentences for a made-up line: a ski rental shop.
slots:
  pickup_date:
    kind: date
    called:
      - [pickup_date, pickup date, Day the gear is collected]
      - [rental_start, rental start, First day of the rental]
      - [out_on, out on, When the skis leave the shop]
      - [collect_day, collect day, Date the customer gets the equipment]
      - [start, start, Start date for the gear]
  return_date:
    kind: date
    called:
      - [return_date, return date, Day the gear comes back]
      - [rental_end, rental end, Last day of the rental]
      - [due_on, due on, When the skis are due back]
      - [give_back_day, give back day, Date the customer returns the equipment]
      - [end, end, End date for the gear]
  pickup_time:
    kind: time
    called:
      - [pickup_time, pickup time, Time the gear is collected]
      - [fitting_time, fitting time, When to come for the fitting]
      - [collect_at, collect at, Hour the customer gets the skis]
      - [start_hour, start hour, Time the rental begins]
      - [counter_time, counter time, Time of arrival at the shop]
  set_count:
    kind: number
    called:
      - [set_count, set count, Number of ski sets]
      - [pairs, pairs, How many pairs of skis]
      - [qty, qty, Quantity of packages to rent]
      - [num_skiers, num skiers, Skiers who need equipment]
      - [packages, packages, Gear packages on the order]
sentences:
  "":
    - "Hey there! We're hitting the slopes and need [four](set_count) full sets starting [Saturday](pickup_date)."
    - "I'd like to grab some skis [tomorrow](pickup_date) around [8 am](pickup_time) and hang on to them until [Monday](return_date)."
    - "Wow, the snow looks amazing today. Do you guys rent to beginners?"
    - "Hello, I want rent the ski for [January 20](pickup_date). My boot is size 10."
    - "I can bring everything back on [the 14th](return_date). I'd need it as of [the 11th](pickup_date)."
    - "Could you set aside [two](set_count) good pairs? We'll swing by at [7:30 am](pickup_time)."
    - "My daughter is 8 years old and has never skied. Is there a short one for her?"
    - "We're in town [the 3rd](pickup_date) thru [the 7th](return_date), and there's [five](set_count) skiers."
    - "Is it too late to get some [today](pickup_date)? I could be there at [noon](pickup_time)."
    - "hi need skis untill [friday](return_date), just [one](set_count) pair"
    - "Good afternoon! We're about 20 miles out and wanted to reserve [three](set_count)."
  pickup_date:
    - "Let's do [the 9th](pickup_date), bright and early, like [8](pickup_time)."
    - "Well, I'd be turning them in on [Sunday](return_date), if that helps."
    - "[Today](pickup_date) works for me. Thanks!"
    - "We land Thursday but it's late, so [Friday](pickup_date)."
    - "I would take them [February 2](pickup_date) and give back [February 6](return_date)."
  return_date:
    - "Oh, probably [the 16th](return_date). My legs won't last longer."
    - "I want to come get them on [Tuesday](pickup_date). Can I decide the rest later?"
    - "[Next Monday](return_date), and put me down for [two](set_count)."
    - "Definitely not tomorrow. I'd keep them through [the 19th](return_date)."
    - "Can I return at the other shop, the one by lift 6?"
  pickup_date return_date:
    - "Hmm, [the 23rd](pickup_date), I think."
    - "Back to you by [March 8](return_date), in my hands by [March 4](pickup_date)."
    - "From [this Thursday](pickup_date) up to [Sunday](return_date), please and thank you."
    - "I'll be done with them on [the 28th](return_date)."
    - "Its [the 5th](pickup_date) and [the 10th](return_date)"
  pickup_time:
    - "How about [9:15](pickup_time)? We need coffee first, lol."
    - "Lifts open at 9, so let's say [8 am](pickup_time)."
    - "Around [4 pm](pickup_time) on [the 12th](pickup_date) would be ideal."
    - "[ten in the morning](pickup_time), and I'll drop them off [Wednesday](return_date)"
    - "Whenever. I'm not in a rush today."
  set_count:
    - "We'll take [six](set_count) of them, and 2 helmets."
    - "Just [one](set_count) please, for 3 days."
    - "It's for [three](set_count) total beginners. Go easy on us."
    - "I need [2](set_count). Both due back [the 21st](return_date)."
    - "Let me count. Does a 4 year old need one?"
  read_back:
    - "That's it exactly. You've been a big help today."
    - "Shoot, I need them a day longer. Through [the 13th](return_date)."
    - "Can I come at [11 am](pickup_time) instead? And make it [five](set_count)."
    - "No, I'm collecting on [the 6th](pickup_date)."
    - "Sure. Is that 45 bucks for each one?"
    - "Sorry, is wrong. Returning is [Saturday](return_date), taking is [Wednesday](pickup_date)."
    - "My buddy bailed, so only [three](set_count) sets now."
    - "Fine by me. I'll call tomorrow if anything changes."
