# Model-written sentences for a made-up line: boarding kennels and a cattery.
slots:
  drop:
    kind: date
    called:
      - [dt_in, date in, ""]
      - [drop_off, drop off, Day the owner brings the animal]
      - [boarding_start, boarding starts, ""]
      - [arrival, arrival, First day of the pet's stay]
      - [admit_date, admission date, ""]
  collect:
    kind: date
    called:
      - [dt_out, date out, ""]
      - [pick_up, pick up, Day the owner takes the animal home]
      - [boarding_end, boarding ends, ""]
      - [departure, departure, Last day of the pet's stay]
      - [release_date, release date, ""]
  dogs:
    kind: number
    called:
      - [dogs, dogs, ""]
      - [n_dogs, number of dogs, How many dogs are boarding]
      - [canine_count, canines, ""]
      - [kennel_places, kennel places, One place for each dog]
      - [dog_qty, dog qty, ""]
  cats:
    kind: number
    called:
      - [cats, cats, ""]
      - [n_cats, number of cats, How many cats are boarding]
      - [feline_count, felines, ""]
      - [cattery_places, cattery places, One place for each cat]
      - [cat_qty, cat qty, ""]
  walks:
    kind: number
    called:
      - [walks, walks, ""]
      - [walks_per_day, walks a day, How often the dog is exercised each day]
      - [exercise, exercise sessions, ""]
      - [daily_outings, daily outings, Times a day that staff take the pet out]
      - [wpd, walks per day, ""]
  meals:
    kind: number
    called:
      - [feeds, feeds, ""]
      - [meals_per_day, meals a day, How often the animal is fed]
      - [feeding_freq, feeding frequency, ""]
      - [portions, daily portions, Times a day that food is put down]
      - [mpd, meals per day, ""]
sentences:
  "":
    - "can you take [two](dogs) spaniels from [the 5th](drop) to [the 12th](collect)"
    - "I'd leave her with you on [Friday](drop) and fetch her on [Monday](collect)"
    - "we've got [one](dogs) dog and [three](cats) cats that need looking after"
    - "[2](cats) kittens in [saturday](drop) out [tuesday](collect)"
    - "He's 11 now and a bit deaf, he's stayed with you 4 times"
    - "We land on the 20th so I'd come for them on [the 21st](collect)"
    - "he eats [three](meals) times a day and needs taking out [two](walks) times"
    - "I won't be able to get them until [August 9th](collect), and they'd come to you [July 30th](drop)"
    - "her jabs were done on 3 March, is that all right"
    - "room for [a couple](dogs) of labradors [tomorrow](drop)?"
  drop:
    - "I'll bring him round [Thursday](drop)"
    - "[the 14th](drop), for 10 nights"
    - "[June 2nd](drop) till [June 9th](collect)"
    - "our flight's Sunday so [Saturday](drop), and it's [two](cats) tabbies"
    - "they'd go home on [the 8th](collect), so they'd come in on [the 1st](drop)"
  collect:
    - "we'll have them back on [Wednesday](collect)"
    - "[the 23rd](collect), about 5 pm"
    - "my neighbour will come and get him [Sunday](collect)"
    - "just a tick, I've got two calendars here"
  drop collect:
    - "[Monday](drop) and [Friday](collect)"
    - "collecting [the 16th](collect), dropping [the 10th](drop)"
    - "hand them over [May 4th](drop), take them home [May 11th](collect)"
  dogs:
    - "[three](dogs), and [one](cats) cat as well"
    - "[1](dogs), he's 30 kilos"
    - "no dogs this time, only [two](cats) Siamese"
    - "[two](dogs) puppies, they're 8 months old"
  cats:
    - "[four](cats)"
    - "[one](cats), and she has [2](meals) pouches a day"
    - "[2](cats) plus [2](dogs) terriers"
    - "we've got 3 rabbits, do you do those"
  dogs cats:
    - "[two](dogs) and [one](cats)"
    - "[3](cats) moggies [1](dogs) greyhound"
  walks:
    - "[three](walks), about 20 minutes each"
    - "[2](walks), and feed him [2](meals) times too"
    - "round the field [four](walks) times if you can"
  meals:
    - "[two](meals), at 7 am and 6 pm"
    - "she gets her bowl [three](meals) times"
    - "[one](meals) dinner and [three](walks) runs"
  walks meals:
    - "[2](walks) [3](meals)"
    - "fed [two](meals) times, walked [one](walks) time"
  read_back:
    - "no I'm fetching them on [the 13th](collect)"
    - "they arrive a day earlier, [Thursday](drop)"
    - "it's [two](cats) cats, the dog's right"
    - "cats is right but there are [three](dogs) of the dogs"
    - "yes, and he has 1 tablet at night"
