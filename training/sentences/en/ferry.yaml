# Model-written sentences for a made-up line: a car ferry.
slots:
  from:
    values: [Dover, Calais, Hull, Rotterdam, Holyhead, Dublin, Cork, Poole, Cherbourg, Bilbao]
    called:
      - [port_from, port from, ""]
      - [departure_port, departure port, Harbour where the crossing begins]
      - [embark, embarkation, Where the passenger boards the ship]
      - [src, from, ""]
      - [sailing_from, sailing from, The port the customer leaves from on the outward leg]
      - [origin, origin, Starting port]
  to:
    values: [Dover, Calais, Hull, Rotterdam, Holyhead, Dublin, Cork, Poole, Cherbourg, Bilbao]
    called:
      - [port_to, port to, ""]
      - [arrival_port, arrival port, Harbour where the crossing ends]
      - [disembark, disembarkation, Where the passenger gets off the ship]
      - [dst, to, ""]
      - [sailing_to, sailing to, The port the customer is bound for on the outward leg]
      - [destination, destination, Port of arrival]
  out:
    kind: date
    called:
      - [dt_out, outbound, ""]
      - [sailing_date, sailing date, Day of the outward crossing]
      - [depart, departure date, ""]
      - [travel_day, day of travel, When the customer wants to cross]
      - [leg1_date, first leg, Date on which the trip starts]
  back:
    kind: date
    called:
      - [dt_ret, return, ""]
      - [return_sailing, return sailing, Day of the crossing home]
      - [inbound, inbound date, ""]
      - [coming_back, coming back, When the customer wants to come home]
      - [leg2_date, second leg, Date on which the trip ends]
  people:
    kind: number
    called:
      - [pax, pax, ""]
      - [passengers, passengers, "How many people are travelling, driver included"]
      - [party_size, party size, ""]
      - [num_travellers, travellers, Head count for the booking]
      - [persons, persons, Number of tickets needed]
  cars:
    kind: number
    called:
      - [veh, vehicles, ""]
      - [cars, cars, How many cars go on the car deck]
      - [vehicle_count, number of vehicles, Cars or vans being taken on board]
      - [n_cars, cars, ""]
      - [deck_spaces, deck spaces, One space for each motor vehicle]
sentences:
  "":
    - "[Dover](from) to [Calais](to) on [Friday](out), [four](people) of us and [one](cars) car"
    - "I need to get over to [Dublin](to) and [Holyhead](from) is my nearest port"
    - "we'd sail on [the 3rd of June](out) and come home on [the 17th](back)"
    - "have you got anything into [Rotterdam](to) out of [Hull](from) [tomorrow](out)"
    - "hi yeah [2](cars) vans [5](people) blokes [cherbourg](to) [monday](out)"
    - "My sister went to Bilbao with you last May and said to ring"
    - "[Poole](from) is where we'd get on, and we'd get off at [Cherbourg](to)"
    - "I have to be home by [Sunday](back) so I thought I'd go over on [Thursday](out)"
    - "is the 7 o'clock boat running late"
    - "a crossing for [three](people), bound for [Cork](to)"
  from:
    - "[Hull](from) please"
    - "we live in Cork but we'll be boarding at [Dublin](from)"
    - "well we're heading for [Calais](to), so [Dover](from) I suppose"
    - "[holyhead](from) on [the 12th](out) with [2](cars) cars"
    - "one moment, I'll ask my husband"
  to:
    - "over to [Bilbao](to), there'll be [six](people) of us"
    - "[Calais](to), and back again on [Tuesday](back)"
    - "it's [Cork](to) we want, leaving out of [Poole](from)"
    - "not Calais this time, [Rotterdam](to)"
  from to:
    - "[Hull](from) [Rotterdam](to)"
    - "to [Dover](to) from [Calais](from)"
    - "we want to land at [Holyhead](to), setting off from [Dublin](from)"
    - "the [Poole](from) to [Bilbao](to) one"
  out:
    - "[August 2nd](out) through [August 16th](back)"
    - "we're coming back on [the 20th](back) so let's go on [the 13th](out)"
    - "[saturday](out) if there's room for [3](cars) motors"
    - "the wedding's on Sunday so we should cross on [Friday](out)"
  back:
    - "[the 28th](back), we've got the cottage for 2 weeks"
    - "we'd head home [next Wednesday](back)"
    - "hang on, I'd rather go out on [Monday](out) and return [Thursday](back)"
    - "school starts on September 4th, I'll have to work it out"
  out back:
    - "[the 9th of July](out) and [the 23rd of July](back)"
    - "home on [Sunday](back), out on [Friday](out)"
  people:
    - "[five](people), in [two](cars) cars"
    - "just [2](people) and we've got 3 bikes on the roof"
    - "we're taking [one](cars) car and there are [four](people) in it"
  cars:
    - "[one](cars), it's about 5 metres long"
    - "[two](cars), with [seven](people) people between them"
  people cars:
    - "[3](people) and [1](cars)"
    - "[one](cars) camper, [four](people) travelling"
  read_back:
    - "no, we get on at [Calais](from)"
    - "the trip home should be [the 19th](back), not the 18th"
    - "make it [five](people) of us, my son's coming now"
    - "yes and do we check in 45 minutes before"
    - "other way round, [Dublin](from) to [Holyhead](to)"
