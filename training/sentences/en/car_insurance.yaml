# Model-written sentences for a made-up line: quotes for car insurance.
slots:
  age:
    kind: number
    called:
      - [age, age, ""]
      - [driver_age, driver's age, How old the policyholder is]
      - [ph_age, policyholder age, ""]
      - [years_old, years old, Age of the main driver]
      - [applicant_age, age of applicant, ""]
  licence:
    kind: number
    called:
      - [lic_yrs, licence years, ""]
      - [experience, driving experience, Years since passing the test]
      - [years_licensed, years licensed, ""]
      - [held_for, licence held for, How long the customer has been driving]
      - [tenure, years on the road, ""]
  claims:
    kind: number
    called:
      - [claims, claims, ""]
      - [accidents, accidents, Incidents in recent years]
      - [n_losses, losses, ""]
      - [prior_claims, prior claims, How many times the customer has claimed]
      - [incident_count, incidents, ""]
  miles:
    kind: number
    called:
      - [mileage, mileage, ""]
      - [annual_miles, annual miles, Distance driven in a year]
      - [mpa, miles per annum, ""]
      - [usage, yearly use, How far the car goes each year]
      - [est_distance, estimated distance, ""]
  worth:
    kind: number
    called:
      - [veh_value, vehicle value, ""]
      - [car_worth, car's worth, What the car would sell for]
      - [market_price, market price, ""]
      - [valuation, valuation, Value of the vehicle in pounds]
      - [insured_sum, insured sum, ""]
  excess:
    kind: number
    called:
      - [xs, excess, ""]
      - [deductible, deductible, What the customer pays towards each claim]
      - [vol_excess, voluntary excess, ""]
      - [own_share, own share, Part of any loss that is not covered]
      - [out_of_pocket, out of pocket, ""]
  start:
    kind: date
    called:
      - [incept, inception, ""]
      - [cover_start, cover starts, When the policy takes effect]
      - [effective_dt, effective date, ""]
      - [on_risk, on risk from, First day insured]
      - [start, start date, ""]
sentences:
  "":
    - "I'm [34](age), been driving [twelve](licence) years, and I've had [one](claims) prang"
    - "the car's worth about [6000](worth) and I do [8000](miles) a year"
    - "I need insuring from [Monday](start), I'm a [nineteen](age) year old student"
    - "my renewal came through at 940 which is daft"
    - "[45](age) yrs old [2](claims) claims [12000](miles) miles [250](excess) excess"
    - "I passed my test [three](licence) years ago and I paid [4500](worth) for the car"
    - "It's a 2016 hatchback with 5 doors"
    - "I'd cover the first [500](excess) myself if that brings it down"
    - "my old policy runs out on the 9th so I need it from [the 10th](start)"
  age:
    - "I'll be honest, [71](age)"
    - "[twenty six](age), with [eight](licence) years behind the wheel"
    - "I'm [52](age) and my wife's 49"
  licence:
    - "[five](licence) years now"
    - "[20](licence), and [zero](claims) accidents in all that time"
    - "I passed at 17, so [nine](licence)"
    - "[2](licence), I'm only [21](age)"
  age licence:
    - "[40](age) and [22](licence)"
    - "driving for [six](licence), aged [thirty](age)"
  claims:
    - "[two](claims), neither my fault"
    - "[1](claims), it cost 1800 to fix"
    - "I've got 3 points, does that count"
    - "I've bumped it [three](claims) times"
  miles:
    - "roughly [ten thousand](miles)"
    - "there's 64000 on the clock but I only do [5000](miles)"
    - "[7000](miles), and it would fetch maybe [3000](worth)"
  worth:
    - "[9500](worth) going by the adverts"
    - "it was 15000 new, now about [7000](worth)"
    - "[2000](worth), so keep the deductible to [100](excess)"
  miles worth:
    - "[6000](miles), [11000](worth)"
    - "I could sell it for [8500](worth) and I drive [9000](miles) or so"
  excess:
    - "[300](excess)"
    - "I could find [400](excess) if I had a crash, and start it [Friday](start)"
    - "what's the difference between 250 and 500"
  start:
    - "[tomorrow](start), I pick the car up at 10 am"
    - "[1 March](start), I bought it yesterday"
  read_back:
    - "no I'm [forty three](age)"
    - "I've held it [fourteen](licence) years not four"
    - "I drive further than that, [15000](miles)"
    - "only [one](claims) of those was a claim"
    - "yes, can I pay it in 12 goes"
