# Model-written sentences for a made-up line: a smart heating helpline.
slots:
  room:
    values: [lounge, kitchen, nursery, study, hall, loft, conservatory]
    called:
      - [zone, zone, ""]
      - [room, room, Which part of the house to set]
      - [area, area, ""]
      - [thermostat, thermostat, The room whose heating is changed]
      - [loc, location, ""]
  day_temp:
    kind: number
    called:
      - [comfort, comfort temperature, ""]
      - [day_temp, daytime temperature, Degrees while the heating is on]
      - [setpoint, setpoint, ""]
      - [t_high, high, How warm it should be when people are up]
      - [occupied_c, occupied temperature, ""]
  night_temp:
    kind: number
    called:
      - [setback, setback temperature, ""]
      - [night_temp, night temperature, Degrees while everyone is asleep]
      - [eco, eco setting, ""]
      - [t_low, low, How cool it may get overnight]
      - [sleep_c, sleeping temperature, ""]
  heat_on:
    kind: time
    called:
      - [t_on, on time, ""]
      - [switch_on, switch on, When the heating starts]
      - [warm_from, warm from, ""]
      - [boiler_start, boiler start, Time at which it fires up]
      - [period_begin, begins, ""]
  heat_off:
    kind: time
    called:
      - [t_off, off time, ""]
      - [switch_off, switch off, When the heating stops]
      - [warm_until, warm until, ""]
      - [boiler_stop, boiler stop, Time at which it shuts down]
      - [period_end, ends, ""]
  away:
    kind: date
    called:
      - [away_from, away from, ""]
      - [holiday_start, holiday start, First day the house is empty]
      - [pause_on, pause on, ""]
      - [vacant_from, vacant from, When the schedule is suspended]
      - [leave_dt, leaving date, ""]
  home:
    kind: date
    called:
      - [away_to, away until, ""]
      - [holiday_end, holiday end, Day the household returns]
      - [resume_on, resume on, ""]
      - [occupied_again, occupied again, When the schedule starts up once more]
      - [home_dt, homecoming date, ""]
sentences:
  "":
    - "set the [lounge](room) to [21](day_temp) in the day and [16](night_temp) overnight"
    - "have it come on at [6:30 am](heat_on) and go off at [10 pm](heat_off)"
    - "we're away from [Saturday](away) and home on [the 20th](home)"
    - "it's showing error 28 and it's 12 degrees in here"
    - "[nursery](room) [20](day_temp) days [18](night_temp) nights on [7am](heat_on) off [8pm](heat_off)"
    - "kill it at [11 pm](heat_off), and fire it up again at [quarter to six](heat_on)"
    - "I like [nineteen](day_temp) when I'm up and about"
    - "the engineer came on Tuesday and bled 5 radiators"
    - "warm the place up for [Sunday](home) when we get back, we go [Wednesday](away)"
  room:
    - "the [study](room), from [9 am](heat_on) to [5 pm](heat_off)"
    - "I'm in the hall but I mean the [conservatory](room)"
    - "[kitchen](room), drop it to [14](night_temp) while we sleep"
  day_temp:
    - "[22](day_temp), I'm 85 and I feel the cold"
    - "it's on 18, put it up to [20](day_temp)"
    - "[twenty one](day_temp), falling to [fifteen](night_temp) at bedtime"
  night_temp:
    - "let it go down to [13](night_temp)"
    - "[17](night_temp), and [23](day_temp) the rest of the time"
    - "what do most people have, it was minus 4 outside"
  day_temp night_temp:
    - "[20](day_temp) and [15](night_temp)"
    - "[sixteen](night_temp) in bed, [twenty two](day_temp) awake"
  heat_on:
    - "we get up at 7 am so [6:30](heat_on)"
    - "[5:45 am](heat_on), running till [9 am](heat_off)"
    - "kick in at [4 pm](heat_on)"
  heat_off:
    - "shut it down at [10:30 pm](heat_off)"
    - "[midnight](heat_off), and start it later, at [8 am](heat_on)"
    - "we turn in about 11 pm so [10 pm](heat_off)"
  heat_on heat_off:
    - "[6 am](heat_on), [9 pm](heat_off)"
    - "stop at [8:30 pm](heat_off) start at [3 pm](heat_on)"
  away:
    - "we lock up and go on [the 9th](away)"
    - "[Friday](away), for 2 weeks"
  home:
    - "we walk in the door [Monday](home)"
    - "[the 25th](home), having left on [the 11th](away)"
  away home:
    - "[December 22nd](away) to [January 3rd](home)"
    - "back [Thursday](home), gone [Sunday](away)"
  read_back:
    - "no, [17](night_temp) is for the night"
    - "it should cut out at [9:30 pm](heat_off)"
    - "we don't return till [the 28th](home)"
    - "a bit warmer in the daytime, [22](day_temp)"
