# Model-written sentences for a made-up line: moving a counseling session.
slots:
  current_date:
    kind: date
    called:
      - [current_date, current date, Day the session is now booked]
      - [old_date, old date, Date of the existing appointment]
      - [original_day, original day, The day being given up]
      - [move_from, move from, Date to move the session from]
      - [existing_date, existing date, When the visit is currently scheduled]
  new_date:
    kind: date
    called:
      - [new_date, new date, Day the session should move to]
      - [requested_date, requested date, Date the client wants instead]
      - [replacement_day, replacement day, The day being asked for]
      - [move_to, move to, Date to move the session to]
      - [rescheduled_date, rescheduled date, When the visit will now happen]
  new_time:
    kind: time
    called:
      - [new_time, new time, Time wanted for the session]
      - [requested_time, requested time, Hour the client would like]
      - [start_time, start time, When the moved session starts]
      - [time, time, Time of the new appointment]
      - [preferred_hour, preferred hour, Preferred time of day]
  counselor:
    values: [Dana Whitlock, Marcus Bell, Priya Raman, Hope, Elena Sorokin, Tom Aldridge]
    called:
      - [counselor, counselor, Counselor the client sees]
      - [therapist, therapist, Name of the therapist]
      - [clinician, clinician, Who leads the session]
      - [provider_name, provider name, Provider for the appointment]
      - [staff_member, staff member, Which counselor to book]
sentences:
  "":
    - "Hi, I'm so sorry, but I can't make my session on [Tuesday](current_date). Could I come [Thursday](new_date) instead?"
    - "I hope you can help. I'm down for [the 6th](current_date) and it no longer works."
    - "Hello. I'd like to come in on [the 15th](new_date) rather than my usual day."
    - "I'm feeling a lot better today. Can we push my [Friday](current_date) visit out to [January 22](new_date)?"
    - "good day, i have meeting with [Priya Raman](counselor) on [March 3](current_date), need to change"
    - "Would [next Monday](new_date) at [4 pm](new_time) be open? It'd replace the one on [the 8th](current_date)."
    - "I've heard [Marcus Bell](counselor) is really good with anxiety. Could my next one be with him?"
    - "Something came up and I have to bail on [today](current_date). So sorry!"
    - "Any way to get in sooner, like [later today](new_date)? It's been a rough 2 weeks."
    - "I see [Hope](counselor), and I'm currently booked for [the 19th](current_date)."
    - "Swap my [Wednesday](current_date) for a [Saturday](new_date), would you? Thanks a million."
  current_date:
    - "It's on [the 11th](current_date), I'm pretty sure."
    - "I don't remember, but I'd like it to be [Friday](new_date)."
    - "Right now it's [tomorrow](current_date). I'd prefer [the 20th](new_date)."
    - "[Feb 4](current_date), with [Dana Whitlock](counselor)."
    - "I got the reminder today but deleted it. Can you look?"
  new_date:
    - "Let's try [the 13th](new_date). Fingers crossed."
    - "Well, the one I'm giving up is [Monday](current_date). What's free?"
    - "Tomorrow is too soon. Maybe [next Thursday](new_date) at [6 pm](new_time)?"
    - "[Today](new_date) works if she has a gap."
    - "I am free in [March 10](new_date), in place of [March 8](current_date)."
  current_date new_date:
    - "It's [the 5th](current_date) now, and I'm hoping for [the 12th](new_date)."
    - "I want [Friday](new_date). I have [Tuesday](current_date)."
    - "Um, [the 21st](current_date)."
    - "The day that would suit me better is [April 2nd](new_date)."
    - "[monday](current_date), [wednesday](new_date). sorry for the hassle"
  new_time:
    - "Could we do [5:30](new_time)? I'm off work at 5."
    - "[Noon](new_time) is great, on [the 26th](new_date)."
    - "I hope there's a morning one."
    - "Say [9 am](new_time). And do cancel [the 14th](current_date), please."
    - "[3 pm](new_time), for the full 50 minutes"
  counselor:
    - "I've been seeing [Elena Sorokin](counselor) for about 2 years."
    - "Her name is [Hope](counselor). She's wonderful."
    - "I wouldn't mind [Tom Aldridge](counselor), if mine is busy."
    - "I was referred by New Hope Recovery Center, I don't know the name."
    - "Maybe someone like [Dana Whitlock](counselor), at [2 pm](new_time)."
  read_back:
    - "Yes. Thank you for being so understanding today."
    - "No, the old one is [the 7th](current_date)."
    - "Sorry, I'd like it to land on [the 18th](new_date)."
    - "Other way around! I'm dropping [Thursday](current_date) and taking [Monday](new_date)."
    - "That's correct, and I hope there's no fee."
    - "Could it be [11 am](new_time) with [Priya Raman](counselor)?"
    - "Okay. That's all I've got today."
