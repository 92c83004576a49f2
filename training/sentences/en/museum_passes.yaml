# Model-written sentences for a made-up line: museum passes.
slots:
  museum:
    values: [Hartwell Gallery, Museum of Flight and Sea, Discovery, Pioneer Village, Glassworks, The Mint]
    called:
      - [museum, museum, Museum the passes are for]
      - [venue, venue, Which venue to visit]
      - [attraction, attraction, Name of the attraction]
      - [site, site, Site the visitor wants to see]
      - [institution, institution, Place that issues the admission]
  pass_count:
    kind: number
    called:
      - [pass_count, pass count, Number of passes to issue]
      - [admissions, admissions, How many admissions are needed]
      - [visitors, visitors, People coming to the museum]
      - [qty, qty, Quantity of entry passes]
      - [group_size, group size, Size of the visiting group]
  visit_date:
    kind: date
    called:
      - [visit_date, visit date, Day of the museum visit]
      - [valid_on, valid on, Date the passes are valid]
      - [entry_day, entry day, Day of entry]
      - [date, date, When the group is coming]
      - [admit_date, admit date, Date printed on the pass]
  entry_time:
    kind: time
    called:
      - [entry_time, entry time, Timed entry for the passes]
      - [slot, slot, Time slot for admission]
      - [arrive_at, arrive at, When the group arrives]
      - [admit_time, admit time, Hour of admission]
      - [time, time, Time of the visit]
sentences:
  "":
    - "Hi, we're in town for 3 days and I've heard [Glassworks](museum) is a must."
    - "Could you go ahead and get me [three](pass_count) day passes for [tomorrow](visit_date)?"
    - "It's pouring today, so we need something indoors. Maybe something like [Hartwell Gallery](museum)?"
    - "I made a discovery, my kids like history! Got one they'd enjoy?"
    - "hello, [two](pass_count) entries for [Pioneer Village](museum) at [10 am](entry_time) please"
    - "I'm a teacher bringing [22](pass_count) very loud students on [the 8th](visit_date). We have 2 buses."
    - "I wouldn't mind [The Mint](museum). Is it open [later today](visit_date)?"
    - "Find me one that has dinosaurs. My grandson is 5 years old."
    - "We're staying at the Discovery Bay Resort. What's within 10 miles?"
    - "Good afternoon! I'd like [four](pass_count) for the [Museum of Flight and Sea](museum)."
    - "Can we get in around [1:30](entry_time)? There's [five](pass_count) of us and 2 strollers."
  museum:
    - "My neighbor said [Discovery](museum) is really fun."
    - "The one with the mint green dome. I forget what it's called."
    - "Let's try [Hartwell Gallery](museum), for [two](pass_count)."
    - "I am curious of [Glassworks](museum), it has 5 stars."
    - "A free one, if that exists."
    - "[Pioneer Village](museum) sounds like a hoot. [Sunday](visit_date), please."
  pass_count:
    - "[Six](pass_count) general admissions, please and thanks."
    - "Just [one](pass_count). I like to take my time."
    - "Make it for [three](pass_count), we want to see all 4 floors."
    - "I'll take [two](pass_count) of those, for [11 am](entry_time)."
    - "Does a baby need one?"
    - "we are [7](pass_count) peoples"
  visit_date:
    - "We were thinking [the 6th](visit_date)."
    - "Today's kind of shot. Let's do [Wednesday](visit_date)."
    - "[Today](visit_date), if there's still room for [four](pass_count)."
    - "We fly home Monday so [Saturday](visit_date) is best."
    - "[April 18](visit_date), at [2 pm](entry_time) maybe"
  entry_time:
    - "[Ten](entry_time) is good, before the crowds."
    - "We have lunch at noon, so [1:15](entry_time)."
    - "How about [3 pm](entry_time)? And get me [five](pass_count) wristbands."
    - "Whichever one is quietest."
    - "[9:30 am](entry_time) on [the 25th](visit_date), thank you kindly"
  pass_count visit_date:
    - "[Four](pass_count) of us on [the 4th](visit_date)."
    - "[Friday](visit_date), and I'll need [nine](pass_count) spots."
    - "Only [two](pass_count). I'll know the day by tomorrow."
  read_back:
    - "That's great, I'm so excited today!"
    - "Oh, sorry, it should be [five](pass_count) folks."
    - "Hmm, I've heard [The Mint](museum) is better. Switch me to that?"
    - "No, [the 16th](visit_date) at [noon](entry_time)."
    - "Yes. Can we bring 2 backpacks in?"
    - "Is there a cheaper one?"
    - "Please make it just [one](pass_count), my friend is sick today."
