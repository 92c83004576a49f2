# Model-written sentences for a made-up line: a dental office.
slots:
  dentist_name:
    values: ["Dr. Okafor", "Dr. Lindqvist", "Dr. Patel", "Dr. Young", "Dr. Moreno", "Dr. Whitaker"]
    called:
      - [dentist_name, dentist name, Dentist the patient will see]
      - [provider, provider, Name of the treating provider]
      - [doctor, doctor, Which doctor is requested]
      - [practitioner, practitioner, Clinician for the visit]
      - [dds, dds, Preferred dentist for the appointment]
  procedure:
    values: [cleaning, filling, crown, whitening, root canal, extraction, checkup]
    called:
      - [procedure, procedure, Dental work to be done]
      - [service, service, Service the patient needs]
      - [visit_type, visit type, Kind of dental visit]
      - [treatment, treatment, Treatment being scheduled]
      - [reason, reason, Purpose of the appointment]
  appt_date:
    kind: date
    called:
      - [appt_date, appt date, Day of the dental visit]
      - [date, date, Date of the appointment]
      - [visit_day, visit day, When the patient comes in]
      - [scheduled_for, scheduled for, Day to put on the calendar]
      - [chair_date, chair date, Date the chair is reserved]
  appt_time:
    kind: time
    called:
      - [appt_time, appt time, Time of the dental visit]
      - [time, time, Time of the appointment]
      - [visit_hour, visit hour, What time the patient comes]
      - [starts_at, starts at, When the visit starts]
      - [chair_time, chair time, Hour the chair is reserved]
sentences:
  "":
    - "Hi there, I'm way overdue for a [cleaning](procedure). I've heard [Dr. Okafor](dentist_name) is really gentle."
    - "I was cleaning the garage and chipped a tooth. Can anyone see me [today](appt_date)?"
    - "My tooth is killing me today. Do you have anything [tomorrow](appt_date) at [9 am](appt_time)?"
    - "I'm filling out your form online and got stuck. Can I just book here?"
    - "hello i need [root canal](procedure), my friend say [Dr. Patel](dentist_name) is the best"
    - "I just moved to Crown Heights and need a dentist. Find me one who's good with kids."
    - "My son is 7 years old and needs a [checkup](procedure). [The 14th](appt_date) would be ideal."
    - "The wedding's on June 5th, so I'd like a [whitening](procedure) on [May 28](appt_date)."
    - "I wouldn't mind [Dr. Moreno](dentist_name) again. Around [3:30](appt_time) if possible?"
    - "Ugh, I think I need a [crown](procedure). I have 2 cracked teeth."
    - "Good morning! Could you squeeze me in [later today](appt_date) for a [filling](procedure)?"
  dentist_name:
    - "Maybe someone like [Dr. Lindqvist](dentist_name)? The reviews are great."
    - "Anyone who isn't too young, no offense."
    - "[Dr. Young](dentist_name), please, on [Thursday](appt_date)."
    - "I used to go to Whitaker Family Dental across town. Whoever you recommend."
    - "My wife raves about [Dr. Whitaker](dentist_name), so I'll try that."
    - "The one with 5 stars, I forgot the name."
  procedure:
    - "Just a regular [checkup](procedure), nothing hurts."
    - "They told me I need an [extraction](procedure). Not thrilled about it."
    - "Not sure. Food keeps filling up a gap in the back."
    - "A [cleaning](procedure), and [Dr. Patel](dentist_name) would be nice."
    - "i think is [filling](procedure), tooth number 14"
  appt_date:
    - "Could we do [the 6th](appt_date)? I'm off that day."
    - "Tomorrow is too soon, I need to work up the nerve. [Next Monday](appt_date)."
    - "[Today](appt_date) works, the sooner the better."
    - "I'm traveling until the 10th, so [the 12th](appt_date) at [8 am](appt_time)."
    - "Let me check, my calendar's acting up today."
  appt_time:
    - "[Two thirty](appt_time). Yes, I know the joke."
    - "I pick up the kids at 3, so [1 pm](appt_time) please."
    - "Is [11:15](appt_time) open? With [Dr. Okafor](dentist_name) ideally."
    - "An early one, if you have it."
    - "[4 pm](appt_time) on [friday](appt_date) thx"
  appt_date appt_time:
    - "Let's try [March 16th](appt_date), say [10 in the morning](appt_time)."
    - "[5 pm](appt_time) is the only time I can do. Any day but today."
    - "Oh, [the 20th](appt_date) I suppose."
    - "For me is good [9:45](appt_time), [this Wednesday](appt_date)."
  read_back:
    - "Yes, thanks. You've been so kind today."
    - "No, it's for a [crown](procedure), not a filling."
    - "Hmm, I hear [Dr. Moreno](dentist_name) is faster. Can I switch?"
    - "Could you make it [the 27th](appt_date) at [noon](appt_time)?"
    - "That's right. I'll be cleaning my teeth extra well till then!"
    - "Sorry, [8:30](appt_time) would be better."
    - "Sounds good. Do I come 15 minutes early?"
