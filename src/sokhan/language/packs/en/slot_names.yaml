# What a slot's name says about how to ask for it and say it back. docs/prompts.md explains the keys.

words: {num: number, nbr: number, nr: number, qty: quantity, amt: amount, dob: date of birth, addr: address, ref: reference,
  dest: destination, tel: phone, appt: appointment, acct: account, pax: passengers, msg: message, desc: description,
  id: ID, pin: PIN, vip: VIP, vin: VIN, iban: IBAN, pnr: PNR, sms: SMS, zip code: zip code, zipcode: zip code, zip: zip code,
  check in: check-in, checkin: check-in, check out: check-out, checkout: check-out, pick up: pickup, drop off: drop-off,
  dropoff: drop-off, firstname: first name, lastname: last name, fullname: full name, birthdate: birth date,
  roundtrip: round trip, oneway: one way, pricerange: price range}
rewrites:
  - ['^(?:number|n|no|count|total)(?: of)? (?!of )(.*(?:[^isu]s|people|children))$', 'number of \1']
  - ['^how many (.+)', 'number of \1']
  - ['^child (?:count|quantity)$', 'number of children']
  - ['^(?:person|head) count$', 'number of people']
  - ['^(.*(?:s|people|children)) (?:count|quantity)$', 'number of \1']
  - ['^(.*[^hxy]) count$', 'number of \1s']
  - ['(?<=\w) no$', ' number']
  - ['^(airline)s$', '\1']
opaque: '\w{1,2}|\w ?\d+|(slot|field|input|value|var|arg|param|col|column|answer) ?(\d+|\w)?'
described: '(?:the |an? |your )?(?P<label>(?!(?:what|which|how|when|where|who|whether|if)\b)[\w''-]+(?: [\w''-]+){0,5})\.?'
tidying: [['\b([Aa]) (?=[aeio])', '\1n ']]
links: [to, from, "on", at, in, for, of, with]
last_choice: " or "
thousands: ","

