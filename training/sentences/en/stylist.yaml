# Model-written sentences for a made-up line: a hair studio.
slots:
  stylist_name:
    values: [Jasmine, Rocco, Destiny, Mei Lin, Tyrell, Angel, Svetlana]
    called:
      - [stylist_name, stylist name, Stylist the client wants]
      - [artist, artist, Who will do the hair]
      - [staff, staff, Name of the hairdresser]
      - [book_with, book with, Team member to book with]
      - [pro, pro, Preferred salon professional]
  service:
    values: [balayage, trim, blowout, perm, highlights, fade, keratin treatment]
    called:
      - [service, service, Hair service to be done]
      - [service_type, service type, Kind of salon service]
      - [treatment, treatment, What the client is getting]
      - [menu_item, menu item, Item from the service menu]
      - [style, style, The look being booked]
  visit_date:
    kind: date
    called:
      - [visit_date, visit date, Day of the salon visit]
      - [date, date, Date of the hair appointment]
      - [booking_day, booking day, Which day to book]
      - [appt_on, appt on, When the client comes in]
      - [day, day, Day the chair is held]
  visit_time:
    kind: time
    called:
      - [visit_time, visit time, Time of the salon visit]
      - [time, time, Time of the hair appointment]
      - [booking_hour, booking hour, Which hour to book]
      - [appt_at, appt at, What time the client comes]
      - [start, start, When the service starts]
sentences:
  "":
    - "Hey hey! My hair is a disaster today. Can I get a [trim](service) on [Friday](visit_date)?"
    - "I've heard that [Rocco](stylist_name) is amazing with curls. Is he taking new people?"
    - "I want a color that won't fade. Maybe something like [balayage](service)?"
    - "You'd be an angel if you could fit me in [later today](visit_date)."
    - "hi, i want make [keratin treatment](service) with [Svetlana](stylist_name), [the 9th](visit_date)"
    - "I have a party at 8, so a [blowout](service) at [5:30 pm](visit_time) would be perfect."
    - "Find me one who's good with gray hair. I'm 62 years old."
    - "My sister got [highlights](service) from [Mei Lin](stylist_name) and now I want the same."
    - "We're having a blowout party on Saturday, so I need to come in [Thursday](visit_date)."
    - "What's up, I need a [fade](service). I wouldn't mind [Tyrell](stylist_name)."
    - "It must be destiny, I just walked by your shop. Anything at [2 pm](visit_time)?"
  stylist_name:
    - "Oh, [Jasmine](stylist_name) if she's around. She's the best."
    - "Whoever used that jasmine shampoo on me last time."
    - "People keep telling me to try [Destiny](stylist_name)."
    - "I used to go to Angel Nails and Spa, so I don't know anybody there."
    - "[Angel](stylist_name) please, at [10:30](visit_time)."
    - "You're an angel for asking, but anybody's fine."
  service:
    - "I'm thinking a [perm](service). Is that crazy?"
    - "Just a [trim](service), like 2 inches."
    - "Can you give me the highlights of what you offer?"
    - "I've always wanted to try [balayage](service). [Tomorrow](visit_date), maybe?"
    - "I need to trim my budget, so what's the cheapest one?"
  visit_date:
    - "[The 17th](visit_date), pretty please."
    - "I can't today, I've got the kids. [Sunday](visit_date)?"
    - "[Today](visit_date) is fine! With [Rocco](stylist_name), if he's free."
    - "Prom is on the 24th, so [the 23rd](visit_date)."
    - "for me better [next tuesday](visit_date), [6 pm](visit_time)"
  visit_time:
    - "Let's do [eleven](visit_time). I like to sleep in."
    - "[4:15](visit_time), and add that it's for [highlights](service)."
    - "I'm off at 3, so how about [3:45](visit_time)?"
    - "Do you have a later one?"
    - "Around [noon](visit_time) would be super, thanks."
  visit_date visit_time:
    - "How about [Saturday](visit_date) at [9 am](visit_time)?"
    - "[1 pm](visit_time) on [the 2nd](visit_date). Thank youuu."
    - "Tomorrow's too soon, but [Feb 12](visit_date) is good."
    - "Any day really, so long as it's at [5 pm](visit_time)."
  read_back:
    - "Yay, perfect! Thanks for your help today."
    - "Wait, I wanted a [blowout](service)."
    - "Actually my friend says [Mei Lin](stylist_name) is really good. Can I have her?"
    - "Yes. I just hope it doesn't fade too fast."
    - "Ooh, sorry, can it be [the 30th](visit_date)?"
    - "No, [2:30](visit_time) please, with [Tyrell](stylist_name)."
    - "Yep, you're an angel. Bye!"
