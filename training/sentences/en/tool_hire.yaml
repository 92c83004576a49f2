# Model-written sentences for a made-up line: tool and plant hire.
slots:
  tool:
    values: [drill, sander, mixer, digger, ladder, saw, generator, jack, level, chipper]
    called:
      - [item, item, ""]
      - [equipment, equipment, What the customer wants to hire]
      - [sku, product, ""]
      - [machine, machine, Type of tool]
      - [hire_item, hire item, ""]
  qty:
    kind: number
    called:
      - [qty, qty, ""]
      - [how_many, how many, Number of the tool wanted]
      - [units, units, ""]
      - [count, count, How many pieces of equipment go out]
      - [quantity, quantity, ""]
  out:
    kind: date
    called:
      - [on_hire, on hire, ""]
      - [hire_start, hire start, Day the customer takes the equipment]
      - [dt_out, date out, ""]
      - [needed_from, needed from, First day of the rental]
      - [issue_date, issue date, ""]
  back:
    kind: date
    called:
      - [off_hire, off hire, ""]
      - [hire_end, hire end, Day the customer brings the equipment back]
      - [dt_back, date back, ""]
      - [due_back, due back, Last day of the rental]
      - [return_date, return date, ""]
  get:
    values: [Stockport, Bolton, Bury, Wigan, Oldham, Sale]
    called:
      - [pickup_depot, pickup depot, ""]
      - [collect_at, collect at, Branch where the tool is handed out]
      - [issuing_branch, issuing branch, ""]
      - [out_loc, out location, Yard from which the hire begins]
      - [from_store, from store, ""]
  give:
    values: [Stockport, Bolton, Bury, Wigan, Oldham, Sale]
    called:
      - [return_depot, return depot, ""]
      - [drop_at, drop at, Branch where the tool is handed in]
      - [receiving_branch, receiving branch, ""]
      - [in_loc, in location, Yard at which the hire ends]
      - [to_store, to store, ""]
sentences:
  "":
    - "I need a [sander](tool) on [Saturday](out) and I'll hand it back [Monday](back)"
    - "[two](qty) of your [generator](tool) sets from [the 3rd](out) to [the 10th](back)"
    - "can I get a [digger](tool) at [Bolton](get) and leave it at [Wigan](give) when I'm done"
    - "I saw in the window you've got a sale on"
    - "[mixer](tool) [tomorrow](out) [bury](get) back [thursday](back)"
    - "I've got to bury 30 metres of pipe so I need a [digger](tool)"
    - "I'd keep the [ladder](tool) till [Friday](back), could I grab it [today](out)"
    - "Jack said to ring, he's had an account for 12 years"
    - "[three](qty) of the 110 volt [drill](tool) please, out of [Oldham](get)"
  tool:
    - "a [chipper](tool), I've got 5 trees down"
    - "something to level the ground"
    - "a [saw](tool), make that [two](qty) of them"
    - "I've got a drill already, it's the [jack](tool) I need"
  qty:
    - "[four](qty), for 3 days"
    - "just the [one](qty), until [Wednesday](back)"
    - "there's 6 lads so [3](qty) should do"
  out:
    - "I'll swing by for it [Tuesday](out)"
    - "[the 12th](out), and you'll have it again on [the 15th](back)"
    - "the job starts Monday so [Sunday](out)"
    - "it'd come back [Friday](back), I'd want it [Wednesday](out)"
  back:
    - "I'll be finished with it by [the 20th](back)"
    - "[Monday](back), at the [Sale](give) yard"
    - "I'll hang on to it until [next Thursday](back)"
    - "how much is it if I'm 1 day late"
  out back:
    - "[friday](out) till [tuesday](back)"
    - "returned [the 9th](back), taken [the 6th](out)"
  get:
    - "[Stockport](get) is nearest"
    - "I'll fetch it from [Wigan](get) and drop it in at [Bury](give)"
    - "the job's in Oldham but I'll load up at [Bolton](get)"
  give:
    - "[Oldham](give), it's on my way home"
    - "I'll run it over to [Stockport](give) on [Saturday](back)"
    - "[Bolton](give), but I want to get it from [Sale](get) now"
  get give:
    - "[Bury](get) and [Wigan](give)"
    - "back to [Sale](give), out from [Stockport](get)"
  read_back:
    - "no I'm giving it back on [the 14th](back)"
    - "I need it a day sooner, [Thursday](out)"
    - "it's going back to [Bolton](give)"
    - "I only want [two](qty)"
    - "not a sander, a [saw](tool)"
    - "yes, is it still 50 quid deposit"
    - "no, [Wigan](get) is where I'm getting it"
