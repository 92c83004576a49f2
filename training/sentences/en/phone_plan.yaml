# Model-written sentences for a made-up line: changing a mobile phone plan.
slots:
  old:
    values: [Basic, Plus, Family, Unlimited, Lite, Student, Business, Max]
    called:
      - [cur_plan, current plan, ""]
      - [existing_tariff, existing tariff, The plan the customer is on now]
      - [from_plan, from plan, ""]
      - [old_package, old package, What is being given up]
      - [present_deal, present deal, ""]
  new:
    values: [Basic, Plus, Family, Unlimited, Lite, Student, Business, Max]
    called:
      - [new_plan, new plan, ""]
      - [requested_tariff, requested tariff, The plan the customer wants]
      - [to_plan, to plan, ""]
      - [target_package, target package, What they are switching to]
      - [upgrade, next deal, ""]
  data:
    kind: number
    called:
      - [gb, GB, ""]
      - [data, data, Gigabytes a month]
      - [data_cap, data cap, ""]
      - [internet_allowance, internet allowance, How much mobile data is included]
      - [quota, quota, ""]
  lines:
    kind: number
    called:
      - [lines, lines, ""]
      - [sims, SIM cards, How many phones share the plan]
      - [n_users, users, ""]
      - [handsets, handsets, Number of connections on the account]
      - [subs, subscriptions, ""]
  term:
    kind: number
    called:
      - [term, term, ""]
      - [contract_months, contract length, Months that the customer commits to]
      - [commitment, commitment, ""]
      - [tie_in, tie-in, How long the agreement runs]
      - [min_period, minimum period, ""]
  day:
    kind: date
    called:
      - [eff_dt, effective date, ""]
      - [switch_on, switch on, When the change is made]
      - [changeover, changeover day, ""]
      - [from_date, from, First day on the new plan]
      - [activation, activation date, ""]
sentences:
  "":
    - "I'm on [Basic](old) and I want to go up to [Unlimited](new)"
    - "put me on [Lite](new), [Max](old) is costing me a fortune"
    - "can I swap [Student](old) for [Plus](new) from [the 1st](day)"
    - "it's a basic question really, my family keep running out"
    - "[family](new) plan [4](lines) sims [50](data) gig [24](term) months"
    - "I've been with you 7 years and I'm paying 42 a month"
    - "I'd like [Business](new) instead of the [Plus](old) I've got, for [six](lines) phones"
    - "get me off [Unlimited](old), I only need about [10](data) gigs"
    - "I'll sign for [twelve](term) months if you give me [100](data) GB"
  old:
    - "[Lite](old) I think, it says so on the bill"
    - "I've had [Student](old) since 2021 but I'd like [Max](new)"
    - "I want [Family](new), no idea what I've got now"
    - "it's the 15 pound one"
  new:
    - "[Plus](new), plus I need [two](lines) SIMs"
    - "anything's better than [Basic](old), say [Unlimited](new)"
    - "my son has Max and hates it so [Business](new)"
    - "drop me down to [Lite](new) on [Monday](day)"
  old new:
    - "[Basic](old), [Family](new)"
    - "onto [Max](new), off [Plus](old)"
    - "I've got [Business](old) and I'm after [Student](new)"
  data:
    - "[thirty](data) would be plenty"
    - "I used 18 last month so [25](data)"
    - "[60](data), shared by [three](lines) of us"
  lines:
    - "[five](lines), with [200](data) gigabytes between them"
    - "just my own, so [one](lines)"
    - "[2](lines), my daughter's turning 13"
  data lines:
    - "[40](data) and [3](lines)"
    - "[four](lines) numbers, [eighty](data) gigs"
  term:
    - "[18](term)"
    - "tie me in for [twenty four](term), starting [Friday](day)"
    - "I've still got 3 months left, does that matter"
    - "[6](term), and bump the data to [20](data)"
  day:
    - "[today](day) if you can"
    - "my bill comes on the 14th, so [the 15th](day)"
  read_back:
    - "no, [Plus](old) is what I have already"
    - "it's [Family](new) that I'm moving to"
    - "I won't commit for more than [12](term)"
    - "there are [three](lines) phones"
    - "yes, do I get 5G with that"
