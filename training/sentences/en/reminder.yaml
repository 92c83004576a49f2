# Model-written sentences for a made-up line: a reminder call service.
slots:
  event:
    values: [dentist, bin day, rent, birthday, flight, tablets, school play, MOT]
    called:
      - [what, what, ""]
      - [subject, subject, The thing to be reminded about]
      - [memo, memo, ""]
      - [occasion, occasion, What the reminder is for]
      - [tag, tag, ""]
  event_day:
    kind: date
    called:
      - [event_dt, event date, ""]
      - [happens_on, happens on, The day of the thing itself]
      - [due, due date, ""]
      - [occasion_date, date of occasion, When the appointment takes place]
      - [actual_day, actual day, ""]
  call_day:
    kind: date
    called:
      - [remind_dt, reminder date, ""]
      - [notify_on, notify on, The day on which we ring the customer]
      - [alert_day, alert day, ""]
      - [nudge_date, nudge date, When the warning should be sent]
      - [fire_date, trigger date, ""]
  event_time:
    kind: time
    called:
      - [event_tm, event time, ""]
      - [happens_at, happens at, The time of the thing itself]
      - [starts, starts at, ""]
      - [occasion_time, time of occasion, When the appointment begins]
      - [actual_time, actual time, ""]
  call_time:
    kind: time
    called:
      - [remind_tm, reminder time, ""]
      - [notify_at, notify at, The time at which we ring the customer]
      - [alarm, alarm time, ""]
      - [wake_time, call time, When the alert should go off]
      - [fire_time, trigger time, ""]
  tries:
    kind: number
    called:
      - [retries, retries, ""]
      - [attempts, attempts, How many times to ring if nobody answers]
      - [max_calls, maximum calls, ""]
      - [n_tries, tries, Calls made before giving up]
      - [repeat_count, repeat count, ""]
  gap:
    kind: number
    called:
      - [snooze, snooze, ""]
      - [interval, interval, Minutes between one try and the next]
      - [gap_min, gap, ""]
      - [retry_delay, retry delay, How long to wait before ringing again]
      - [spacing, spacing, ""]
sentences:
  "":
    - "I've got the [dentist](event) at [3 pm](event_time), give me a ring at [1 pm](call_time)"
    - "remind me on [Thursday](call_day) that the [MOT](event) is on [Friday](event_day)"
    - "wake me at [5 am](call_time), my [flight](event) goes at [9:10](event_time)"
    - "nudge me [the 28th](call_day) about the [rent](event), it's due [the 1st](event_day)"
    - "[tablets](event) [8pm](call_time) try [3](tries) times [10](gap) mins apart"
    - "you rang me at 6 am yesterday and I never asked you to"
    - "the [school play](event) is [March 12th](event_day) at [half past six](event_time) and I'm bound to forget"
    - "I'm 84 and my memory's not what it was"
    - "buzz me [tomorrow](call_day) at [noon](call_time) and keep at it every [five](gap) minutes"
  event:
    - "my wife's [birthday](event), it falls on [the 20th](event_day)"
    - "[bin day](event), tell me on [Monday](call_day)"
    - "I've paid the rent, it's the [dentist](event)"
  event_day:
    - "it's on [Saturday](event_day), so warn me [Wednesday](call_day)"
    - "[the 16th](event_day) at [11:20](event_time)"
    - "they moved it from the 2nd to [the 9th](event_day)"
  call_day:
    - "[Sunday](call_day) would be good, about [7 pm](call_time)"
    - "well it's happening [Tuesday](event_day), so [Monday](call_day)"
    - "let me know on [April 4th](call_day)"
  event_day call_day:
    - "[the 15th](event_day) and [the 13th](call_day)"
    - "phone me [Friday](call_day), it's on [Sunday](event_day)"
  event_time:
    - "it starts at [ten](event_time)"
    - "[4:45](event_time), so prompt me at [4](call_time)"
    - "one sec, it's on page 2 of the letter"
  call_time:
    - "[quarter past six](call_time), and try [four](tries) times"
    - "I'm due there at [9 am](event_time) so [7:30](call_time)"
    - "I'm out until 5 pm, so [5:30](call_time)"
  event_time call_time:
    - "[2 pm](event_time), [12:30](call_time)"
    - "alarm for [6:40](call_time), appointment at [8:15](event_time)"
  tries:
    - "[three](tries), I'm a heavy sleeper"
    - "[5](tries), leaving [2](gap) minutes in between"
    - "give up after [two](tries)"
  gap:
    - "[fifteen](gap)"
    - "every [ten](gap), up to [6](tries) goes"
    - "it takes me 2 flights of stairs to reach the phone"
  tries gap:
    - "[4](tries) and [5](gap)"
  read_back:
    - "no, [8 am](call_time) is when I want the call"
    - "the thing itself is on [Thursday](event_day)"
    - "tell me sooner, on [the 6th](call_day)"
    - "wait [twenty](gap) minutes between them"
