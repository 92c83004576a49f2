# Model-written sentences for a made-up line: a bureau de change.
slots:
  sell:
    values: [pounds, euros, dollars, yen, francs, pesos, rand, rupees, lira, baht]
    called:
      - [ccy_from, from currency, ""]
      - [sell, selling, Currency the customer hands over]
      - [have, currency held, The money the caller has now]
      - [base_ccy, base currency, ""]
      - [pay_in, paying in, What the order is paid with]
      - [source_currency, source currency, ""]
  buy:
    values: [pounds, euros, dollars, yen, francs, pesos, rand, rupees, lira, baht]
    called:
      - [ccy_to, to currency, ""]
      - [buy, buying, Currency the customer receives]
      - [want, currency wanted, The money the caller needs]
      - [quote_ccy, quote currency, ""]
      - [pay_out, paid out in, What the order is delivered as]
      - [target_currency, target currency, ""]
  amount:
    kind: number
    called:
      - [amt, amount, ""]
      - [sum, sum, How much to exchange]
      - [order_value, order value, ""]
      - [how_much, how much, Quantity of money being changed]
      - [total, total, ""]
  note:
    kind: number
    called:
      - [denom, denomination, ""]
      - [note_size, note size, Face value of the banknotes wanted]
      - [bills, bill size, ""]
      - [largest_note, largest note, The biggest note the customer will accept]
      - [face_value, face value, ""]
  day:
    kind: date
    called:
      - [coll_date, collection date, ""]
      - [ready_by, ready by, When the cash is picked up]
      - [pickup, pickup day, ""]
      - [date, date, Day the customer comes to the counter]
      - [fulfil_on, fulfil on, ""]
  branch:
    values: [High Street, Airport, Riverside, Westgate, Old Town]
    called:
      - [branch, branch, ""]
      - [counter, counter, Where the cash is collected]
      - [store, store, ""]
      - [pickup_location, pickup location, The shop that holds the order]
      - [outlet, outlet, ""]
sentences:
  "":
    - "I'd like to change [500](amount) [pounds](sell) into [euros](buy)"
    - "I need some [yen](buy) and I'll be paying in [dollars](sell)"
    - "I've come home with [3000](amount) [baht](sell) left over, can I get [pounds](buy) for it"
    - "how many [pesos](buy) would I get for [200](amount) [euros](sell)"
    - "[francs](sell) to [rand](buy) [800](amount) collect [friday](day) [westgate](branch)"
    - "I fly on the 9th so I'd come in for my [lira](buy) on [the 7th](day)"
    - "Last time you charged me 5 pounds commission"
    - "can I buy [rupees](buy) with [dollars](sell) at [Riverside](branch)"
    - "I want to get rid of my [rand](sell)"
    - "[four hundred](amount) in [euros](buy), nothing bigger than a [twenty](note)"
  sell:
    - "I've got [dollars](sell)"
    - "[euros](sell), and I want [francs](buy) back"
    - "I'm after [yen](buy), what I have on me is [pounds](sell)"
    - "[pesos](sell) about [6000](amount) of them"
    - "one second, let me look in my wallet"
  buy:
    - "[baht](buy) please, we're going for 3 weeks"
    - "turn it into [dollars](buy)"
    - "I thought they used euros there but apparently it's [francs](buy)"
    - "[lira](buy), and can it be ready [tomorrow](day)"
  sell buy:
    - "[pounds](sell), [rupees](buy)"
    - "give me [euros](buy) in return for [dollars](sell)"
    - "swapping [yen](sell) for [pounds](buy)"
    - "[rand](buy) is what I need and [euros](sell) is what I've got"
  amount:
    - "[750](amount)"
    - "[a thousand](amount), in notes of [fifty](note)"
    - "there's 4 of us going so say [1200](amount)"
    - "is there a better rate over 2000"
  note:
    - "[10](note) if you have them"
    - "[100](note) is fine, and up the total to [900](amount)"
    - "nobody takes a 500 so give me the [50](note)"
  amount note:
    - "[300](amount) and [20](note)"
    - "[five](note) dollar bills, [150](amount) altogether"
  day:
    - "I'll pop in [Saturday](day), around 11 am"
    - "[Wednesday](day) at [Old Town](branch)"
    - "we get back on 20 August, does that matter"
  branch:
    - "[High Street](branch), next to number 40"
    - "I won't have time at the airport so [Riverside](branch)"
    - "[Airport](branch) on [the 16th](day)"
  read_back:
    - "no I'm selling [euros](sell), not buying them"
    - "I wanted to end up with [dollars](buy)"
    - "make it [650](amount)"
    - "smaller notes please, [10](note)"
    - "backwards, it's [francs](sell) into [pounds](buy)"
    - "yes and I'll bring 2 forms of ID"
