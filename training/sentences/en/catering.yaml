# Model-written sentences for a made-up line: an event caterer.
slots:
  menu:
    values: [buffet, barbecue, canapes, afternoon tea, hog roast, sandwich platter]
    called:
      - [menu, menu, ""]
      - [package, package, Style of food ordered]
      - [meal_style, meal style, ""]
      - [offering, offering, What is to be served]
      - [spread, spread, ""]
  guests:
    kind: number
    called:
      - [covers, covers, ""]
      - [guests, guests, Everyone who will be eating]
      - [total_pax, total pax, ""]
      - [headcount, headcount, Size of the whole party]
      - [feeds, feeds, ""]
  veggie:
    kind: number
    called:
      - [veg, veg, ""]
      - [vegetarians, vegetarians, How many guests eat no meat]
      - [meat_free, meat-free meals, ""]
      - [v_count, vegetarian count, Plant-based portions needed]
      - [veggie_covers, veggie covers, ""]
  staff:
    kind: number
    called:
      - [staff, staff, ""]
      - [waiters, waiters, People we send to serve]
      - [servers, servers, ""]
      - [foh, front of house, Number of waiting staff hired]
      - [crew_qty, crew, ""]
  price:
    kind: number
    called:
      - [pph, price per head, ""]
      - [per_person, per person, What the customer will spend on each guest]
      - [unit_budget, unit budget, ""]
      - [rate, rate, Cost of one meal]
      - [spend_each, spend each, ""]
  setup:
    kind: time
    called:
      - [setup_tm, setup time, ""]
      - [crew_arrival, crew arrival, When our team gets to the venue]
      - [load_in, load-in, ""]
      - [access_time, access time, Time from which we can unpack and prepare]
      - [onsite_at, on site at, ""]
  serve:
    kind: time
    called:
      - [serve_tm, serving time, ""]
      - [food_at, food at, When guests start to eat]
      - [meal_time, meal time, ""]
      - [service_start, service start, Time at which the dishes go out]
      - [sit_down, sit-down time, ""]
sentences:
  "":
    - "a [buffet](menu) for [sixty](guests), [eight](veggie) of whom don't eat meat"
    - "we've [120](guests) coming and about [25](price) a head to spend"
    - "you could get into the hall at [4 pm](setup) and we'd eat at [7 pm](serve)"
    - "[hog roast](menu) [80](guests) people [3](staff) servers food at [6](serve)"
    - "It's our 40th anniversary and you did my niece's do in 2022"
    - "I need to feed [thirty five](guests) at [12:30](serve)"
    - "[canapes](menu) with [four](staff) people to hand them round"
    - "the kitchen's only got 2 sockets, is that a problem"
    - "there are [5](veggie) vegans among the [50](guests)"
  menu:
    - "the [barbecue](menu), at around [18](price) each"
    - "we had the buffet last time so [afternoon tea](menu)"
    - "[sandwich platter](menu) enough for [twenty](guests)"
    - "what's in number 3"
  guests:
    - "we've invited 90 but [seventy](guests) have said yes"
    - "[45](guests), including [6](veggie) veggies"
    - "[a hundred](guests), on 10 tables"
  veggie:
    - "[nine](veggie)"
    - "[4](veggie) out of the [40](guests)"
    - "[two](veggie), and 1 with a nut allergy"
  guests veggie:
    - "[55](guests) and [7](veggie)"
    - "[twelve](veggie) meat free, [ninety](guests) overall"
  staff:
    - "[two](staff) should cope"
    - "send [5](staff), there's [150](guests) to get round"
    - "[three](staff), and have them there for [3 pm](setup)"
  price:
    - "[thirty](price) per guest"
    - "the other firm quoted 28 so let's say [24](price)"
    - "[15](price), for [200](guests) mouths"
  setup:
    - "the caretaker will let you in at [10 am](setup)"
    - "[5 pm](setup), to dish up at [6:30](serve)"
    - "lunch is at [1 pm](serve), so come at [11:30](setup)"
  serve:
    - "[quarter past seven](serve), the speeches are at 9 pm"
    - "bring it out at [2 pm](serve)"
    - "the ceremony's at noon, I'll have to check"
  setup serve:
    - "[3:30](setup) and [5:30](serve)"
    - "plates down at [8 pm](serve), unloading from [6 pm](setup)"
  read_back:
    - "we're up to [sixty five](guests) now"
    - "no, [ten](veggie) are vegetarian"
    - "you can't get in until [4:30](setup)"
    - "I only want [one](staff) waitress"
    - "yes, and is the deposit 20 percent"
