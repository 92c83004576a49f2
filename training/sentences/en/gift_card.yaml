# Model-written sentences for a made-up line: a staff scheme for sending gift cards to colleagues.
slots:
  giver:
    values: [Alice, Ben, Carmen, Frank, Holly, Imran, Pat, Grant, Yusuf]
    called:
      - [sender, sender, ""]
      - [from_name, from, Who is giving the gift]
      - [payer, payer, The person who is charged]
      - [purchaser, purchaser, ""]
      - [signed_by, signed by, Whose name goes at the bottom of the message]
      - [donor, giver, ""]
  getter:
    values: [Alice, Ben, Carmen, Frank, Holly, Imran, Pat, Grant, Yusuf]
    called:
      - [recipient, recipient, ""]
      - [to_name, to, Who is getting the gift]
      - [payee, payee, The person who can spend it]
      - [beneficiary, beneficiary, ""]
      - [addressed_to, addressed to, Whose name goes on the envelope]
      - [awardee, winner, ""]
  value:
    kind: number
    called:
      - [val, value, ""]
      - [amount, amount, Money loaded on each card]
      - [denomination, denomination, ""]
      - [credit, credit, What one voucher is worth]
      - [usd_each, dollars each, ""]
  cards:
    kind: number
    called:
      - [qty, qty, ""]
      - [cards, cards, How many vouchers to issue]
      - [n_vouchers, vouchers, ""]
      - [copies, copies, Number of gift cards in the order]
      - [count, count, ""]
  send:
    kind: date
    called:
      - [send_dt, send date, ""]
      - [deliver_on, deliver on, When the card goes out]
      - [issue_date, issue date, ""]
      - [valid_from, valid from, First day it can be spent]
      - [release, release day, ""]
  expire:
    kind: date
    called:
      - [exp, expiry, ""]
      - [use_by, use by, Last day it can be spent]
      - [valid_to, valid until, ""]
      - [lapses, lapses on, When any unspent money is lost]
      - [end_dt, end date, ""]
sentences:
  "":
    - "send [Holly](getter) a [fifty](value) dollar card from [Imran](giver)"
    - "this is [Ben](giver), I'd like to treat [Carmen](getter)"
    - "[Alice](giver) owes [Yusuf](getter) a thank you, make it [25](value)"
    - "to be frank I just want to give someone a pat on the back"
    - "[3](cards) cards [20](value) each for [grant](getter) send [friday](send)"
    - "[Pat](getter) is getting [100](value), and [Frank](giver) is footing the bill"
    - "it should go out [Monday](send) and be good through [June 30th](expire)"
    - "Holly got one last Christmas and it never worked"
    - "I'm calling on behalf of [Carmen](giver), who wants [two](cards) vouchers for [Ben](getter)"
  giver:
    - "put [Yusuf](giver) on it"
    - "it's for [Alice](getter), from me, [Grant](giver)"
    - "[Imran](giver) is paying, he's in room 204"
    - "Ben suggested it but charge [Holly](giver)"
  getter:
    - "it goes to [Frank](getter), he's done 25 years"
    - "[Carmen](getter), with love from [Pat](giver)"
    - "[Alice](getter) should have it on [the 12th](send)"
  giver getter:
    - "[Ben](giver), [Holly](getter)"
    - "for [Imran](getter) from [Alice](giver)"
    - "[Grant](getter) receives, [Yusuf](giver) pays"
  value:
    - "load it with [seventy five](value)"
    - "[30](value), times [four](cards)"
    - "we collected 63 so round it to [65](value)"
  cards:
    - "[five](cards), at [ten](value) bucks a piece"
    - "just [1](cards)"
    - "there's 12 on the team, hold on"
  value cards:
    - "[40](value) and [2](cards)"
    - "[six](cards) of the [15](value) dollar ones"
  send:
    - "[tomorrow](send), at 9 am"
    - "she leaves on the 31st so [the 30th](send)"
    - "[May 3rd](send), running out [November 3rd](expire)"
  expire:
    - "give him until [December 31st](expire)"
    - "[October 1st](expire), and hold it back till [Thursday](send)"
  send expire:
    - "[March 8th](send) to [September 8th](expire)"
    - "dead on [August 1st](expire), live on [February 1st](send)"
  read_back:
    - "no, [Pat](giver) is the one giving it"
    - "it's meant for [Yusuf](getter)"
    - "each should be worth [45](value)"
    - "let it last till [July 15th](expire)"
    - "yes, and is there a 3 dollar fee"
