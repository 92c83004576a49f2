# Model-written sentences for a made-up line: moving an appointment at a doctors' surgery.
slots:
  old_day:
    kind: date
    called:
      - [orig_date, original date, ""]
      - [current_appt_date, current appointment date, The day that is booked now]
      - [old_dt, old date, ""]
      - [existing_day, existing booking, Date of the appointment to be moved]
      - [cancel_date, date to give up, ""]
  new_day:
    kind: date
    called:
      - [new_date, new date, ""]
      - [requested_date, requested date, The day the patient would like instead]
      - [resched_dt, reschedule to, ""]
      - [preferred_day, preferred day, Date to which the appointment is moved]
      - [replacement_date, replacement date, ""]
  old_time:
    kind: time
    called:
      - [orig_time, original time, ""]
      - [current_appt_time, current appointment time, The time that is booked now]
      - [old_tm, old time, ""]
      - [existing_slot, existing slot, Time of the appointment to be moved]
      - [booked_time, booked time, ""]
  new_time:
    kind: time
    called:
      - [new_time, new time, ""]
      - [requested_time, requested time, The time the patient would like instead]
      - [resched_tm, reschedule to time, ""]
      - [preferred_slot, preferred slot, Time to which the appointment is moved]
      - [replacement_time, replacement time, ""]
  doctor:
    values: [Patel, Young, Okafor, Brown, Lindqvist, Chen, Long]
    called:
      - [gp, GP, ""]
      - [doctor, doctor, Who the patient wants to see]
      - [clinician, clinician, ""]
      - [provider_name, provider, Physician for the new appointment]
      - [seen_by, seen by, ""]
  age:
    kind: number
    called:
      - [age, age, ""]
      - [patient_age, patient's age, "How old the patient is, in years"]
      - [yrs, years, ""]
      - [age_years, age in years, Age of the person being seen]
      - [how_old, how old, ""]
sentences:
  "":
    - "I'm down for [Tuesday](old_day) at [10 am](old_time) and I need to move it to [Thursday](new_day)"
    - "could I come on [the 14th](new_day) instead of [the 11th](old_day)"
    - "I can't make my [3:30](old_time), is there anything at [5 pm](new_time)"
    - "push [tomorrow](old_day) back to [Friday](new_day) please, with Dr [Chen](doctor)"
    - "My son's [seven](age) and he's meant to see Dr [Patel](doctor) on [Monday](old_day)"
    - "I've been on hold for 20 minutes, that's a long time"
    - "[wednesday](new_day) at [9:15](new_time) would suit me better than the [monday](old_day) I've got"
    - "the letter says [June 6th](old_day) at [2:40 pm](old_time) but I'm away then"
    - "I've had this cough since Saturday"
    - "swap my [11 o'clock](old_time) for a [4 o'clock](new_time)"
  old_day:
    - "it's on [the 19th](old_day), at [ten past two](old_time)"
    - "[Friday](old_day), and I was hoping for [Monday](new_day)"
    - "I booked it yesterday, it's for [March 3rd](old_day)"
    - "I'd like [the 25th](new_day), I forget when the other one is"
  new_day:
    - "[Thursday](new_day) if Dr [Young](doctor) is in"
    - "how about [the 8th](new_day) at [noon](new_time)"
    - "I work Monday so [Tuesday](new_day)"
    - "anything but [Wednesday](old_day), which is what I have now"
  old_day new_day:
    - "[the 4th](old_day), [the 12th](new_day)"
    - "to [Friday](new_day) from [Tuesday](old_day)"
  old_time:
    - "I think you had me at [8:50](old_time)"
    - "it was [half past nine](old_time) but [half past eleven](new_time) is easier"
    - "it's on the card, room 6, hang on"
  new_time:
    - "[4:20](new_time), I finish work at 4 pm"
    - "could you fit me in at [1 pm](new_time)"
    - "[3 pm](new_time) rather than [9 am](old_time)"
  new_day new_time:
    - "[2 pm](new_time) on [the 21st](new_day)"
    - "[tomorrow](new_day) [10:30](new_time)"
  old_day old_time:
    - "[Monday](old_day) at [quarter to twelve](old_time)"
    - "[9 am](old_time) [today](old_day), and I'd like to shift it to [6 pm](new_time)"
  doctor:
    - "Dr [Okafor](doctor) please"
    - "the young lady with the brown hair, I forget her name"
    - "I saw Brown last time but I'd prefer [Lindqvist](doctor)"
    - "[Long](doctor), it's for my mother, she's [82](age)"
  age:
    - "she's just turned [four](age)"
    - "[56](age), and I take 3 tablets a day"
    - "his temperature's 39 and he's [nine](age)"
  read_back:
    - "no, the one I'm cancelling is on [the 17th](old_day)"
    - "I wanted to come in at [2:15](new_time)"
    - "no [Thursday](new_day) is when I can come"
    - "he's [twelve](age), not two"
    - "yes, should I get there 10 minutes early"
