# Model-written sentences for a made-up line: apartment tours.
slots:
  building:
    values: [Maple Court, The Wexford, Harbor Lofts, Parkside, Cedar Commons, The View, Alder Flats]
    called:
      - [building, building, Building the prospect wants to tour]
      - [property_name, property name, Name of the apartment complex]
      - [community, community, Which community to visit]
      - [listing, listing, The listing to be shown]
      - [complex, complex, Apartment building for the showing]
  tour_date:
    kind: date
    called:
      - [tour_date, tour date, Day of the apartment tour]
      - [showing_day, showing day, Date to see the unit]
      - [visit_on, visit on, When the prospect comes by]
      - [appt_date, appt date, Date of the viewing appointment]
      - [date, date, Day for the walkthrough]
  tour_time:
    kind: time
    called:
      - [tour_time, tour time, Time of the apartment tour]
      - [showing_time, showing time, Hour to see the unit]
      - [visit_at, visit at, What time the prospect comes]
      - [appt_time, appt time, Time of the viewing appointment]
      - [slot, slot, Start time for the walkthrough]
  visitors:
    kind: number
    called:
      - [visitors, visitors, People attending the tour]
      - [attendee_count, attendee count, How many are coming]
      - [party_size, party size, Size of the visiting party]
      - [num_guests, num guests, Guests to sign in]
      - [badges, badges, Visitor badges to prepare]
sentences:
  "":
    - "Hi, I drove past [Maple Court](building) and fell in love. Could I see it [Saturday](tour_date)?"
    - "I've heard that [The Wexford](building) is really well kept. I'd love a peek inside."
    - "I care most about the view, so a high floor. Can I come at [4 pm](tour_time)?"
    - "I saw your ad today for a 2 bedroom. Is it still around?"
    - "Good day, me and roommates, [three](visitors) people, want to visit [Harbor Lofts](building)."
    - "Any openings [later today](tour_date)? I get off at 5, so [5:30](tour_time) would be great."
    - "I need to move by March 1st, so I'd like to tour [this Thursday](tour_date)."
    - "Can you show me one that has a balcony? Maybe something like [Alder Flats](building)."
    - "Hello! Put [two](visitors) of us down for [the 9th](tour_date) at [11 am](tour_time), please."
    - "I work at Parkside Animal Hospital and want to live close. What can I look at?"
    - "hey can i check out [Cedar Commons](building) [tomorrow](tour_date), the one with 2 baths"
  building:
    - "I wouldn't mind [Parkside](building). The photos looked great."
    - "It's called [The View](building), I believe."
    - "Whichever has the view of the water. I forget the name."
    - "My cousin loves [Harbor Lofts](building), so let's start there, on [Monday](tour_date)."
    - "The cheaper one, the one with 4 stars."
    - "I am interesting in [Maple Court](building), unit 12."
  tour_date:
    - "[The 6th](tour_date) would be lovely, thank you."
    - "I'm swamped today. Could we try [Wednesday](tour_date)?"
    - "[Today](tour_date) works! Say [3 pm](tour_time)?"
    - "Tomorrow is too soon, sorry. What else is there?"
    - "Let's shoot for [Feb 11](tour_date). There'll be [four](visitors) of us."
    - "I fly back on Sunday so it has to be [Friday](tour_date)."
  tour_time:
    - "Oh, [ten](tour_time) would be perfect."
    - "I have a meeting at 1, so make it [2:30](tour_time)."
    - "Around [6 pm](tour_time), and it'll be [two](visitors) adults."
    - "[noon](tour_time) is ok for me, on [the 18th](tour_date)"
    - "Is it a long one? I only have 30 minutes."
  tour_date tour_time:
    - "How does [next Tuesday](tour_date) at [9:30 am](tour_time) sound?"
    - "[Four in the afternoon](tour_time), on [the 23rd](tour_date), if you can swing it."
    - "Let's say [the 3rd](tour_date). I'm open on time."
    - "Not today, please. But any day at [5 pm](tour_time)."
  visitors:
    - "Just [one](visitors), little old me."
    - "It'll be [three](visitors) nosy folks, haha. My parents insist."
    - "Make it for [two](visitors). We want to see the 3 bedroom."
    - "We come [4](visitors) persons at [1 pm](tour_time)."
    - "Do I count my baby? She's 6 months old."
  read_back:
    - "Great, see you then. Have a good one today!"
    - "Sorry, I meant [Alder Flats](building)."
    - "Could we do [the 12th](tour_date) instead? Something came up tomorrow."
    - "It's [five](visitors) now, and [10:15](tour_time) is better."
    - "Yes please. Is it the one with 8 floors?"
    - "No, a bit later, like [4:45](tour_time)."
    - "Correct. I can't wait to see the view."