meanings:
  # Where. These speak of the caller's own journey only where the task shows that there is one.
  - name: &from 'from|origin|(leaving|departing) from|(from|origin|source|departure|leaving|start|starting) (city|town|location|place|point)'
    kinds: &words [list, text]
    context: &journey '\b(bus|buses|coach|trains?|flights?|ferry|taxi|cab|ride|trips?|journey|travel\w*|passengers?|seats?|tickets?|leaving|departures?|hotels?)\b'
    ask: ["Where are you leaving from?", "Where does your journey start?"]
    phrases: ["from {}", "leaving from {}", "leave {}", "leaving {}", "departing {}"]
  - {name: '(from|origin|source|departure|departing|leaving|start|starting)( from)? (?P<place>city|town|station|airport|port|stop|terminal)( name)?', kinds: *words, label: "departure {place}"}
  - {name: 'from|(from|leaving|start) (location|place)', kinds: *words, context: *journey, label: starting point}
  - {name: 'from|from (location|place)', kinds: *words, label: origin}
  - {name: '(from|origin|departure|departing|leaving)( from)? (?P<place>station|airport|port|stop|terminal)( name)?', kinds: *words,
    ask: "Which {place} are you leaving from?", phrases: ["from {}"], rank: 20}
  - {name: *from, kinds: *words, ask: "Where from?", phrases: ["from {}"], rank: 20}
  - name: &to 'destination|(to|destination|arrival|going to|end) (city|town|location|place)|to|going to'
    kinds: *words
    context: *journey
    ask: ["Where are you going?", "Where would you like to go?"]
    phrases: ["to {}", "going to {}"]
  - {name: *to, kinds: *words, label: destination, ask: "Where to?", phrases: ["to {}"], rank: 21, runs_on: true}
  - {name: '(to|destination|arrival) (?P<place>station|airport|port|stop|terminal)( name)?', kinds: *words, label: "arrival {place}",
    ask: "Which {place} are you going to?", phrases: ["to {}"], rank: 21, runs_on: true}
  - {name: '(from|source) (?P<noun>\w+)', kinds: &ends [list, digits, code], label: "source {noun}", ask: "From which {noun}?", phrases: ["from {}"], rank: 20}
  - {name: '(to|target) (?P<noun>\w+)', kinds: *ends, label: "target {noun}", ask: "To which {noun}?", phrases: ["to {}"], rank: 21, runs_on: true}
  - {name: 'pickup (?P<place>city|town)', kinds: *words, ask: "In which {place} is the pickup?", phrases: ["in {}"], rank: 26}
  - {name: 'pickup( (location|place|point|address))?', kinds: *words, ask: "Where is the pickup?", phrases: ["pickup at {}"], rank: 25}
  - {name: 'drop-off( (location|place|point|address))?', kinds: *words, ask: "Where is the drop-off?", phrases: ["drop-off at {}"], rank: 27}
  - {name: '(?P<place>city|town|area|district) of (the )?(?P<noun>\w+)', kinds: *words, label: "{place}", ask: "Which {place} is the {noun} in?", phrases: ["in {}"], rank: 26}
  - {name: '(?P<place>city|town|area|district|neighbou?rhood|region|country)( name)?', kinds: *words, label: "{place}",
    ask: ["In which {place}?", "Which {place} is it in?"], phrases: ["in {}"], rank: 26}
  - {name: 'location|place|where', kinds: [list], description: '.*\b(city|town)\b.*', ask: "In which city?", phrases: ["in {}"], rank: 26}
  - {name: 'where', kinds: *words, label: location}
  - {name: '(?P<noun>hotel|restaurant|theat(er|re)|cinema|clinic|branch|venue|store|shop|salon|hospital)( name)?', kinds: *words,
    label: "{noun}", ask: "Which {noun} would you like?", phrases: ["at {}"], rank: 25}
  - {name: 'delivery address', kinds: *words, ask: "Where should we deliver it?", phrases: ["delivered to {}"], rank: 27}
  - {name: 'e-?mail( address)?', kinds: *words, label: email address, ask: "What is your email address?"}

  # When
  - {name: '(date of birth|birth date|birth ?day|born|born on|birth)', kinds: [date], label: date of birth,
    ask: ["What is your date of birth?", "When were you born?"], phrases: ["born on {}", "born {}"], rank: 75, weekday: false}
  - {name: '.*\b(birth|birthday|born)\b.*', kinds: [date], weekday: false}
  - {name: '(leaving|leave|leaves|departure|departing|depart|departs|outbound|outward)( (date|day|on))?|date of departure', kinds: [date],
    label: departure date, ask: ["What day are you leaving?", "Which day would you like to leave?"], phrases: ["leaving on {}", "leaving {}"]}
  - {name: '(returning|return|back|inbound|coming back)( (date|day|on))?|date of return', kinds: [date], context: *journey,
    ask: ["What day are you coming back?", "Which day would you like to return?"], phrases: ["returning on {}", "returning {}", "coming back on {}", "coming back {}", "back on {}"]}
  - {name: '(returning|return|back|inbound|coming back)( (date|day|on))?|date of return', kinds: [date], label: return date, phrases: ["returning on {}", "returning {}"], rank: 42}
  - {name: '(arriving|arrival|arrive|arrives)( (date|day|on))?', kinds: [date], label: arrival date, ask: "What day are you arriving?", phrases: ["arriving on {}", "arriving {}"]}
  - {name: '(travel|journey|trip) (date|day)|date of (travel|journey)', kinds: [date], ask: "What day are you travelling?"}
  - {name: 'check-in( (date|day))?', kinds: [date], label: check-in date, ask: "What day are you checking in?", phrases: ["checking in on {}", "checking in {}", "check in on {}"]}
  - {name: 'check-out( (date|day))?', kinds: [date], label: check-out date, ask: "What day are you checking out?", phrases: ["checking out on {}", "checking out {}", "check out on {}"], rank: 42}
  - {name: '(?P<noun>pickup|delivery|collection)( (date|day))?', kinds: [date], label: "{noun} date", ask: "What day would you like the {noun}?", phrases: ["{noun} on {}"]}
  - {name: 'drop-off( (date|day))?', kinds: [date], label: drop-off date, ask: "What day is the drop-off?", phrases: ["drop-off on {}"], rank: 42}
  - {name: '(from|start|starting|begin)( (date|day))?|date from', kinds: [date], label: start date, phrases: ["starting on {}", "starting {}"]}
  - {name: '(to|end|ending|until)( (date|day))?|date to', kinds: [date], label: end date, phrases: ["ending on {}", "ending {}", "until {}"], rank: 42}
  - {name: 'date|day|when', kinds: [date], label: date, ask: ["What day is it for?", "For which date?"], say: "on {}"}
  - {name: '\w+ (date|day)|date of \w+', kinds: [date], unless: '^(new|old|due|first|last|preferred|expiry|expiration|issue|second|other)\b', say: "on {}"}
  - {name: '(?P<noun>(?!.*\b(date|day|deadline|birthday|anniversary)\b).+?)( (on|at))?', kinds: [date], label: "{noun} date"}
  - {kinds: [date], say: "the {label} is {}", rank: 40}
  - {name: '(leaving|leave|leaves|departure|departing|depart|departs|outbound( departure)?)( (time|at))?', kinds: [time],
    label: departure time, ask: "What time would you like to leave?", phrases: ["leaving at {}", "leave at {}"]}
  - {name: '(returning|return|back|inbound( departure)?)( (time|at))?', kinds: [time], label: return time, ask: "What time would you like to return?", phrases: ["returning at {}", "back at {}"], rank: 43}
  - {name: '(arriving|arrival|arrive|arrives)( (time|at))?', kinds: [time], label: arrival time, ask: "What time would you like to arrive?", phrases: ["arriving at {}", "arrive at {}"]}
  - {name: '(?P<noun>pickup|delivery|collection)( time)?', kinds: [time], label: "{noun} time", ask: "What time would you like the {noun}?", phrases: ["{noun} at {}"]}
  - {name: 'drop-off( time)?', kinds: [time], label: drop-off time, ask: "What time is the drop-off?", phrases: ["drop-off at {}"], rank: 43}
  - {name: '(from|start|starting|begin)( time)?|time from', kinds: [time], label: start time, phrases: ["starting at {}", "from {}"]}
  - {name: '(to|end|ending|until)( time)?|time to', kinds: [time], label: end time, phrases: ["ending at {}", "until {}"], rank: 43}
  - {name: 'time|hour|when|at', kinds: [time], label: time, ask: ["At what time?", "What time is it for?"], say: "at {}"}
  - {name: '\w+ time', kinds: [time], unless: '^(new|old|first|last|preferred|second|other)\b', say: "at {}"}
  - {name: '(?P<noun>(?!.*\b(time|hour|deadline)\b).+?)( at)?', kinds: [time], label: "{noun} time"}
  - {kinds: [time], say: "the {label} is {}", rank: 41}

  # How many
  - {name: '(party|group)( size)?|size of (the )?(party|group)|covers|headcount', kinds: &counts [number], label: number of people, ask: &people ["For how many people?", "How many people will there be?"],
    phrases: ["for {} people", "{} people"], rank: 50}
  - {name: '(number of )?(people|persons)', kinds: *counts, label: number of people, ask: *people, phrases: ["for {} people", "{} people"], rank: 50}
  - {name: '(number of )?(?P<noun>nights|days|weeks|months|hours|minutes)', kinds: *counts, label: "number of {noun}", ask: "For how many {noun}?",
    phrases: ["for {} {noun}", "{} {noun}"], rank: 45}
  - {name: '(number of )?(?P<noun>seats|tickets|rooms|tables|copies)', kinds: *counts, ask: ["How many {noun} do you need?", "How many {noun} would you like?"]}
  - {name: '(number of )?(?P<noun>(?!.*\b(of|in|per|for|to)\b)[\w -]*([^isu ]s|people|children))', kinds: *counts, label: "number of {noun}",
    ask: &how_many ["How many {noun}?", "How many {noun} will there be?"], phrases: ["{} {noun}"], none: "no {noun}", rank: 50}
  - {name: 'quantity|count|number', kinds: *counts, ask: "How many would you like?"}
  - {name: '(star rating|stars)', kinds: *counts, ask: "How many stars?", phrases: ["{} stars"], rank: 50}
  - {name: 'amount|sum', kinds: *counts, ask: ["How much is it for?", "What is the amount?"]}
  - {name: 'age', kinds: *counts, ask: "What is the age?", phrases: ["aged {}"], rank: 75}
  - {description: '.*\b(in|of|many) (?P<noun>nights|days)\b.*', kinds: *counts, ask: "For how many {noun}?", phrases: ["for {} {noun}", "{} {noun}"], rank: 45}
  - {description: '(the )?(number of|how many) (?P<noun>\w*[^isu ]s|people|children)\b.*', kinds: *counts, ask: *how_many, phrases: ["{} {noun}"], none: "no {noun}", rank: 50}
  - {name: '(?P<noun>[\w -]+)', kinds: *counts, unless: '\b(number|of)\b', phrases: ["{} {noun}"], say: "the {label} is {}"}

  # Who
  - {name: '(?P<noun>(first|given) name|forename)', kinds: &names [name, text], ask: "What is your {noun}?", rank: 70}
  - {name: '(?P<noun>(last|family) name|surname)', kinds: *names, ask: "What is your {noun}?", rank: 71}
  - {name: '((your|full|caller|customer|client) )?name|caller|customer|client', kinds: *names, label: name, ask: ["What is your name?", "May I have your name?"], rank: 70}
  - {name: '(?P<noun>passenger|patient|guest|driver|travell?er|recipient|sender|child|student|owner|pet|doctor|cardholder|account holder)(''s)?( name)?', kinds: [name],
    label: "{noun}'s name", say: "the {noun} is {}", phrases: ["{noun} is {}"], rank: 70}
  - {name: '(?P<noun>(?!.*name\b).+)', kinds: [name], label: "{noun} name"}
  - {kinds: [name], rank: 70}
  - {name: '(?P<noun>phone|telephone|mobile|cell|contact|card|account|passport|membership|policy)( number)?', kinds: &codes [digits, code], label: "{noun} number", ask: "What is your {noun} number?"}
  - {name: '(?P<noun>order|ticket|invoice|tracking|flight|room|seat|serial)( number)?', kinds: *codes, label: "{noun} number"}
  - {name: 'booking|reservation', kinds: *codes, label: booking reference, ask: "What is your booking reference?"}
  - {name: '(booking |reservation )?(reference|code|ID)( number| code)?|(booking|confirmation|reservation) (number|code)|post ?code|(postal|zip) code|(national|customer|member|patient) (ID|number|code)|PIN', kinds: [digits, code, text],
    unless: '^code$', ask: "What is your {label}?"}

  # Yes or no. The slot's own question tells most about its two sides.
  - {name: '(is )?(an? )?(?P<noun>(round|return) (trip|journey|ticket))|return|returning', kinds: &flags [yes_no], label: return trip, ask: "Is it a return trip?",
    "yes": [a return trip, a round trip, return trip, round trip], "no": [one way, a single], rank: 30}
  - {name: '(is )?one way( trip)?', kinds: *flags, label: one-way trip, ask: "Is it one way?", "yes": one way, "no": a return trip, rank: 30}
  - {question: '(would you like|do you (want|need)|shall I (add|include))( to (add|include))? (?!to )(any |some )?(?P<noun>[\w -]{1,30}?)( too| as well| with (it|that))?\?', kinds: *flags, "yes": "with {noun}", "no": "without {noun}"}
  - {question: 'is (it|this|that) (?P<noun>[\w -]{1,30})\?', kinds: *flags, unless: '\bor\b', "yes": "{noun}", "no": "not {noun}"}
  - {question: 'are you (?P<noun>[\w -]{1,30})\?', kinds: *flags, unless: '\bor\b', "yes": ["you are {noun}", "{noun}"], "no": ["you are not {noun}", "not {noun}"]}
  - {question: 'do you have (?P<noun>[\w -]{1,30})\?', kinds: *flags, unless: '\b(or|any)\b', "yes": "you have {noun}", "no": "you do not have {noun}"}
  - {name: '(is )?(an? )?(?P<noun>(new |existing |returning )(patient|customer|client|member)|member|student|smoker|resident|senior|pensioner|veteran)', kinds: *flags,
    label: "{noun}", ask: "Are you a {noun}?", "yes": ["you are a {noun}", "a {noun}"], "no": ["you are not a {noun}", "not a {noun}"]}
  - {name: '(is )?(?P<noun>insured|pregnant|married|retired|employed|registered|vaccinated|disabled)', kinds: *flags,
    label: "{noun}", ask: "Are you {noun}?", "yes": ["you are {noun}", "{noun}"], "no": ["you are not {noun}", "not {noun}"]}
  - {name: '(is )?(an? )?(?P<noun>(first|follow up|repeat|return) (visit|appointment|order)|emergency|gift)', kinds: *flags, label: "{noun}", ask: "Is it a {noun}?", "yes": "a {noun}", "no": "not a {noun}"}
  - {name: '(is )?(?P<noun>urgent|recurring)', kinds: *flags, label: "{noun}", ask: "Is it {noun}?", "yes": "{noun}", "no": "not {noun}"}
  - {name: '(is )?(?P<noun>\w+able|direct|non ?stop|flexible|private|vegetarian|vegan|spicy|\w+ free|shared|furnished)', kinds: *flags, unless: '\b(table|cable)$',
    label: "{noun}", ask: "Would you like it {noun}?", "yes": "{noun}", "no": "not {noun}"}
  - {name: '((has|with|add|include|includes|wants?|needs?) )?(an? )?(?P<noun>(\w+ )?(receipt|invoice|reminder|meal|seat|wheelchair|interpreter|bag|drink|dessert|blanket|cot|balcony|callback))( (needed|required|wanted|included))?', kinds: *flags,
    label: "{noun}", ask: "Would you like a {noun}?", "yes": "with a {noun}", "no": ["without a {noun}", "no {noun}"]}
  - {name: '((has|serves) )?(?P<noun>(\w+ )?(insurance|protection|breakfast|lunch|dinner|delivery|wi-?fi|parking|luggage|baggage|assistance|cheese|wrap|wrapping|seating|music|alcohol|conditioning|access|boarding|shipping))( included)?', kinds: *flags,
    unless: '^(has insurance|is |with |add |include|want|need)', label: "{noun}", ask: "Would you like {noun}?", "yes": "with {noun}", "no": &without ["without {noun}", "no {noun}"]}
  - {name: '(with|add|includes?|wants?) (?P<noun>(?!to ).+)', kinds: *flags, label: "{noun}", ask: "Would you like {noun}?", "yes": "with {noun}", "no": *without}
  - {name: '(needs?|requires?) (?P<noun>(?!to ).+)', kinds: *flags, label: "{noun}", ask: "Do you need {noun}?", "yes": "with {noun}", "no": *without}
  - {name: '(?P<noun>.+) (needed|required|wanted)', kinds: *flags, label: "{noun}", ask: "Do you need {noun}?", "yes": "with {noun}", "no": *without}
  - {name: '(has|have) (?P<noun>insurance|\w+[^isu]s|children|luggage|pain)', kinds: *flags, label: "{noun}", ask: "Do you have {noun}?", "yes": "with {noun}", "no": *without}
  - {name: '(has|have) (an? )?(?P<noun>(\w+ )?(fever|cough|card|account|referral|voucher|coupon|licen[cs]e|passport|pet|car|booking|prescription))', kinds: *flags, label: "{noun}",
    ask: "Do you have a {noun}?", "yes": "with a {noun}", "no": ["without a {noun}", "no {noun}"]}
  - {description: '(whether|if) to (?P<deed>[\w -]{1,50}?)( or not)?([,.].*)?', kinds: *flags, ask: "Would you like to {deed}?"}
  - {description: '(whether|if) (?P<subject>it|the \w+|this) (?P<verb>is|are) (?P<rest>[\w -]{1,40}?)( or not)?\.?', kinds: *flags, unless: '\b(caller|user|customer)\b', ask: "{verb} {subject} {rest}?"}
  - {name: '(is|has) (?P<noun>.+)', kinds: *flags, label: "{noun}"}
  - {kinds: *flags, rank: 60}

  # What
  - {name: '(has|is|serves) (?P<noun>.+)', kinds: [list], label: "{noun}"}
  - {values: '(true|false|yes|no)\|(true|false|yes|no)', ask: "{label}?", say: "{label}: {}"}
  - {name: '(?P<noun>toppings|sauces|fillings)', several: true, phrases: ["with {}"], none: "no {noun}", rank: 60}
  - {name: '(?P<noun>symptoms|allergies|conditions|complaints)', several: true, optional: true, ask: ["Do you have any {noun}?", "Which {noun} do you have, if any?"]}
  - {name: '(?P<noun>symptoms|allergies|conditions|complaints)', several: true, ask: "Which {noun} do you have?"}
  - {name: &plural '[\w -]*[^isu ]s', several: true, optional: true, ask: ["Would you like any {label}?", "Which {label} would you like, if any?"]}
  - {name: *plural, several: true, ask: "Which {label} would you like?", none: "no {label}"}
  - {name: '(?P<noun>notes?|comments?|remarks?|(special |delivery )?(requests?|instructions?))', kinds: [text], optional: true, ask: ["Is there anything that you would like to add?", "What would you like to add, if anything?"]}
  - {name: 'reason', kinds: [text, list], ask: ["What is the reason?", "What is it about?"]}
  - {name: '(?P<noun>doctor|dentist|stylist|therapist|airline|carrier|company)( name)?', kinds: [list], label: "{noun}", ask: "Which {noun} would you like?", phrases: ["with {}"], rank: 28}
  - {name: 'cuisine|food', kinds: [list], ask: "What kind of food would you like?"}
  - {name: 'cuisine', kinds: [list], phrases: ["{} food"], rank: 10}
  - {name: '(?P<noun>event|movie|film|show|play|song|album|car|product|item|dish|course|game|match) (name|title)', kinds: [list], label: "{noun}", ask: "Which {noun} would you like?"}
  - {name: 'event|movie|film|show|play|song|album|product|item|dish|pizza|size', kinds: [list], rank: 10}
  - {name: '(?P<noun>type|category|kind)', kinds: [list], description: '(the )?(type|category|kind) of (?P<thing>\w+)\.?', ask: "What kind of {thing} would you like?"}
  - {name: '(\w+ )?(size|class|colou?r|flavou?r|crust|topping|drink|meal|seat|room|plan|package|service|method|model|option|language|genre|price range|fare|pizza|event|movie|film|show|product|item|dish|car|ticket)|((fare|room|seat|ticket|car|ride|vehicle|event|appointment|service|pizza|delivery) )?(type|category)',
    kinds: [list], ask: ["Which {label} would you like?", "What {label} would you like?"]}
  - {several: true, rank: 60}
  - {name: *plural, kinds: [list, text], ask: "What are the {label}?", phrases: ["{label} are {}"], say: "the {label} are {}"}
