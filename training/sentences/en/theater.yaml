# Model-written sentences for a made-up line: a playhouse box office.
slots:
  show_title:
    values: [The Glass Orchard, Midnight in Tulsa, Proof, Paper Lanterns, Company, A Winter Wedding, Rent]
    called:
      - [show_title, show title, Title of the play]
      - [production, production, Which production to see]
      - [play, play, Name of the show]
      - [performance_name, performance name, Show the tickets are for]
      - [title, title, The stage show being booked]
  ticket_count:
    kind: number
    called:
      - [ticket_count, ticket count, Number of tickets to buy]
      - [seats, seats, How many seats are wanted]
      - [admissions, admissions, Admissions on the order]
      - [qty, qty, Quantity of tickets]
      - [patrons, patrons, People attending the show]
  show_date:
    kind: date
    called:
      - [show_date, show date, Day of the performance]
      - [date, date, Date to see the play]
      - [performance_day, performance day, Which day to attend]
      - [night, night, Night the tickets are for]
      - [attend_on, attend on, When the patron is going]
  section:
    values: [orchestra, mezzanine, balcony, box]
    called:
      - [section, section, Seating section of the house]
      - [seating_area, seating area, Where the seats should be]
      - [tier, tier, Level of the theater]
      - [zone, zone, Part of the auditorium]
      - [seat_type, seat type, Kind of seating wanted]
sentences:
  "":
    - "Hi! I've heard that [The Glass Orchard](show_title) is really good. Could you get me [two](ticket_count)?"
    - "We have company coming on Friday, and I'd like to take them out [Saturday](show_date)."
    - "I just paid rent so I'm broke. Is there a cheap one playing?"
    - "Hello, I would like [4](ticket_count) good seats in the [mezzanine](section) for [Paper Lanterns](show_title)."
    - "I'm so bored today. Maybe something like [Midnight in Tulsa](show_title)?"
    - "Is this the box office? I need [three](ticket_count) admissions for [the 6th](show_date)."
    - "My niece plays in the orchestra and I promised I'd come. [One](ticket_count) ticket, please."
    - "I wouldn't mind [Rent](show_title), it got 5 stars in the paper."
    - "Anything on [tonight](show_date)? There's [five](ticket_count) of us theater nerds."
    - "Find me one that's okay for a kid who's 9 years old."
    - "wanna see [Company](show_title) from the [balcony](section), [next friday](show_date)"
  show_title:
    - "Everyone at work is talking about [A Winter Wedding](show_title)."
    - "[Proof](show_title), please. And make it for [three](ticket_count)."
    - "Do I need proof of age for any of them?"
    - "Whatever the Lakeshore Dance Company is doing."
    - "Oh, the funny one. I think it's [Paper Lanterns](show_title)?"
    - "I hear [Midnight in Tulsa](show_title) is a tearjerker, let's do that."
  ticket_count:
    - "Get me [four](ticket_count) of them, in row 10 if you can."
    - "Just [one](ticket_count) please. I enjoy my own company."
    - "We're [six](ticket_count) old college friends."
    - "I need [2](ticket_count), for [the 19th](show_date)."
    - "Hmm. Are they still 60 bucks each?"
    - "[Eight](ticket_count) spots, up in the [balcony](section)."
  show_date:
    - "[The 12th](show_date) would be great. It's her birthday."
    - "Not today, I'm beat. [Thursday](show_date)?"
    - "[Today](show_date) works if there's a matinee."
    - "[march 21](show_date), [two](ticket_count) entrances please"
    - "Tomorrow is too soon to find a sitter."
  section:
    - "Let's splurge on a [box](section)!"
    - "[Orchestra](section), please. My mom can't do 3 flights of stairs."
    - "Anywhere I can hear the orchestra well."
    - "I've heard the [mezzanine](section) has the best view. [Three](ticket_count) there."
    - "Which one is closest to the exit?"
  show_title ticket_count:
    - "[Two](ticket_count) for [The Glass Orchard](show_title), thanks so much."
    - "I'd love to catch [Proof](show_title). We'd be [five](ticket_count) folks."
    - "It's for [seven](ticket_count). Pick a happy one for us."
  read_back:
    - "Lovely. That's everything for today."
    - "Oh, I need [three](ticket_count), not two."
    - "Sorry, I was hoping for [Company](show_title) on [the 28th](show_date)."
    - "Yes. Will the email work as proof of purchase?"
    - "Could we sit in the [orchestra](section) instead?"
    - "Good. Does it really have 2 intermissions?"
    - "no is [5](ticket_count) tickets, thank you"
