# Model-written sentences for a made-up line: a small hotel's front desk.
slots:
  type:
    values: [single, double, twin, suite, family room, studio]
    called:
      - [rm_type, room type, ""]
      - [category, category, The kind of room]
      - [accommodation, accommodation, ""]
      - [bed_setup, bed setup, Which style of room to reserve]
      - [grade, room grade, ""]
  rooms:
    kind: number
    called:
      - [rms, rooms, ""]
      - [keys, keys, How many rooms to hold]
      - [units, units, ""]
      - [room_qty, room quantity, Separate bedrooms in the booking]
      - [n_rooms, room count, ""]
  guests:
    kind: number
    called:
      - [pax, pax, ""]
      - [guests, guests, People sleeping at the hotel]
      - [occupants, occupants, ""]
      - [party, party size, How many are staying in all]
      - [sleepers, persons, ""]
  nights:
    kind: number
    called:
      - [nts, nights, ""]
      - [stay_len, length of stay, How long the guest is with us]
      - [los, LOS, ""]
      - [duration, duration, Nights to be charged]
      - [night_count, night count, ""]
  arrive:
    kind: date
    called:
      - [arr_dt, arrival, ""]
      - [first_night, first night, The day the guest gets here]
      - [ci, check-in, ""]
      - [stay_from, stay from, When the visit starts]
      - [date_in, date in, ""]
  leave:
    kind: date
    called:
      - [dep_dt, departure, ""]
      - [last_morning, last morning, The day the guest goes]
      - [co, check-out, ""]
      - [stay_to, stay to, When the visit ends]
      - [date_out, date out, ""]
  eta:
    kind: time
    called:
      - [eta, ETA, ""]
      - [arrival_time, arrival time, When the guest expects to reach the desk]
      - [expected_at, expected at, ""]
      - [ci_time, check-in time, Time of day they will turn up]
      - [due_in, due in, ""]
  breakfast:
    kind: time
    called:
      - [bkfst, breakfast time, ""]
      - [tray_time, tray time, When the morning meal is brought up]
      - [breakfast_at, breakfast at, ""]
      - [morning_service, morning service, Time the guest wants to eat in the morning]
      - [am_meal, morning meal, ""]
sentences:
  "":
    - "could you put [five](guests) of us up for [two](nights) nights in [three](rooms) rooms"
    - "a [twin](type) from [Tuesday](arrive), we'd be off again [Friday](leave)"
    - "I'm in town [the 4th](arrive) through [the 7th](leave) and need a bed for [one](guests)"
    - "I just want to double check you have a lift, I was in 308 before"
    - "[2](rooms) rooms [4](guests) ppl [3](nights) nights from [may 9](arrive)"
    - "We won't reach you till [10 pm](eta), and we'd like our eggs at [7:30](breakfast)"
    - "my conference ends on the 16th so I'd settle up on [the 17th](leave), and I land on [the 13th](arrive)"
    - "my twin sister stayed 2 nights in April and recommended you"
    - "a [suite](type) for [two](guests), [tomorrow](arrive)"
  type:
    - "a [double](type), well [two](rooms) of them"
    - "the single was cramped so a [studio](type)"
    - "[family room](type), we're [four](guests)"
  rooms:
    - "[three](rooms), for [six](guests) colleagues"
    - "[1](rooms), for [5](nights) nights"
    - "[two](rooms), both on floor 1 if you can"
  guests:
    - "there's [seven](guests) in our group"
    - "[2](guests), sharing [one](rooms) room"
    - "[three](guests), and we're stopping [four](nights) nights"
  rooms guests:
    - "[2](rooms) and [3](guests)"
    - "[eight](guests) people across [four](rooms)"
  nights:
    - "only [one](nights)"
    - "[6](nights), starting [Sunday](arrive)"
    - "the course is 3 days so [two](nights)"
  arrive:
    - "[Thursday](arrive), about [6 pm](eta)"
    - "we'd be with you from [June 20th](arrive) till [June 24th](leave)"
    - "I go home [Monday](leave), so put me in from [Saturday](arrive)"
  leave:
    - "we move on to Bruges on [the 11th](leave)"
    - "[Wednesday](leave), can we keep the room till 1 pm"
  arrive leave:
    - "[the 2nd](arrive), [the 5th](leave)"
    - "out [Sunday](leave), in [Friday](arrive)"
  eta:
    - "the train's in at 3 pm so [3:30](eta)"
    - "[9 pm](eta), and wake us with coffee and toast at [8 am](breakfast)"
  breakfast:
    - "[quarter to seven](breakfast), I've a meeting at 8 am"
    - "[9 am](breakfast), and we'll turn up about [5 pm](eta)"
  eta breakfast:
    - "[7 pm](eta) and [8:30](breakfast)"
  read_back:
    - "no we're with you until [the 8th](leave)"
    - "it's [three](nights) nights and [two](rooms) rooms"
    - "we're [five](guests), one more's coming"
    - "we show up a day later, [Wednesday](arrive)"
    - "yes, is parking 12 a night"
