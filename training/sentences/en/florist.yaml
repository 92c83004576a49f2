# Model-written sentences for a made-up line: a florist.
slots:
  flower:
    values: [roses, lilies, tulips, carnations, sunflowers, orchids, daisies]
    called:
      - [flower, flower, ""]
      - [main_bloom, main bloom, What the bouquet is made of]
      - [variety, variety, ""]
      - [product, product, Kind of flowers ordered]
      - [stem_type, stem type, ""]
  colour:
    values: [red, white, pink, yellow, orange, purple, cream, gold]
    called:
      - [flower_colour, flower colour, ""]
      - [bloom_color, bloom color, Shade of the flowers themselves]
      - [petals, petal colour, ""]
      - [hue, hue, What colour the bouquet should be]
      - [col, colour, ""]
  ribbon:
    values: [red, white, pink, yellow, orange, purple, cream, gold]
    called:
      - [ribbon, ribbon, ""]
      - [bow_color, bow color, Shade of the ribbon round the bouquet]
      - [wrap_colour, wrapping colour, ""]
      - [trim, trim, Colour of the paper and tie]
      - [rib_col, ribbon colour, ""]
  stems:
    kind: number
    called:
      - [stems, stems, ""]
      - [per_bunch, per bunch, How many flowers are in each bouquet]
      - [stem_count, stem count, ""]
      - [bouquet_size, bouquet size, Number of blooms in one arrangement]
      - [heads, flower heads, ""]
  bunches:
    kind: number
    called:
      - [qty, quantity, ""]
      - [bouquets, bouquets, How many separate bunches]
      - [arrangements, arrangements, ""]
      - [n_bunches, number of bunches, Copies of the arrangement to make]
      - [order_units, units, ""]
  spend:
    kind: number
    called:
      - [budget, budget, ""]
      - [price, price, How much to spend]
      - [gbp, pounds, ""]
      - [order_total, order total, What the customer wants to pay]
      - [max_cost, max cost, ""]
  day:
    kind: date
    called:
      - [del_date, delivery date, ""]
      - [send_on, send on, When the flowers should arrive]
      - [for_day, for, ""]
      - [required_dt, date required, Day of delivery]
      - [drop_day, drop day, ""]
sentences:
  "":
    - "[a dozen](stems) [red](colour) [roses](flower) for [Friday](day) please"
    - "I'd like [white](colour) [lilies](flower) tied with a [purple](ribbon) bow"
    - "[three](bunches) bouquets of [ten](stems) [tulips](flower), about [60](spend) pounds all in"
    - "this is Mrs White at number 7"
    - "[2](bunches) bunches [sunflowers](flower) [gold](ribbon) ribbon [tomorrow](day)"
    - "It's my mum's 80th and she loves [yellow](colour) [daisies](flower)"
    - "wrap them in [cream](ribbon) and make the flowers [pink](colour)"
    - "the roses you sent on Monday only lasted 2 days"
    - "I've got [forty](spend) to spend on some [orchids](flower)"
  flower:
    - "[carnations](flower), [orange](colour) ones"
    - "lilies are bad for the cat so [tulips](flower)"
    - "[roses](flower), [24](stems) of them"
  colour:
    - "[pink](colour), done up in [white](ribbon)"
    - "her kitchen's yellow so [purple](colour) would stand out"
    - "I want the bow [red](ribbon) and the blooms [cream](colour)"
    - "it's for a gold wedding, what do people have"
  ribbon:
    - "[gold](ribbon) I think"
    - "something [white](ribbon) to go round the [red](colour) flowers"
    - "tie it with [orange](ribbon)"
  colour ribbon:
    - "[yellow](colour) and [white](ribbon)"
    - "[pink](ribbon) for the paper, [purple](colour) for the petals"
  stems:
    - "[eighteen](stems), one for each year"
    - "[six](stems) in each, and I need [four](bunches) lots"
    - "as many as I can get for [30](spend) quid"
  bunches:
    - "[five](bunches), they're for the bridesmaids"
    - "[2](bunches), with [15](stems) apiece"
    - "there are 8 tables but [four](bunches) will do"
  stems bunches:
    - "[12](stems), [3](bunches)"
    - "[two](bunches) posies of [nine](stems)"
  spend:
    - "around [fifty](spend)"
    - "[35](spend), is delivery still 5 on top"
  day:
    - "[the 14th](day), before 9 am"
    - "the funeral's Thursday so get them there [Wednesday](day)"
  read_back:
    - "no it's the ribbon that's [red](ribbon)"
    - "the flowers should be [white](colour)"
    - "put [twenty](stems) in each"
    - "I only need [one](bunches) bouquet"
    - "yes and write love from all 3 of us"
