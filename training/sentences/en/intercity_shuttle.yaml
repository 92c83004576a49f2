# Model-written sentences for a made-up line: a shuttle between cities.
slots:
  origin_city:
    values: [Dayton, Toledo, Akron, Columbus, Fort Wayne, Ann Arbor, Erie]
    called:
      - [origin_city, origin city, City where the rider boards]
      - [from_stop, from stop, Stop the shuttle leaves from]
      - [start_city, start city, Where the trip begins]
      - [board_at, board at, The town of boarding]
      - [source, source, Starting point of the ride]
  destination_city:
    values: [Dayton, Toledo, Akron, Columbus, Fort Wayne, Ann Arbor, Erie]
    called:
      - [destination_city, destination city, City where the rider gets off]
      - [to_stop, to stop, Stop the shuttle goes to]
      - [end_city, end city, Where the trip finishes]
      - [alight_at, alight at, The town of arrival]
      - [target, target, End point of the ride]
  ride_date:
    kind: date
    called:
      - [ride_date, ride date, Day of the shuttle ride]
      - [service_day, service day, Date the shuttle runs]
      - [leave_on, leave on, When the rider sets out]
      - [date, date, Date of the trip]
      - [trip_day, trip day, Calendar day to travel]
  rider_count:
    kind: number
    called:
      - [rider_count, rider count, How many people are riding]
      - [num_passes, num passes, Number of passes to issue]
      - [pax, pax, Passengers on the booking]
      - [seats, seats, Seats to hold on board]
      - [qty, qty, Quantity of fares to buy]
sentences:
  "":
    - "Hi there! I'd love to go see my aunt in [Toledo](destination_city). Can you help with that?"
    - "Good morning. I'm in [Akron](origin_city) right now and I really need to get out of town [tomorrow](ride_date)."
    - "hello, i am needing a shuttle bound for [Erie](destination_city), we are [three](rider_count) persons"
    - "So my sister just had a baby in [Ann Arbor](destination_city)! I'd be leaving [Dayton](origin_city) on [the 6th](ride_date)."
    - "I'm so excited today, I finally got time off. What do you have out of [Columbus](origin_city)?"
    - "Hey, I'm leaving for [Fort Wayne](destination_city) [this Friday](ride_date) and need a ride. Thanks in advance."
    - "Can you find me one with no more than 2 stops? I have to end up in [Dayton](destination_city)."
    - "I have a job interview in [Columbus](destination_city). I live in [Erie](origin_city), if that helps."
    - "Could you get me [two](rider_count) one way passes? My boarding point is [Toledo](origin_city)."
    - "pls i want reach [Akron](destination_city), my start is [Ann Arbor](origin_city)"
    - "Hope you're doing well today. I was wondering about a [Dayton](origin_city) to [Erie](destination_city) run."
  origin_city:
    - "Oh sure, sorry. We'd be starting out in [Dayton](origin_city)."
    - "I'm headed for [Toledo](destination_city). Does it matter where I get on?"
    - "That would be [Erie](origin_city). And I'm visiting [Akron](destination_city), by the way."
    - "Well, the wedding is in [Columbus](destination_city), I know that much."
    - "[Fort Wayne](origin_city) please, and make it for [four](rider_count)."
    - "I will to arrive in [Ann Arbor](destination_city). Sorry my english."
  destination_city:
    - "I'm thinking [Columbus](destination_city). I hear it's nice this time of year."
    - "Let me first say I'm leaving [Akron](origin_city). I'm still deciding on the rest."
    - "We want to spend the weekend in [Erie](destination_city), departing [Toledo](origin_city)."
    - "Oh, I should mention I'll be catching it in [Dayton](origin_city), with 3 bags."
    - "its [Ann Arbor](destination_city), [later today](ride_date) if you can"
  origin_city destination_city:
    - "Sure thing. [Akron](origin_city), and then [Dayton](destination_city)."
    - "I need to be in [Toledo](destination_city), and I'm currently over in [Fort Wayne](origin_city)."
    - "Okay so I get off at [Erie](destination_city). I get on at [Columbus](origin_city)."
    - "I'm coming out of [Ann Arbor](origin_city). Give me a sec on the other part."
    - "My plan is visiting [Dayton](destination_city) for a few days."
  ride_date:
    - "Hmm, tomorrow is too soon. Let's do [the 14th](ride_date)."
    - "[Today](ride_date) works, actually. Get me [two](rider_count) if you would."
    - "I was hoping for [next Tuesday](ride_date). I'd be setting off in [Erie](origin_city)."
    - "Probably [March 9th](ride_date), and I'd like a cheaper one if there is any."
    - "[the 21st](ride_date) thank you, heading into [Akron](destination_city)"
  rider_count:
    - "Just [one](rider_count) please. Nobody wanted to come along, haha."
    - "There's [five](rider_count) of us folks and about 7 suitcases."
    - "Okay, sounds great. Go ahead and get me [three](rider_count) passes. We'll hop on in [Toledo](origin_city)."
    - "I need [2](rider_count) regular adult fares. Is it really 140 miles?"
    - "Does my son need one? He's only 2 years old."
  read_back:
    - "Yes, that's perfect. Thanks so much for your help today!"
    - "No no, [Dayton](origin_city) is where I am. [Akron](destination_city) is where I'm trying to get."
    - "Almost! I actually need [four](rider_count) of them."
    - "Sorry, I changed my mind. Have it drop me in [Erie](destination_city) instead."
    - "Hmm, is there a different one? That one has 4 stops."
    - "Not quite, I'm departing [Columbus](origin_city), and on [the 8th](ride_date)."
    - "Looks good. That's all for today."
    - "Oops, my bad. I'm leaving for [Toledo](destination_city), not Erie."
