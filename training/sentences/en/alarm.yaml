# Model-written sentences for a made-up line: changing an alarm.
slots:
  old_time:
    kind: time
    called:
      - [old_time, old time, Time the alarm is set for now]
      - [current_time, current time, Existing time of the alarm]
      - [original_time, original time, Alarm time being replaced]
      - [from_time, from time, Time to change the alarm from]
      - [previous_time, previous time, When the alarm rang before]
  new_time:
    kind: time
    called:
      - [new_time, new time, Time the alarm should ring]
      - [updated_time, updated time, New time of the alarm]
      - [wake_at, wake at, When the user wants waking]
      - [to_time, to time, Time to change the alarm to]
      - [desired_time, desired time, Alarm time wanted instead]
  alarm_date:
    kind: date
    called:
      - [alarm_date, alarm date, Day the alarm applies to]
      - [ring_on, ring on, Date the alarm goes off]
      - [day, day, Which day to change]
      - [effective_date, effective date, When the change takes effect]
      - [date, date, Date of the alarm]
  snooze_limit:
    kind: number
    called:
      - [snooze_limit, snooze limit, Number of snoozes allowed]
      - [max_snoozes, max snoozes, How many times it can snooze]
      - [repeats, repeats, Times the alarm rings again]
      - [retry_count, retry count, Repeat rings before it stops]
      - [snoozes, snoozes, Snooze count for the alarm]
sentences:
  "":
    - "Ugh, I was so tired today. Can you push my [6 am](old_time) alarm to [7 am](new_time)?"
    - "Hey, I need to be up at [5:15 am](new_time) [tomorrow](alarm_date). Early flight!"
    - "The one that goes off at [6:30](old_time) is way too early. Can we change it?"
    - "hello please wake me [8 am](new_time) instead of [7:15](old_time)"
    - "I have a meeting at 9, so I'd like it ringing at [7:45](new_time) on [Monday](alarm_date)."
    - "Could you give me [three](snooze_limit) snoozes? I'm not a morning person."
    - "I've got 4 alarms and want to fix one."
    - "My nap alarm for [later today](alarm_date) says [3 pm](old_time). Make it [3:30 pm](new_time), please."
    - "Hi! Let me sleep in until [ten](new_time) on [Saturday](alarm_date), with [two](snooze_limit) extra rings."
    - "I'm currently getting woken at [5 am](old_time) and my wife is not happy."
    - "[6:45](new_time) would suit me better than [6:15](old_time). Thanks, buddy."
  old_time:
    - "It's the [7 am](old_time) one."
    - "I don't recall, but I want it at [8:30](new_time)."
    - "Right now it's [5:50](old_time), and I'd love [6:20](new_time)."
    - "Should be [six](old_time), on [Friday](alarm_date)."
    - "The loud one. It scared me today."
  new_time:
    - "Let's try [7:10](new_time) and see how it goes."
    - "Well, it's been set for [6 am](old_time). What would you suggest?"
    - "[Nine](new_time), please. And just [one](snooze_limit) snooze."
    - "My bus comes at 7:40, so [6:50](new_time)."
    - "i want [4:30 am](new_time), no more the [5:30 am](old_time)"
  old_time new_time:
    - "It's at [6](old_time) and should be at [7](new_time)."
    - "I'd like [8:15](new_time). It used to be [7:30](old_time)."
    - "Um, [6:40 am](old_time)."
    - "Going forward I want [5:45 am](new_time)."
    - "Scrap [9 am](old_time), use [9:30 am](new_time)."
  alarm_date:
    - "Just for [the 6th](alarm_date), thanks."
    - "[Today](alarm_date), I'm on the night shift."
    - "Tomorrow's fine as it is. Change [Thursday](alarm_date)."
    - "[next monday](alarm_date), ringing at [6:05](new_time)"
    - "I overslept today so let me think."
  snooze_limit:
    - "Give me [two](snooze_limit). I know myself."
    - "Just [one](snooze_limit) please, for 10 minutes."
    - "[Five](snooze_limit) more chances, haha."
    - "Allow [3](snooze_limit), and set volume 8."
    - "Is each one 9 minutes?"
  read_back:
    - "Yep. That's it for today, good night!"
    - "No, the existing one is [6:10](old_time)."
    - "Sorry, have it go off at [7:20](new_time)."
    - "Make that [four](snooze_limit) repeats, on [the 12th](alarm_date)."
    - "Good. Can I get a gentler one for the sound?"
    - "Nope, reversed. [8 am](new_time) is what I want, [7 am](old_time) is what I have."
    - "Okay, that gives me 8 hours. Perfect."
