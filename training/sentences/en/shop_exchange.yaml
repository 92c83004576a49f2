# Model-written sentences for a made-up line: exchanging clothes bought by mail order.
slots:
  item:
    values: [jacket, jeans, boots, dress, shirt, trainers, coat, skirt]
    called:
      - [item, item, ""]
      - [garment, garment, What is being exchanged]
      - [product, product, ""]
      - [article, article, The piece of clothing]
      - [sku_name, goods, ""]
  old_size:
    kind: number
    called:
      - [size_bought, size bought, ""]
      - [old_size, old size, The size that is being sent back]
      - [rcvd_size, received size, ""]
      - [returning_size, returning size, What the customer has now]
      - [orig_sz, original size, ""]
  new_size:
    kind: number
    called:
      - [size_wanted, size wanted, ""]
      - [new_size, new size, The size to send instead]
      - [repl_size, replacement size, ""]
      - [exchange_for, exchange for size, What would fit the customer]
      - [req_sz, requested size, ""]
  old_colour:
    values: [black, navy, grey, green, tan, red, olive, blue]
    called:
      - [colour_bought, colour bought, ""]
      - [old_color, old color, The colour that is being sent back]
      - [rcvd_col, received colour, ""]
      - [returning_shade, returning shade, What came in the parcel]
      - [orig_colour, original colour, ""]
  new_colour:
    values: [black, navy, grey, green, tan, red, olive, blue]
    called:
      - [colour_wanted, colour wanted, ""]
      - [new_color, new color, The colour to send instead]
      - [repl_col, replacement colour, ""]
      - [preferred_shade, preferred shade, What the customer would rather have]
      - [req_colour, requested colour, ""]
  day:
    kind: date
    called:
      - [coll_dt, collection date, ""]
      - [pickup, pickup, When the carrier fetches the return]
      - [return_day, return day, ""]
      - [handback, hand-back date, Day the unwanted item is collected]
      - [uplift, uplift date, ""]
sentences:
  "":
    - "I bought the [boots](item) in a [7](old_size) and I need an [8](new_size)"
    - "you sent [navy](old_colour) and I ordered [black](new_colour)"
    - "could I have the [dress](item) in [green](new_colour) rather than [red](old_colour)"
    - "the [12](old_size) swamps me, have you got a [10](new_size)"
    - "[jeans](item) [34](old_size) to [32](new_size) pickup [monday](day)"
    - "it arrived out of the blue on Tuesday, order 55120"
    - "I need a [16](new_size), this [coat](item) is a [14](old_size) and it won't do up"
    - "the [tan](old_colour) [jacket](item) does nothing for me, I'll try the [olive](new_colour)"
    - "my husband's in the navy and he's away for 3 months"
  item:
    - "a [skirt](item), a [grey](old_colour) one"
    - "I'm keeping the shirt, it's the [trainers](item)"
    - "the [coat](item), it was 89 pounds"
  old_size:
    - "the label says [9](old_size)"
    - "[40](old_size), and I'm really a [42](new_size)"
    - "I wanted a [6](new_size) and got a [5](old_size)"
  new_size:
    - "go up to an [11](new_size)"
    - "[8](new_size), since the [10](old_size) falls off me"
    - "[18](new_size), and in [blue](new_colour) this time"
    - "I'm 5 foot 4, what do you suggest"
  old_size new_size:
    - "[30](old_size), [32](new_size)"
    - "send a [12](new_size) and take back the [14](old_size)"
  old_colour:
    - "it came in [green](old_colour)"
    - "[red](old_colour), but I'd prefer [navy](new_colour)"
    - "sort of [olive](old_colour), size [38](old_size)"
  new_colour:
    - "[black](new_colour) goes with everything"
    - "anything except this [tan](old_colour), [grey](new_colour) maybe"
    - "my shoes are red so [blue](new_colour)"
  old_colour new_colour:
    - "[grey](old_colour) and [black](new_colour)"
    - "[navy](new_colour) in place of the [green](old_colour)"
  day:
    - "I'm in on [Thursday](day)"
    - "it came on the 4th, you can fetch it on [the 11th](day)"
    - "do I have 28 days"
  read_back:
    - "no, the [10](old_size) is the one I've got"
    - "I'm asking for a [13](new_size)"
    - "it's the [blue](old_colour) that's going back"
    - "send me [olive](new_colour) instead"
    - "yes, it's flat 2, round the side"
