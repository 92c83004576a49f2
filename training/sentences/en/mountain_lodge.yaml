# Model-written sentences for a made-up line: a chain of mountain lodges.
slots:
  arrival_date:
    kind: date
    called:
      - [arrival_date, arrival date, Day the guests arrive]
      - [stay_start, stay start, First night at the lodge]
      - [check_in_on, check in on, When the stay begins]
      - [from_day, from day, Start of the reservation]
      - [begin_date, begin date, Date the booking opens]
  departure_date:
    kind: date
    called:
      - [departure_date, departure date, Day the guests leave]
      - [stay_end, stay end, Last day at the lodge]
      - [check_out_on, check out on, When the stay is over]
      - [to_day, to day, End of the reservation]
      - [finish_date, finish date, Date the booking closes]
  room_count:
    kind: number
    called:
      - [room_count, room count, Number of rooms to hold]
      - [num_units, num units, How many units are needed]
      - [rooms, rooms, Rooms on the reservation]
      - [qty_rooms, qty rooms, Quantity of guest rooms]
      - [keys, keys, Count of rooms being booked]
  lodge_name:
    values: [Elkhorn Lodge, Tamarack House, Summit, Juniper Hollow, The Pines, Bear Paw Inn]
    called:
      - [lodge_name, lodge name, Name of the lodge]
      - [property, property, Which property to stay at]
      - [place, place, Lodging the guest has chosen]
      - [site_name, site name, The location being booked]
      - [accommodation, accommodation, Where the guest will sleep]
sentences:
  "":
    - "Hi, hope your day's going well! We'd like to come up [the 6th](arrival_date) and stay through [the 9th](departure_date)."
    - "I've heard that [Elkhorn Lodge](lodge_name) is really good. Any chance you have [two](room_count) rooms?"
    - "We want to hike to the summit, so somewhere near the trail. Arriving [Friday](arrival_date)."
    - "Find me one with at least 4 stars, please. It's for 3 people."
    - "hello i would like reserve for [March 12](arrival_date), is possible?"
    - "We have to be out by [Sunday](departure_date), but we could get there as early as [Thursday](arrival_date)."
    - "I had the worst day at work today. Maybe something like [Juniper Hollow](lodge_name) would fix me."
    - "Need [three](room_count) nice quiet rooms for 6 adults, [April 2nd](arrival_date) until [April 5th](departure_date)."
    - "My coworker won't stop talking about [Tamarack House](lodge_name). Can I check in [later today](arrival_date)?"
    - "Do you have one that has a hot tub? We'd head home on [the 15th](departure_date)."
    - "Something tucked away in the pines would be lovely. Just [one](room_count) room."
  arrival_date:
    - "We should roll in on [the 18th](arrival_date). It's a long drive."
    - "I know we're checking out [Monday](departure_date). Let me look at the other."
    - "Oh, [tomorrow](arrival_date), if that's not too short notice. Until [Saturday](departure_date)."
    - "Tomorrow is too soon for us. Say [the 10th](arrival_date)?"
    - "[feb 20](arrival_date) and we need [2](room_count) of them"
  departure_date:
    - "Let's say [the 22nd](departure_date). Thanks for being so patient."
    - "We get there on [Wednesday](arrival_date), and I haven't thought past that."
    - "I have work Tuesday, so [Monday](departure_date)."
    - "I guess [March 3rd](departure_date). And I wouldn't mind [Bear Paw Inn](lodge_name)."
    - "We will staying till [next Sunday](departure_date), 4 persons."
  arrival_date departure_date:
    - "Sure, it's [the 4th](arrival_date) through [the 8th](departure_date)."
    - "I was thinking [the 13th](arrival_date)."
    - "We'd wrap up on [June 9](departure_date), and our first night is [June 6](arrival_date)."
    - "All I know is we leave the lodge on [the 27th](departure_date)."
    - "okay so [friday](arrival_date), [sunday](departure_date). thank u"
  room_count:
    - "Get me [two](room_count). The kids can share."
    - "[One](room_count) is plenty, we're only 2 people."
    - "There's 8 of us, so I guess [four](room_count) doubles."
    - "Hmm, is there a bigger one that sleeps 5?"
    - "[three](room_count) please, starting [the 11th](arrival_date)"
  lodge_name:
    - "People tell me [The Pines](lodge_name) is worth it. Let's try that."
    - "I think [Summit](lodge_name), the one with 5 stars."
    - "Last time we were at the Summit Ridge Motel and hated it. What do you suggest?"
    - "Oh, [Tamarack House](lodge_name) sounds cute! We'd be there till [the 30th](departure_date)."
    - "Whichever one is under 10 miles from the lake."
  read_back:
    - "Yep, all good. Thank you for everything today."
    - "Could we stay a little longer, to [the 12th](departure_date)?"
    - "Sorry, we actually show up on [the 7th](arrival_date)."
    - "No, make it [three](room_count). My in-laws are coming now, ugh."
    - "Hmm, do you have a cheaper one?"
    - "On second thought I'd like to give [Elkhorn Lodge](lodge_name) a shot."
    - "That's right. Is it okay that we have 2 dogs?"
    - "No it is [May 5](arrival_date) to [May 7](departure_date), sorry for confusion."
