# Model-written sentences for a made-up line: a pizza takeaway.
slots:
  with:
    values: [mushrooms, olives, ham, pineapple, onions, peppers, anchovies, chicken, jalapenos]
    called:
      - [add, add, ""]
      - [extra_topping, extra topping, What to put on the pizza]
      - [include, include, ""]
      - [with_item, with, An ingredient the customer wants]
      - [topping, topping, ""]
  without:
    values: [mushrooms, olives, ham, pineapple, onions, peppers, anchovies, chicken, jalapenos]
    called:
      - [omit, omit, ""]
      - [leave_off, leave off, What must not be on the pizza]
      - [exclude, exclude, ""]
      - [hold_item, hold, An ingredient the customer dislikes or is allergic to]
      - [remove, remove, ""]
  pizzas:
    kind: number
    called:
      - [qty, quantity, ""]
      - [pizzas, pizzas, How many to make]
      - [pies, pies, ""]
      - [n_items, number of pizzas, Count of pizzas in the order]
      - [order_count, order count, ""]
  inches:
    kind: number
    called:
      - [size, size, ""]
      - [inches, inches, Width of each pizza]
      - [diameter, diameter, ""]
      - [base_size, base size, How big the pizza is]
      - [dia_in, width, ""]
  drinks:
    kind: number
    called:
      - [drinks, drinks, ""]
      - [sodas, sodas, Cans or bottles to go with the food]
      - [bev_qty, beverages, ""]
      - [cans, cans, How many soft drinks]
      - [n_drinks, number of drinks, ""]
  tip:
    kind: number
    called:
      - [tip, tip, ""]
      - [gratuity, gratuity, Extra money for the driver]
      - [driver_bonus, for the driver, ""]
      - [svc_amt, service amount, Dollars added as thanks]
      - [tip_usd, tip in dollars, ""]
  time:
    kind: time
    called:
      - [eta, delivery time, ""]
      - [wanted_at, wanted at, When the food should arrive]
      - [due_tm, due, ""]
      - [for_time, for, Time to deliver the order]
      - [slot, slot, ""]
sentences:
  "":
    - "[two](pizzas) [14](inches) inch with [mushrooms](with) and hold the [onions](without)"
    - "lemme get [3](pizzas) pies and [4](drinks) cokes for [7:30](time)"
    - "I'm allergic to [anchovies](without) but pile on the [olives](with)"
    - "last Friday's had ham on it and it took 90 minutes"
    - "[1](pizzas) pizza [12](inches) inch extra [chicken](with) no [peppers](without)"
    - "can you swap the [pineapple](without) for [jalapenos](with)"
    - "it's apartment 6, we're 8 hungry people"
    - "[four](pizzas) of the [sixteen](inches) inchers, and add [five](tip) bucks for the kid who brings it"
    - "[ham](with) instead of [olives](without) please"
  with:
    - "throw some [peppers](with) on"
    - "[chicken](with), and skip the [mushrooms](without)"
    - "anything, as long as there's no [pineapple](without)"
    - "my wife loves [anchovies](with)"
  without:
    - "[onions](without), they give me heartburn"
    - "the kids won't touch [olives](without)"
    - "take off the [jalapenos](without) and double the [ham](with)"
    - "nothing, the mushrooms are fine"
  with without:
    - "[pineapple](with), and [peppers](without)"
    - "lose the [chicken](without), give me [onions](with)"
  pizzas:
    - "[five](pizzas), there's 12 of us"
    - "[2](pizzas), and [six](drinks) cans"
    - "just [one](pizzas), a [10](inches) inch"
  inches:
    - "the [eighteen](inches)"
    - "[12](inches), cut in 8"
    - "[14](inches), and make it [three](pizzas) of them"
  pizzas inches:
    - "[2](pizzas) and [16](inches)"
    - "[ten](inches) inch, [four](pizzas) of those"
  drinks:
    - "[three](drinks) lemonades"
    - "[2](drinks), and put [4](tip) on for the driver"
    - "are they still 2 dollars"
  tip:
    - "give him [six](tip)"
    - "the bill's 40 so [8](tip)"
  time:
    - "[6:15](time), the game's at 7 pm"
    - "[8 pm](time), with [two](drinks) bottles of soda"
  read_back:
    - "no I DON'T want [olives](without)"
    - "the [mushrooms](with) go on, not off"
    - "bigger, [16](inches)"
    - "we need [three](pizzas) pizzas"
    - "yeah, buzzer 11"
