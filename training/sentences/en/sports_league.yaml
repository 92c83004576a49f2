# Model-written sentences for a made-up line: reporting a result to an amateur league.
slots:
  home:
    values: [Rovers, United, Wanderers, Athletic, Rangers, Albion, City, Harriers]
    called:
      - [home, home team, ""]
      - [host, host, The side whose ground it was]
      - [team_h, home side, ""]
      - [home_club, home club, Who played on their own pitch]
      - [hosting_team, hosts, ""]
  away:
    values: [Rovers, United, Wanderers, Athletic, Rangers, Albion, City, Harriers]
    called:
      - [away, away team, ""]
      - [visitor, visitors, The side that travelled]
      - [team_a, away side, ""]
      - [guest_club, visiting club, Who played on the other's pitch]
      - [road_team, road team, ""]
  home_goals:
    kind: number
    called:
      - [hg, home goals, ""]
      - [home_score, home score, Goals scored by the hosts]
      - [score_h, hosts' score, ""]
      - [host_tally, host tally, How many the home side got]
      - [pts_home, home points, ""]
  away_goals:
    kind: number
    called:
      - [ag, away goals, ""]
      - [away_score, away score, Goals scored by the visitors]
      - [score_a, visitors' score, ""]
      - [guest_tally, guest tally, How many the travelling side got]
      - [pts_away, away points, ""]
  cards:
    kind: number
    called:
      - [yc, yellow cards, ""]
      - [bookings, bookings, Players cautioned by the referee]
      - [cautions, cautions, ""]
      - [n_cards, cards, How many were shown a card]
      - [discipline, discipline count, ""]
  crowd:
    kind: number
    called:
      - [att, attendance, ""]
      - [crowd, crowd, How many people watched]
      - [gate, gate, ""]
      - [spectators, spectators, Size of the audience]
      - [turnout, turnout, ""]
sentences:
  "":
    - "[Rovers](home) were at home to [Albion](away)"
    - "[United](away) went to [Harriers](home) and the visitors scored [three](away_goals)"
    - "[wanderers](home) [2](home_goals) [city](away) [1](away_goals)"
    - "I'm ringing from the city, I reffed on pitch 4"
    - "[Athletic](home) hosted [Rangers](away) in front of [120](crowd)"
    - "the hosts got [four](home_goals), the other lot [two](away_goals), and I booked [five](cards)"
    - "we kicked off 20 minutes late on Sunday"
    - "[Albion](away) were away at [City](home), about [sixty](crowd) watching"
  home:
    - "it was at the [Rangers](home) ground"
    - "[Harriers](home), against [Rovers](away)"
    - "[United](away) were the visitors, so [Athletic](home)"
    - "should have been Albion but their pitch flooded so [Wanderers](home)"
  away:
    - "[City](away) came over"
    - "[Rovers](away), and they put [five](away_goals) past them"
    - "[Rangers](away) made the trip to [United](home)"
    - "the ones in blue, they only had 10 men"
  home away:
    - "[Albion](home) and [Harriers](away)"
    - "[Athletic](away) travelled, [City](home) entertained"
    - "[rovers](home) v [wanderers](away)"
  home_goals:
    - "they managed [one](home_goals)"
    - "[3](home_goals), and the away side [3](away_goals) too"
    - "it was 1 at half time and [four](home_goals) by the end"
  away_goals:
    - "[two](away_goals), both from number 9"
    - "[zero](away_goals), against [six](home_goals) for the home team"
    - "[1](away_goals), in minute 88"
  home_goals away_goals:
    - "[2](home_goals) and [0](away_goals)"
    - "visitors [five](away_goals), hosts [one](home_goals)"
  cards:
    - "I took [three](cards) names"
    - "[2](cards), and there were [45](crowd) on the touchline"
    - "[one](cards), their number 6"
  crowd:
    - "maybe [eighty](crowd) turned up"
    - "[200](crowd), we usually get 50"
    - "[35](crowd), and [4](cards) yellows"
  cards crowd:
    - "[6](cards), [150](crowd)"
  read_back:
    - "no, [United](home) were the home side"
    - "the travelling team got [four](away_goals)"
    - "it was [Harriers](away) who were visiting"
    - "only [two](cards) were cautioned"
    - "yes that's it, so they go up to 19 points"
