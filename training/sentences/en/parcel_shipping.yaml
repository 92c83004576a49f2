# Model-written sentences for a made-up line: shipping boxes.
slots:
  ship_from:
    values: [Boise, Reno, Tucson, Omaha, Spokane, Santa Fe, Buffalo, Little Rock]
    called:
      - [ship_from, ship from, City the parcel is sent from]
      - [sender_city, sender city, Where the sender is]
      - [origin, origin, Starting city of the shipment]
      - [pickup_city, pickup city, City where we collect the boxes]
      - [dispatch_city, dispatch city, Where the shipment leaves]
  ship_to:
    values: [Boise, Reno, Tucson, Omaha, Spokane, Santa Fe, Buffalo, Little Rock]
    called:
      - [ship_to, ship to, City the parcel is sent to]
      - [recipient_city, recipient city, Where the recipient is]
      - [destination, destination, Final city of the shipment]
      - [delivery_city, delivery city, City where we deliver the boxes]
      - [consignee_city, consignee city, Where the shipment arrives]
  package_count:
    kind: number
    called:
      - [package_count, package count, Number of packages to ship]
      - [pieces, pieces, Pieces in the shipment]
      - [num_boxes, num boxes, How many boxes there are]
      - [qty, qty, Quantity of parcels]
      - [labels, labels, Shipping labels to print]
  ship_date:
    kind: date
    called:
      - [ship_date, ship date, Day the shipment goes out]
      - [pickup_day, pickup day, Date we collect the parcels]
      - [send_on, send on, When to send the boxes]
      - [date, date, Date of shipping]
      - [tender_date, tender date, Day the carrier takes them]
sentences:
  "":
    - "Hi! My grandson's at college in [Tucson](ship_to) and I baked him cookies. Just [one](package_count) box."
    - "I'm in [Boise](ship_from) and have [three](package_count) pretty heavy cartons to send."
    - "I sold a lamp today! The buyer lives in [Omaha](ship_to)."
    - "hello, i want send [2](package_count) parcel, they must arrive in [Reno](ship_to), i stay in [Spokane](ship_from)"
    - "Can I ship buffalo jerky? It'd go out [tomorrow](ship_date)."
    - "We've got [twelve](package_count) crates leaving [Santa Fe](ship_from) on [the 6th](ship_date)."
    - "It weighs 14 pounds and it's bound for [Little Rock](ship_to). What's that run?"
    - "Could someone come by [later today](ship_date)? Our warehouse is in [Buffalo](ship_from)."
    - "I need to mail a little rock collection to my niece in [Boise](ship_to)."
    - "Find me a cheap option, one that has tracking, out of [Reno](ship_from)."
    - "Good morning. [Four](package_count) small packages leaving for [Spokane](ship_to), please."
  ship_from:
    - "I'm here in [Omaha](ship_from). Born and raised!"
    - "They're meant for my aunt in [Santa Fe](ship_to)."
    - "[Tucson](ship_from), and they need to reach [Buffalo](ship_to)."
    - "The delivery address is in [Reno](ship_to), does that help?"
    - "You'd collect them in [Little Rock](ship_from), all [five](package_count)."
  ship_to:
    - "[Spokane](ship_to), please. It's a birthday present."
    - "I'm mailing it out of [Boise](ship_from). Let me dig up her address."
    - "My customer is located in [Buffalo](ship_to)."
    - "It originates in [Omaha](ship_from) and winds up in [Tucson](ship_to)."
    - "It's a shop called Reno Brothers Hardware. I'll find the town."
  ship_from ship_to:
    - "Sure, [Reno](ship_from) and [Boise](ship_to)."
    - "The receiver's in [Little Rock](ship_to), and I'm in [Santa Fe](ship_from)."
    - "It's headed out to [Omaha](ship_to)."
    - "The stuff is sitting in [Spokane](ship_from) right now."
  package_count:
    - "[Two](package_count) big brown boxes, around 30 pounds each."
    - "Just [one](package_count), with 6 mugs inside."
    - "I've got [seven](package_count) of them. They start out in [Tucson](ship_from)."
    - "Depends, do you have one that fits 20 books?"
    - "is [3](package_count), for [friday](ship_date)"
    - "Print me [four](package_count), please."
  ship_date:
    - "[The 11th](ship_date) should be fine."
    - "Her birthday's on the 20th, so send it [the 15th](ship_date)."
    - "[Today](ship_date) works. They're all taped up."
    - "Tomorrow is too soon, I still have to wrap. [Monday](ship_date)."
    - "I'm not home today, what else do you have?"
  read_back:
    - "Yes, perfect. Thanks for all the help today."
    - "No, [Buffalo](ship_from) is where I'm sending from."
    - "Oops, she moved. She's in [Reno](ship_to) now."
    - "There's actually [six](package_count) pieces."
    - "Hmm, is there a faster one? 5 days is a lot."
    - "Please do [the 9th](ship_date), departing [Omaha](ship_from)."
    - "That's right. It's about 800 miles, I think."
