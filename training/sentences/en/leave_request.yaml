# Model-written sentences for a made-up line: a company's line for asking for time off.
slots:
  type:
    values: [annual leave, sick leave, unpaid leave, parental leave, study leave, jury duty]
    called:
      - [absence_code, absence code, ""]
      - [leave_type, type of leave, Why the employee is away]
      - [reason, reason, ""]
      - [category, category, Kind of time off]
      - [pto_kind, kind of leave, ""]
  first:
    kind: date
    called:
      - [dt_from, from, ""]
      - [first_day_off, first day off, When the absence begins]
      - [leave_start, leave start, ""]
      - [away_from, away from, The first working day missed]
      - [begda, begin date, ""]
  back:
    kind: date
    called:
      - [rtw, return to work, ""]
      - [back_on, back on, First day at work again]
      - [resume_date, resume date, ""]
      - [return_date, return date, When the employee is in the office again]
      - [rejoin, rejoining date, ""]
  days:
    kind: number
    called:
      - [days, days, ""]
      - [days_used, days used, Working days taken from the allowance]
      - [qty, quantity, ""]
      - [duration, duration, Length of the absence in days]
      - [deduct, days to deduct, ""]
  manager:
    values: [Mark, Sunita, Bill, Olga, Rob, Fatima, Sue, Dmitri]
    called:
      - [approver, approver, ""]
      - [line_manager, line manager, Who signs off the request]
      - [reports_to, reports to, ""]
      - [supervisor, supervisor, The employee's boss]
      - [auth_by, authorised by, ""]
  cover:
    values: [Mark, Sunita, Bill, Olga, Rob, Fatima, Sue, Dmitri]
    called:
      - [cover, cover, ""]
      - [deputy, deputy, Who does the employee's work meanwhile]
      - [stand_in, stand-in, ""]
      - [delegate, delegate, Colleague taking over the duties]
      - [handover_to, handover to, ""]
sentences:
  "":
    - "I'd like [annual leave](type) from [Monday](first), back in on [the 22nd](back)"
    - "I need [three](days) days off starting [the 8th](first), [Olga](cover) will hold the fort"
    - "[Sunita](manager) has okayed it and [Rob](cover) is filling in"
    - "I've been called for [jury duty](type) on [March 15th](first)"
    - "can you mark me down as off [tomorrow](first)"
    - "I've got 11 days left, I think, is that right"
    - "off [wed](first) back [fri](back) [2](days) days [unpaid leave](type)"
    - "I'll be at my desk again on [June 7th](back), I go on [May 24th](first)"
    - "I work under [Bill](manager) and I want [five](days) days of [study leave](type)"
    - "I put in a request last Thursday and Sue never saw it"
  type:
    - "[parental leave](type), the baby's due on April 2nd"
    - "[sick leave](type), I should be back [Thursday](back)"
    - "I've no annual leave left so [unpaid leave](type)"
  first:
    - "I'm off as of [the 12th](first)"
    - "[Friday](first), for [six](days) days"
    - "my last day in is the 3rd so [the 4th](first)"
    - "[July 5th](first), and you'll see me again [July 19th](back)"
  back:
    - "[Tuesday](back), bright and early at 8 am"
    - "I fly home on the 20th and I'm in on [the 21st](back)"
    - "[the 16th](back), so that's [four](days) days"
  first back:
    - "[August 2nd](first) and [August 9th](back)"
    - "returning [Monday](back), disappearing [Wednesday](first)"
  days:
    - "[ten](days), out of my 25"
    - "[two](days), beginning [Thursday](first)"
    - "depends whether the 26th is a holiday"
  manager:
    - "[Fatima](manager), on floor 3"
    - "it used to be Mark but now I answer to [Dmitri](manager)"
    - "[Sue](manager) signs mine, and [Bill](cover) will take my calls"
  cover:
    - "[Mark](cover) said he'd do it"
    - "I'm handing everything to [Olga](cover)"
    - "[Rob](cover), and it's [Sunita](manager) who has to approve it by the way"
    - "nobody yet, the bill run can wait"
  manager cover:
    - "[Dmitri](manager) and [Sue](cover)"
    - "[Fatima](cover) is standing in, [Mark](manager) is my boss"
  read_back:
    - "no I'm in again on [the 11th](back)"
    - "[Olga](manager) is my manager, she isn't covering"
    - "it only uses [four](days) days"
    - "I stop work from [Tuesday](first)"
    - "yes, so that leaves me 9"
    - "no, [Bill](cover) is looking after things"
