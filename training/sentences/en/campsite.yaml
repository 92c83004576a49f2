# Model-written sentences for a made-up line: a campsite.
slots:
  arrive:
    kind: date
    called:
      - [arr, arrival, ""]
      - [first_night, first night, The day the campers turn up]
      - [from_date, from, ""]
      - [pitch_start, pitch from, When the booking begins]
      - [check_in, check in, ""]
  nights:
    kind: number
    called:
      - [nts, nights, ""]
      - [length_of_stay, length of stay, How many nights they camp]
      - [duration, duration, ""]
      - [los, stay length, "How long the pitch is kept, in nights"]
      - [num_nights, number of nights, ""]
  adults:
    kind: number
    called:
      - [ad, adults, ""]
      - [grown_ups, grown-ups, Campers aged eighteen or over]
      - [n_adults, number of adults, ""]
      - [full_price, full price guests, People who pay the adult rate]
      - [adult_count, adult count, ""]
  children:
    kind: number
    called:
      - [ch, children, ""]
      - [kids, kids, Campers under eighteen]
      - [n_minors, minors, ""]
      - [juniors, juniors, Young people who pay the child rate]
      - [child_count, child count, ""]
  pitches:
    kind: number
    called:
      - [pitches, pitches, ""]
      - [plots, plots, How many tents or caravans need a space]
      - [sites, sites, ""]
      - [qty, quantity, Number of camping spaces]
      - [n_spots, spots, ""]
  field:
    values: [Meadow, Lakeside, Orchard, Top Field, Woodland, Beach]
    called:
      - [area, area, ""]
      - [field, field, Part of the campsite]
      - [zone, zone, ""]
      - [preferred_section, preferred section, Where on the grounds they would like to be]
      - [loop, loop, ""]
sentences:
  "":
    - "[two](adults) adults and [three](children) kids for [four](nights) nights from [Friday](arrive)"
    - "we'd roll up on [the 18th](arrive) with [two](pitches) tents and stop [3](nights) nights"
    - "anything in [Lakeside](field) for [5](nights) nights, we're [4](adults) grown ups"
    - "how far are you from the beach"
    - "I'm bringing [twelve](children) scouts and [three](adults) leaders, we'll need [six](pitches) spots"
    - "[1](pitches) caravan [2](adults) adults [7](nights) nights [orchard](field) [aug 3](arrive)"
    - "We had pitch 42 last August and loved it"
    - "kids, there's [two](children), and adults, [two](adults) as well"
    - "It's a 6 man tent, just the [one](pitches) pitch, coming [tomorrow](arrive)"
    - "is it 10 pm that the gate shuts"
  arrive:
    - "[Saturday](arrive), for [two](nights) nights"
    - "we'll get to you on [July 21st](arrive), about 4 pm"
    - "we set off Thursday and reach you [Friday](arrive)"
    - "[the 9th](arrive) with [3](children) little ones"
  nights:
    - "[three](nights)"
    - "we'll stay for [six](nights), on [two](pitches) plots"
    - "[4](nights), there's [5](adults) adults"
    - "it's a 7 hour drive so at least make it [five](nights)"
    - "depends on the weather, last year we left on day 2"
  arrive nights:
    - "[Monday](arrive), [3](nights)"
    - "[ten](nights) nights beginning [the 2nd of August](arrive)"
  adults:
    - "[two](adults), and [one](children) toddler"
    - "[4](adults) and we've got 2 dogs"
    - "there's [three](children) teenagers and [two](adults) parents"
    - "[six](adults) of us, all over 30"
  children:
    - "[two](children), they're 6 and 9"
    - "[3](children) boys"
    - "[one](children), and put us down for [eight](nights) nights"
    - "just the [one](children), she's 4"
  adults children:
    - "[2](adults) and [4](children)"
    - "[three](children) youngsters, [one](adults) adult"
    - "[four](adults) big [two](children) small"
  pitches:
    - "[three](pitches) next to each other"
    - "[2](pitches), in the [Meadow](field) if possible"
    - "we've 2 cars but only [one](pitches) tent"
  field:
    - "[Woodland](field), away from block 3"
    - "[Top Field](field) for all [four](nights) nights"
    - "Lakeside was muddy so [Orchard](field)"
  read_back:
    - "no we're stopping [five](nights) nights"
    - "it's [three](children) children and [two](adults) adults, you've swapped them"
    - "we need room for [two](pitches) tents"
    - "we don't get there till [Sunday](arrive)"
    - "yes, is the hook up 16 amp"
    - "not three nights, [four](nights)"
