# Model-written sentences for a made-up line: paying household bills.
slots:
  biller:
    values: [gas, electric, water, council tax, broadband, rent, phone]
    called:
      - [payee, payee, ""]
      - [biller, biller, Which bill is being paid]
      - [utility, utility, ""]
      - [pay_to, pay to, The service that the money is owed for]
      - [bill_type, bill type, ""]
  method:
    values: [Visa, Mastercard, Amex, debit card, current account, PayPal]
    called:
      - [pay_method, payment method, ""]
      - [funding, funding source, What the customer pays with]
      - [tender, tender, ""]
      - [charge_to, charge to, Card or account to take the money from]
      - [instrument, instrument, ""]
  now:
    kind: number
    called:
      - [amt_now, amount now, ""]
      - [first_payment, first payment, Money paid straight away]
      - [down, down payment, ""]
      - [upfront, up front, Lump sum at the start of the plan]
      - [initial_sum, initial sum, ""]
  monthly:
    kind: number
    called:
      - [amt_pm, monthly amount, ""]
      - [instalment, instalment, Money paid each month afterwards]
      - [recurring, recurring payment, ""]
      - [per_month, per month, Size of every regular payment]
      - [plan_rate, plan rate, ""]
  months:
    kind: number
    called:
      - [term, term, ""]
      - [n_months, number of months, How long the plan lasts]
      - [spread, spread over, ""]
      - [duration_m, duration, Months until the debt is cleared]
      - [periods, periods, ""]
  day:
    kind: date
    called:
      - [pay_dt, payment date, ""]
      - [take_on, take on, When the money should be collected]
      - [value_date, value date, ""]
      - [when, when, Day on which the customer wants to pay]
      - [scheduled_for, scheduled for, ""]
sentences:
  "":
    - "I want to pay [eighty](now) off my [gas](biller) with the [Visa](method)"
    - "can I put [100](now) down on the [electric](biller) and then do [25](monthly) a month"
    - "I'd like to spread the [council tax](biller) over [ten](months) months"
    - "my [water](biller) bill came on Tuesday and it's 340 pounds, I nearly fell over"
    - "[rent](biller) [600](now) [debit card](method) [friday](day)"
    - "I could manage [thirty](monthly) every month for [six](months) months"
    - "sorry, my phone keeps cutting out"
    - "you've sent me 3 letters now"
    - "take [fifty](now) right away and [20](monthly) a time after that"
  biller:
    - "it's the [broadband](biller), [45](now) straight off"
    - "the gas is paid, this is the [electric](biller)"
    - "[phone](biller), on the [Amex](method)"
    - "the one dated 4 January"
  method:
    - "stick it on my [Mastercard](method)"
    - "my Visa's expired so [PayPal](method)"
    - "[current account](method), but not before payday so [the 28th](day)"
    - "the card ending 9021"
  now:
    - "I can do [sixty](now) this minute"
    - "[150](now), and the rest at [40](monthly) a month"
    - "I owe 400 but I've only got [90](now)"
    - "[35](now) on [Monday](day)"
  monthly:
    - "[fifteen](monthly) is all I can afford"
    - "[50](monthly), with [200](now) to begin with"
    - "say [75](monthly) for [four](months) months"
    - "I've got 2 kids and I'm on 16 hours a week"
  months:
    - "[twelve](months)"
    - "give me [nine](months) to clear it, at [30](monthly) each"
    - "[3](months), I start a new job on the 1st"
  now monthly:
    - "[120](now) and [40](monthly)"
    - "[twenty](monthly) ongoing and [seventy](now) as a one off"
  monthly months:
    - "[45](monthly), [8](months)"
    - "over [five](months) months at [sixty](monthly) pounds"
  day:
    - "[tomorrow](day) please"
    - "it's due on the 15th so take it on [the 14th](day)"
    - "[February 2nd](day), off the [debit card](method)"
  read_back:
    - "no the lump sum is [110](now)"
    - "I said [thirteen](monthly) a month, not thirty"
    - "stretch it to [eighteen](months) months"
    - "wrong bill, it's the [water](biller)"
    - "yes, and will that stop the 12 pound fee"
