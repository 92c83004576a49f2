# Model-written descriptions of the public sets' intents, as an engineer might give them in a task file.
en:
  timer: Set a timer
  definition: Look up what a word means
  fun_fact: Hear a fun fact
  flip_coin: Toss a coin
  change_user_name: Change what we call you
  where_are_you_from: Ask where the assistant comes from
  what_can_i_ask_you: Find out what the assistant can do
  maybe: Say that you are undecided
  restaurant_suggestion: Get a restaurant recommendation
  lost_luggage: Report lost luggage
  repeat: Hear something again
  mpg: Check the car's fuel economy
  travel_suggestion: Get ideas for a holiday
  tire_pressure: Check the tire pressure
  nutrition_info: Get a food's nutrition facts
  uber: Order a ride
  calculator: Do a sum
  date: Ask for the date
  schedule_maintenance: Book the car in for a service
  thank_you: Give thanks
  roll_dice: Roll dice
  cook_time: Ask how long a dish takes to cook
  ingredient_substitution: Replace an ingredient in a recipe
  make_call: Phone someone
  restaurant_reviews: Hear a restaurant's reviews
  gas_type: Find which fuel the car takes
  plug_type: Find which plugs a country uses
  tire_change: Find when to replace the tires
  change_volume: Change the volume
  how_busy: Check how busy a restaurant is
  accept_reservations: Ask if a restaurant takes reservations
  goodbye: Say goodbye
  measurement_conversion: Convert between units
  book_hotel: Book a hotel room
  weather: Get the weather forecast
  whisper_mode: Make the assistant whisper
  cancel: Cancel the last request
  international_visa: Check if a trip needs a visa
  directions: Get directions to a place
  spelling: Ask how a word is spelt
  share_location: Share your location with someone
  are_you_a_bot: Ask if this is a person or a machine
  change_ai_name: Rename the assistant
  jump_start: Get help with a flat car battery
  traffic: Check the traffic
  alarm_set: Set an alarm
  iot_hue_lightoff: Turn the lights off
  iot_hue_lightdim: Dim the lights
  iot_hue_lightup: Make the lights brighter
  iot_wemo_on: Turn on a smart plug
  play_music: Play some music
  play_podcasts: Listen to a podcast
  datetime_query: Ask for the time or the date
  takeaway_order: Order a takeaway
  general_joke: Hear a joke
  audio_volume_up: Turn the volume up
  audio_volume_down: Turn the volume down
  recommendation_locations: Find shops and places to eat nearby
  recommendation_movies: Get a film recommendation
  recommendation_events: Find local events
  transport_ticket: Book a train ticket
  email_query: Check your email
  email_querycontact: Look up a contact's details
  email_addcontact: Add a contact
  qa_definition: Look up a definition
  qa_currency: Check an exchange rate
  calendar_remove: Remove an event from the calendar
  lists_createoradd: Make a list or add to one
fa:
  alarm_set: تنظیم زنگ هشدار
  iot_hue_lightoff: خاموش کردن چراغ‌ها
  iot_hue_lightdim: کم کردن نور
  iot_hue_lightup: زیاد کردن نور
  iot_wemo_on: روشن کردن پریز هوشمند
  play_music: پخش موسیقی
  play_podcasts: گوش دادن به پادکست
  datetime_query: پرسیدن ساعت و تاریخ
  takeaway_order: سفارش غذا
  general_joke: شنیدن لطیفه
  audio_volume_up: بلند کردن صدا
  audio_volume_down: کم کردن صدا
  recommendation_locations: پیدا کردن فروشگاه و رستوران نزدیک
  recommendation_movies: پیشنهاد فیلم
  recommendation_events: پیدا کردن رویدادهای شهر
  transport_ticket: خرید بلیت قطار
  email_query: بررسی ایمیل‌ها
  email_querycontact: پرسیدن مشخصات مخاطب
  email_addcontact: افزودن مخاطب
  qa_definition: پرسیدن معنی کلمه
  qa_currency: استعلام نرخ ارز
  calendar_remove: حذف رویداد از تقویم
  lists_createoradd: ساختن فهرست یا افزودن به آن
