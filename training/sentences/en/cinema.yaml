# Model-written sentences for a made-up line: a cinema's box office.
slots:
  film:
    values: [Paper Moons, The Long Way, Nine Bridges, Home, Glasshouse, Wild Orchard, Late]
    called:
      - [film, film, ""]
      - [title, title, The movie to see]
      - [feature, feature, ""]
      - [picture_name, picture, Which film the tickets are for]
      - [prog_id, programme, ""]
  day:
    kind: date
    called:
      - [perf_date, performance date, ""]
      - [day, day, When the customer is coming]
      - [show_dt, show date, ""]
      - [screening_day, screening day, Date of the showing]
      - [date, date, ""]
  time:
    kind: time
    called:
      - [perf_time, performance time, ""]
      - [showing, showing, When the film starts]
      - [session, session, ""]
      - [screening_time, screening time, Time of the show]
      - [start, start, ""]
  adults:
    kind: number
    called:
      - [full, full price, ""]
      - [adult_tix, adult tickets, Seats at the standard price]
      - [std_qty, standard tickets, ""]
      - [adults, adults, Grown-ups who get no discount]
      - [regular, regular admissions, ""]
  children:
    kind: number
    called:
      - [child_tix, child tickets, ""]
      - [kids, kids, Seats for those under fifteen]
      - [jnr_qty, junior tickets, ""]
      - [minors, minors, How many young people are coming]
      - [half_price, children's admissions, ""]
  seniors:
    kind: number
    called:
      - [oap, OAP, ""]
      - [senior_tix, senior tickets, Seats for those over sixty-five]
      - [pensioners, pensioners, ""]
      - [concessions, concessions, Discounted tickets for retired people]
      - [snr_qty, seniors, ""]
  row:
    kind: number
    called:
      - [row, row, ""]
      - [row_no, row number, How far from the screen to sit]
      - [seat_row, seat row, ""]
      - [tier, tier, Which line of seats]
      - [pref_row, preferred row, ""]
sentences:
  "":
    - "[two](adults) adults and [one](children) child for [Paper Moons](film) at [7:15](time)"
    - "[Glasshouse](film) [tomorrow](day), [3](seniors) pensioners, row [8](row) if you can"
    - "I'm taking my [two](children) grandsons to [Wild Orchard](film), and it's [one](seniors) senior for me"
    - "sorry to ring so late, I've only just got home"
    - "[nine bridges](film) [sat](day) [8pm](time) [4](adults) standard"
    - "is it in screen 3, the one with the steps"
    - "the [2:30](time) of [Home](film) on [Sunday](day), [five](children) kids and [two](adults) mums"
    - "I saw The Long Way on Friday and left my scarf"
  film:
    - "[Late](film), the [9:40 pm](time) one"
    - "we've seen Glasshouse so [The Long Way](film)"
    - "the one that won 4 awards"
    - "[Home](film) for [two](seniors) over sixty fives"
  day:
    - "[Wednesday](day) at [six](time)"
    - "her birthday's the 12th but we'll come on [the 13th](day)"
  time:
    - "the [5:45](time), we've a table booked at 8:30"
    - "[1 pm](time), in row [12](row)"
    - "is it really 3 hours long"
  day time:
    - "[8:15](time) [today](day)"
    - "[Friday](day), the [quarter past four](time)"
  adults:
    - "[three](adults), and [2](children) under twelves"
    - "[1](adults), the other [two](seniors) are retired"
    - "it's [four](children) children and just [one](adults) grown up"
  children:
    - "[six](children), they're all 9"
    - "[2](children), plus [2](seniors) grandparents"
    - "[one](children), is it a 12 certificate"
  seniors:
    - "[two](seniors), we're both 70"
    - "[1](seniors) and [1](adults) ordinary"
    - "[four](seniors), we'd like to be in row [3](row)"
  adults children:
    - "[2](adults) and [3](children)"
    - "[two](children) halves and [one](adults) full"
  row:
    - "[ten](row), seats 5 and 6 if they're free"
    - "about [7](row), for all [four](adults) adults"
  read_back:
    - "no, [three](children) of them are kids"
    - "only [one](seniors) gets the pensioner rate"
    - "further back, row [14](row)"
    - "the later one, [9 pm](time)"
    - "yes, are there 20 minutes of adverts"
    - "it's [two](adults) at full price"
