# Model-written sentences for a made-up line: a same-day and overnight courier.
slots:
  sender:
    values: [Leeds, Bristol, Reading, Bath, Glasgow, Derby, Norwich, Swansea, Luton]
    called:
      - [coll_town, collection town, ""]
      - [sender_city, sender's city, Where the parcel is picked up]
      - [ship_from, ship from, ""]
      - [consignor_loc, consignor location, Town of the person sending the goods]
      - [orig, origin, Place the shipment starts from]
  receiver:
    values: [Leeds, Bristol, Reading, Bath, Glasgow, Derby, Norwich, Swansea, Luton]
    called:
      - [del_town, delivery town, ""]
      - [recipient_city, recipient's city, Where the parcel is delivered]
      - [ship_to, ship to, ""]
      - [consignee_loc, consignee location, Town of the person receiving the goods]
      - [dest, destination, Place the shipment ends up]
  collect:
    kind: date
    called:
      - [coll_dt, collection date, ""]
      - [pickup_day, pickup day, When the driver calls for the parcel]
      - [ready_on, ready on, Day the goods are packed and can be taken]
      - [ship_date, ship date, ""]
      - [dispatch, dispatch date, The day it is sent]
  deliver:
    kind: date
    called:
      - [del_dt, delivery date, ""]
      - [due, due date, When the parcel has to arrive]
      - [needed_by, needed by, Last day on which the recipient can get it]
      - [arrival_day, arrival day, ""]
      - [drop_date, drop date, The day it is handed over at the far end]
  parcels:
    kind: number
    called:
      - [qty, quantity, ""]
      - [parcels, parcels, How many boxes are being sent]
      - [pcs, pieces, ""]
      - [item_count, number of items, Separate packages in the consignment]
      - [n_pkgs, packages, ""]
  weight:
    kind: number
    called:
      - [kg, kg, ""]
      - [weight, weight, Total weight in kilograms]
      - [wt, wt, How heavy the shipment is]
      - [gross_mass, gross mass, What the consignment weighs with its packing]
      - [kilos, kilos, ""]
sentences:
  "":
    - "I've got [three](parcels) boxes in [Leeds](sender) that need to be in [Bristol](receiver) by [Friday](deliver)"
    - "can you pick up [tomorrow](collect) and have it there [Thursday](deliver)"
    - "my customer's in [Norwich](receiver) and our warehouse is in [Derby](sender)"
    - "[2](parcels) cartons [18](weight) kilos [luton](sender) to [swansea](receiver)"
    - "I was reading on your website that you do overnight"
    - "It weighs about [twelve](weight) and it's going up to [Glasgow](receiver)"
    - "it's her birthday on the 14th so it must get there on [the 13th](deliver)"
    - "I'm sending a bath panel to [Reading](receiver)"
    - "you lost one of mine 3 weeks ago"
    - "something needs collecting in [Bath](sender) [today](collect)"
  sender:
    - "it's sitting in our [Derby](sender) office"
    - "[Swansea](sender), unit 9 on the trading estate"
    - "it's addressed to [Leeds](receiver) but it's here with me in [Luton](sender)"
    - "[bristol](sender) and it'll be ready [monday](collect)"
  receiver:
    - "[Glasgow](receiver), they want it by [Wednesday](deliver)"
    - "she lives in [Bath](receiver)"
    - "hold on I'm just reading the label"
    - "head office is in Leeds but this goes to the [Norwich](receiver) branch"
  sender receiver:
    - "[Reading](sender) and [Derby](receiver)"
    - "deliver in [Luton](receiver), collect in [Bristol](sender)"
    - "it starts off in [Glasgow](sender) and ends up in [Swansea](receiver)"
  collect:
    - "come for it on [Tuesday](collect)"
    - "[the 5th](collect), to land on [the 7th](deliver)"
    - "I don't mind so long as they have it on [Monday](deliver)"
    - "we're shut Friday so [Thursday](collect)"
    - "any time after 2 pm really"
  deliver:
    - "[March 10th](deliver) would do"
    - "they need it [Saturday](deliver) and you can have it from [Wednesday](collect)"
    - "[tomorrow](deliver), it's only [4](weight) kg"
  collect deliver:
    - "[monday](collect) [wednesday](deliver)"
    - "there by [the 22nd](deliver), and it's packed and waiting as of [the 19th](collect)"
  parcels:
    - "[four](parcels), coming to [thirty](weight) kilos altogether"
    - "[one](parcels), with 24 mugs inside"
    - "[6](parcels) jiffy bags"
  weight:
    - "the scales say [nine](weight)"
    - "[25](weight), split over [2](parcels) crates"
    - "no idea, it's 60 centimetres long"
    - "roughly [7](weight) and it's worth 200 pounds"
  parcels weight:
    - "[5](parcels) and [40](weight)"
    - "[fifteen](weight) kilos, [three](parcels) of them"
  read_back:
    - "no it's being fetched from [Bath](sender)"
    - "it's heavier than that, [22](weight)"
    - "no, [Friday](deliver) is when it should turn up"
    - "there's [five](parcels) boxes now"
    - "fine, and the buzzer is flat 12"
