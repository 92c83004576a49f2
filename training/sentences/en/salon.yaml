# Model-written sentences for a made-up line: a hair and beauty salon.
slots:
  service:
    values: [cut, colour, perm, blow dry, manicure, facial, wax, highlights, trim]
    called:
      - [svc, service, ""]
      - [treatment, treatment, What the client is having done]
      - [appt_type, appointment type, ""]
      - [booking_for, booking for, The beauty service wanted]
      - [menu_item, menu item, ""]
  stylist:
    values: [Amber, Marco, Joy, Priya, Will, Hope, Tasha, Grace]
    called:
      - [stylist, stylist, ""]
      - [staff, staff member, Who should do the treatment]
      - [first_choice, first choice, The hairdresser the client prefers]
      - [with_whom, with, ""]
      - [operator, operator, ""]
  backup:
    values: [Amber, Marco, Joy, Priya, Will, Hope, Tasha, Grace]
    called:
      - [alt_stylist, alternative stylist, ""]
      - [fallback, fallback, Who should do it if the preferred person is busy]
      - [second_choice, second choice, ""]
      - [backup_staff, backup, Another hairdresser the client would accept]
      - [plan_b, otherwise, ""]
  day:
    kind: date
    called:
      - [dt, date, ""]
      - [appt_day, appointment day, When the client comes in]
      - [visit_date, visit date, ""]
      - [day, day, Date of the booking]
      - [diary_date, diary date, ""]
  earliest:
    kind: time
    called:
      - [t_min, earliest, ""]
      - [not_before, not before, The soonest the client can come]
      - [avail_from, available from, ""]
      - [window_start, window start, Start of the time in which the client is free]
      - [free_from, free from, ""]
  latest:
    kind: time
    called:
      - [t_max, latest, ""]
      - [not_after, not after, The time by which the client must be gone]
      - [avail_until, available until, ""]
      - [window_end, window end, End of the time in which the client is free]
      - [free_till, free till, ""]
sentences:
  "":
    - "can I get a [cut](service) with [Marco](stylist) on [Saturday](day)"
    - "I'd like [Priya](stylist), or failing that [Tasha](backup), for [highlights](service)"
    - "I'm free any time between [11 am](earliest) and [3 pm](latest) [tomorrow](day)"
    - "I hope you will have something this week"
    - "[manicure](service) [thurs](day) after [2pm](earliest) with [joy](stylist)"
    - "I have to be away by [half past two](latest) for the school run, just a [trim](service)"
    - "Grace did my colour 6 weeks ago and it's faded"
    - "if [Amber](stylist) is off then [Will](backup) is fine"
    - "Hi it's Amber, I need a [facial](service) on [the 9th](day)"
    - "I can't get there before [5:30](earliest)"
  service:
    - "a [perm](service), with [Hope](stylist) if she's about"
    - "sorry you cut out, a [blow dry](service)"
    - "no colour this time, only a [cut](service)"
    - "a [wax](service), I'm off on holiday on Sunday"
  stylist:
    - "[Grace](stylist) always does me"
    - "[Will](stylist), or else [Marco](backup)"
    - "I'd settle for [Joy](backup) but it's [Tasha](stylist) I really want"
    - "the one at chair 2, with the amber glasses"
  backup:
    - "then I'll take [Priya](backup)"
    - "[Hope](backup) will do"
    - "my sister swears by [Marco](backup)"
    - "not Will, no offence"
  stylist backup:
    - "[Tasha](stylist), then [Amber](backup)"
    - "[Grace](backup) at a pinch, [Joy](stylist) ideally"
  day:
    - "[Friday](day), from [noon](earliest) onwards"
    - "the party's on the 18th so [the 17th](day)"
    - "[wednesday](day) [9](earliest) to [12](latest)"
  earliest:
    - "I get off work at 4 pm so [4:30](earliest)"
    - "[ten](earliest), and I need to be out the door at [1 pm](latest)"
    - "whenever, provided I'm finished by [6 pm](latest)"
  latest:
    - "[3:15](latest) at a push"
    - "I must leave at [five](latest), the car park's only 2 hours"
    - "[7 pm](latest), and no sooner than [4 pm](earliest)"
  earliest latest:
    - "[9:30](earliest), [11:30](latest)"
    - "before [4 pm](latest) but after [1 pm](earliest)"
  read_back:
    - "no, [Marco](backup) is only if she can't"
    - "I could be there as early as [10:15](earliest)"
    - "no I need to be gone by [2 pm](latest)"
    - "make it a [colour](service)"
    - "yes, is it still 45 pounds"
