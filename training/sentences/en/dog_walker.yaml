# Model-written sentences for a made-up line: a dog walking service.
slots:
  first_walk_date:
    kind: date
    called:
      - [first_walk_date, first walk date, Day the walks begin]
      - [start_date, start date, First day of service]
      - [from_day, from day, When the walker starts coming]
      - [begin_on, begin on, Date of the first walk]
      - [service_start, service start, Start of the walking schedule]
  last_walk_date:
    kind: date
    called:
      - [last_walk_date, last walk date, Day the walks stop]
      - [end_date, end date, Last day of service]
      - [through_day, through day, When the walker stops coming]
      - [finish_on, finish on, Date of the final walk]
      - [service_end, service end, End of the walking schedule]
  dog_count:
    kind: number
    called:
      - [dog_count, dog count, Number of dogs to walk]
      - [pets, pets, How many pets are going]
      - [num_dogs, num dogs, Dogs in the household]
      - [animals, animals, Animals on each walk]
      - [leashes, leashes, Count of dogs on the booking]
  walk_time:
    kind: time
    called:
      - [walk_time, walk time, Time of the daily walk]
      - [visit_at, visit at, When the walker comes by]
      - [time, time, Hour for the walk]
      - [arrival_time, arrival time, Time the walker arrives]
      - [daily_slot, daily slot, Time slot each day]
sentences:
  "":
    - "Hi there! I've got [two](dog_count) goofy golden retrievers who need walks starting [Monday](first_walk_date)."
    - "I'm having surgery, so I need help [the 6th](first_walk_date) through [the 20th](last_walk_date)."
    - "My pup ate a sock today, so that's my life. Anyway, can somebody come at [noon](walk_time)?"
    - "hello, i need walker until [March 15](last_walk_date) for [1](dog_count) dog"
    - "Find me one who can handle 90 pounds of husky."
    - "Could the walks wrap up on [Friday](last_walk_date)? They'd kick off [tomorrow](first_walk_date)."
    - "He needs about 2 miles a day. Can you begin [later today](first_walk_date)?"
    - "We have [three](dog_count) little rescue mutts and 2 cats. The cats stay home, obviously."
    - "I'm looking for a walker for [February 8](first_walk_date), around [3 pm](walk_time)."
    - "Good evening. My beagle is 11 years old and slow. Is that okay?"
    - "I just need it covered up to [the 30th](last_walk_date), at [11:30](walk_time) each day."
  first_walk_date:
    - "[The 12th](first_walk_date) would be great, thanks."
    - "I know the last day is [the 25th](last_walk_date). Let me check the first."
    - "[Today](first_walk_date) works, he's already staring at the door."
    - "Tomorrow is too soon, I need a spare key. [Thursday](first_walk_date)."
    - "from [jan 18](first_walk_date) till [jan 29](last_walk_date)"
  last_walk_date:
    - "Let's stop on [the 19th](last_walk_date)."
    - "They'd begin on [Wednesday](first_walk_date). Not sure about after."
    - "Probably [next Friday](last_walk_date). And it's [two](dog_count) pooches."
    - "I'm back on the 10th, so the last one is [the 9th](last_walk_date)."
    - "I'll find out tomorrow, can I tell you then?"
  first_walk_date last_walk_date:
    - "Oh, [the 3rd](first_walk_date)."
    - "Ending [April 16](last_walk_date) and beginning [April 5](first_walk_date)."
    - "[Monday](first_walk_date) thru [Thursday](last_walk_date), if you'd be so kind."
    - "Keep it going until [the 28th](last_walk_date)."
    - "It is [the 7th](first_walk_date) and [the 14th](last_walk_date), thank you much."
  dog_count:
    - "Just [one](dog_count), but he's a handful."
    - "[Four](dog_count) of them. Yes, I know."
    - "We've got [two](dog_count) fur babies, and they need 2 walks a day."
    - "[3](dog_count) small puppys, 5 months old"
    - "The big one might stay home, let me think."
    - "Put down [two](dog_count), as of [the 11th](first_walk_date)."
  walk_time:
    - "Around [1 pm](walk_time) is when she gets antsy."
    - "I leave at 8, so [eleven](walk_time) would be good."
    - "[4:30](walk_time) please, for 45 minutes."
    - "[10 am](walk_time), every day through [Sunday](last_walk_date)."
  read_back:
    - "Pawfect! Sorry. That's all for today."
    - "Can you extend it to [the 22nd](last_walk_date)?"
    - "No, the first walk is [the 15th](first_walk_date)."
    - "It's [three](dog_count) now, we adopted another today!"
    - "Make it [2 pm](walk_time), please."
    - "Yes. Is the walker a patient one?"
    - "Sure, and he gets 2 treats after."
