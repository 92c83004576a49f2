# A Persian line that finds one of today's buses and books seats on it. `sokhan check` finds mistakes, and `sokhan chat`
# rings it. buses.csv is synthetic: its services, companies and prices are made up. Edit it while the line is serving.
name: timetable-fa
language: fa
timezone: Asia/Tehran

table: buses.csv # or an xlsx or SQLite file

# A bus that has left is not offered. With no `day` column, every bus runs every day.
schedule: { leaves: departs, arrives: arrives }

# The columns that callers search by, in asking order. Their values and kinds come from the table, and columns with
# familiar names, in English or Persian, need no wording of their own.
slots:
  origin:
    required: true # "I don't mind" will not do
  destination:
    required: true
  departs: # times and numbers take ranges
  arrives:
    asked: false # taken if the caller brings it up, and never asked for
  class:
    asked: false
    values: # only to add aliases; the table's other values come too
      - { value: ویژه, aliases: [وی آی پی, VIP, تخت‌شو, لوکس] }
      - { value: معمولی, aliases: [عادی] }
    phrases: ["از نوع {}"]
    questions: [چه جور اتوبوسی, چه نوع اتوبوسی] # ways to ask for it, besides its name
    tell: "اتوبوس {} است."
  company:
    asked: false
  price:
    asked: false
    phrases: ["{} تومان", "{} تومن"]
    tell: "هر صندلی {} تومان است."
  seats:
    kind: number
    min: 1
    max: 9
    up_to: seats_left # a bus with fewer is not offered; with no backend, the line takes its own bookings off it

# The other columns, which callers can ask about. Those that the task does not name are never told.
fields:
  duration:
    tell: "{} ساعت در راه است."
  seats_left:

offer: "یک اتوبوس از {origin} به {destination} هست که ساعت {departs} حرکت می‌کند و {arrives} می‌رسد، با قیمت {price} تومان."

# The slots that only a booking needs. Leave this out for a line that only informs.
book: [seats]
read_back: "{seats} صندلی از {origin} به {destination}، امروز ساعت {departs}، هر صندلی {price} تومان. رزرو کنم؟"

# More ways that callers speak, in JSGF.
grammar: |
  public <route> = <origin> (به | تا) <destination> | (بلیت | بلیط | اتوبوس) [<origin> [به]] <destination>;
  public <party> = (فقط (خودم | من) | خودم تنها | تنهام | (یک | یه) نفر) {seats=1} | (من و (همسرم | دوستم)) {seats=2};

prompts:
  greeting: سلام، اینجا سامانهٔ اتوبوس‌های امروز است.
  no_match: "متأسفانه {summary} اتوبوس نداریم."
  matches: "{count} اتوبوس پیدا کردم."
  only_today: فقط اتوبوس‌های امروز را دارم.
