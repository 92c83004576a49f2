# Model-written sentences for a made-up line: servicing at a garage.
slots:
  job:
    values: [oil change, brakes, tires, inspection, alignment, battery, full service]
    called:
      - [job, job, ""]
      - [work_type, work, What needs doing to the car]
      - [repair, repair, ""]
      - [op_code, operation, The service requested]
      - [task_name, work required, ""]
  year:
    kind: number
    called:
      - [yr, year, ""]
      - [model_year, model year, When the car was built]
      - [veh_year, vehicle year, ""]
      - [vintage, year of manufacture, The year the vehicle dates from]
      - [reg_year, registration year, ""]
  miles:
    kind: number
    called:
      - [odo, odometer, ""]
      - [mileage, mileage, Miles the car has done]
      - [clock, miles on the clock, ""]
      - [odometer_reading, reading, Total distance shown on the dash]
      - [total_miles, total miles, ""]
  limit:
    kind: number
    called:
      - [auth_limit, authorized limit, ""]
      - [max_spend, max spend, The most we may charge without calling]
      - [cap, cost cap, ""]
      - [approved_usd, approved amount, Dollars the owner agrees to in advance]
      - [budget, budget, ""]
  day:
    kind: date
    called:
      - [appt_dt, appointment date, ""]
      - [shop_day, shop day, When the car comes in]
      - [booked_on, booked for, ""]
      - [service_date, service date, Day the work is done]
      - [date, date, ""]
  drop:
    kind: time
    called:
      - [t_in, time in, ""]
      - [drop_off, drop-off, When the owner leaves the car]
      - [check_in_time, check-in time, ""]
      - [keys_in, keys in, Time the vehicle reaches the shop]
      - [bring_at, bring at, ""]
  ready:
    kind: time
    called:
      - [t_out, time out, ""]
      - [promised, promised time, When the owner needs the car again]
      - [ready_by, ready by, ""]
      - [pick_up, pick-up, Time the work must be finished]
      - [done_by, done by, ""]
sentences:
  "":
    - "I need an [oil change](job) on my [2018](year) pickup, it's at [62000](miles)"
    - "can I leave it at [8 am](drop) [Tuesday](day) and have it back by [3 pm](ready)"
    - "the [brakes](job) are squealing, go ahead with anything up to [400](limit)"
    - "I broke down on Route 9 last Friday"
    - "[inspection](job) [tomorrow](day) in at [7:30](drop) out by [noon](ready)"
    - "I need the car at [5 pm](ready) so I'd swing by with it at [9](drop)"
    - "it's done [110,000](miles) and it's a [2011](year)"
    - "you put 4 new tires on it in the fall"
    - "don't go over [250](limit) bucks on the [battery](job)"
  job:
    - "an [alignment](job), it pulls at 60"
    - "the brakes are fine, just the [full service](job)"
    - "[tires](job), on [Saturday](day) if you're open"
  year:
    - "it's a [2020](year), with [35000](miles) on it"
    - "[2009](year), I got it in 2015"
    - "it's the 6 cylinder, let me look"
  miles:
    - "just turned [80000](miles)"
    - "[47500](miles), the last service was at 40000"
    - "around [92000](miles), not bad for a [2013](year)"
  year miles:
    - "[2017](year), [58000](miles)"
    - "[21000](miles) miles and built in [2022](year)"
  limit:
    - "call me if it's more than [300](limit)"
    - "[five hundred](limit), the car's only worth 2000"
    - "[150](limit), and I need it done by [4:30](ready)"
  day:
    - "[Monday](day), I'd be there at [quarter to eight](drop)"
    - "I've a road trip on the 20th so [the 18th](day)"
  drop:
    - "I'll run it over at [8:30](drop)"
    - "I start work at 9 am so [8:15](drop)"
    - "[10 am](drop), and I'll come get it at [2 pm](ready)"
  ready:
    - "I have to be driving away at [1 pm](ready)"
    - "[5:30](ready), you close at 6 pm right"
    - "[4 pm](ready), if I get it to you for [11](drop)"
  drop ready:
    - "[7 am](drop) and [11:30](ready)"
    - "collect at [six](ready), leave it at [ten](drop)"
  read_back:
    - "no it's a [2019](year)"
    - "I can't bring it until [9:30](drop)"
    - "it has to be finished by [2:30](ready)"
    - "you can spend up to [600](limit)"
    - "yep, and the spare's in bay 2 from last time"
