# What a slot's name says about how to ask for it and say it back. docs/prompts.md explains the keys.

names_in: en
joins: [of]
words: {
  origin: مبدأ, departure city: مبدأ, departure town: مبدأ, starting point: مبدأ, source: مبدأ, destination: مقصد, target: مقصد,
  departure station: ایستگاه مبدأ, arrival station: ایستگاه مقصد, departure airport: فرودگاه مبدأ, arrival airport: فرودگاه مقصد,
  departure terminal: پایانهٔ مبدأ, arrival terminal: پایانهٔ مقصد, city: شهر, town: شهر, province: استان, country: کشور, area: منطقه,
  district: محله, region: منطقه, location: محل, place: محل, address: آدرس, street address: آدرس, station: ایستگاه, airport: فرودگاه,
  terminal: پایانه, branch: شعبه, hotel: هتل, restaurant: رستوران, clinic: درمانگاه, hospital: بیمارستان, store: فروشگاه, shop: فروشگاه,
  cinema: سینما, theater: سالن, theatre: سالن, venue: محل برگزاری, department: بخش, floor: طبقه, home: منزل,
  date: تاریخ, day: روز, time: ساعت, hour: ساعت, minute: دقیقه, night: شب, week: هفته, month: ماه, year: سال, duration: مدت,
  departure: حرکت, arrival: رسیدن, return: برگشت, check-in: ورود, check-out: خروج, pickup: دریافت, drop-off: بازگرداندن,
  delivery: ارسال, collection: دریافت, start: شروع, end: پایان, birth: تولد, travel: سفر, trip: سفر, journey: سفر, visit: مراجعه,
  appointment: نوبت, booking: رزرو, reservation: رزرو, order: سفارش, expiry: انقضا, due: سررسید, deadline: مهلت, new: جدید, old: قبلی,
  number of: تعداد, number of people: تعداد نفرات, number: شماره, quantity: تعداد, count: تعداد, people: نفر, person: نفر,
  passenger: مسافر, traveler: مسافر, traveller: مسافر, adult: بزرگسال, child: کودک, children: کودک, kid: کودک, infant: نوزاد,
  guest: مهمان, seat: صندلی, ticket: بلیت, room: اتاق, bed: تخت, table: میز, bag: چمدان, luggage: بار, baggage: بار, stop: توقف,
  star: ستاره, star rating: تعداد ستاره, amount: مبلغ, price: قیمت, price range: بازهٔ قیمت, price per night: قیمت هر شب, total price: قیمت کل, fare: کرایه, budget: بودجه, age: سن,
  weight: وزن, height: قد, rating: امتیاز, currency: ارز,
  name: نام, first name: نام, given name: نام, last name: نام خانوادگی, family name: نام خانوادگی, surname: نام خانوادگی,
  patient: بیمار, doctor: پزشک, dentist: دندان‌پزشک, driver: راننده, recipient: گیرنده, sender: فرستنده, father: پدر, customer: مشتری,
  student: دانشجو, member: عضو, company: شرکت, airline: شرکت هواپیمایی, gender: جنسیت,
  phone: تلفن, telephone: تلفن, mobile: تلفن همراه, cell: تلفن همراه, contact: تماس, email: ایمیل, email address: ایمیل, card: کارت,
  account: حساب, bank: بانک, passport: گذرنامه, national ID: کد ملی, national code: کد ملی, national number: کد ملی, ID: شناسه,
  postcode: کد پستی, post code: کد پستی, postal code: کد پستی, zip code: کد پستی, reference: کد پیگیری, reference number: کد پیگیری,
  reference code: کد پیگیری, booking reference: کد رزرو, tracking: پیگیری, confirmation: تأیید, code: کد, PIN: رمز, password: رمز,
  discount: تخفیف, promo: تخفیف, coupon: کد تخفیف, membership: عضویت, policy: بیمه‌نامه, invoice: صورت‌حساب, bill: قبض, plate: پلاک,
  flight: پرواز, train: قطار, bus: اتوبوس, car: خودرو, vehicle: خودرو,
  type: نوع, kind: نوع, category: دسته, class: کلاس, seating: صندلی, size: اندازه, color: رنگ, colour: رنگ, flavor: طعم, flavour: طعم,
  model: مدل, service: خدمت, plan: طرح, method: روش, payment: پرداخت, language: زبان, specialty: تخصص, speciality: تخصص,
  food: غذا, cuisine: نوع غذا, meal: غذا, pizza: پیتزا, crust: خمیر, topping: مخلفات, sauce: سس, drink: نوشیدنی, dessert: دسر,
  item: کالا, product: کالا, event: برنامه, movie: فیلم, film: فیلم, show: نمایش, title: عنوان, extra: خدمات اضافه, option: گزینه,
  note: توضیحات, comment: توضیحات, description: توضیحات, instruction: توضیحات, message: پیام, reason: دلیل, problem: مشکل,
  issue: مشکل, complaint: شکایت, subject: موضوع, symptom: علائم, allergies: حساسیت, status: وضعیت,
  return trip: رفت و برگشت, one-way trip: یک‌طرفه, insurance: بیمه, insured: بیمه, protection: بیمه, breakfast: صبحانه, lunch: ناهار,
  dinner: شام, wifi: اینترنت, parking: پارکینگ, receipt: رسید, reminder: یادآوری, SMS: پیامک, wheelchair: ویلچر, blanket: پتو,
  extra cheese: پنیر اضافه, cheese: پنیر, urgent: فوری, emergency: اورژانسی, refundable: قابل استرداد, direct: مستقیم, spicy: تند,
  vegetarian: گیاهی, smoker: سیگاری, pregnant: باردار, fever: تب, first visit: اولین مراجعه, window: کنار پنجره}
kinds: {date: تاریخ, time: ساعت, number: تعداد, digits: شماره, code: کد, name: نام, text: توضیحات, list: گزینه}
rewrites: [['ي', 'ی'], ['ك', 'ک']]
described: '(?P<label>[\u0600-\u06ff\u200c]+(?: [\u0600-\u06ff\u200c]+){0,5})\.?'
links: [به, از, در, برای, با, تا]
last_choice: " یا "
thousands: "٬"

meanings:
  # Where. These speak of the caller's own journey only where the task shows that there is one.
  - name: &from '(شهر )?مبد[اأ]ء?( سفر)?'
    kinds: &words [list, text]
    context: &journey '\b(سفر|مسافر\w*|بلی[تط]|اتوبوس|قطار|پرواز|تاکسی|صندلی|حرکت|هتل|bus|coach|train|flight|taxi|tickets?|trips?|travel|hotels?)\b'
    ask: ["از کجا حرکت می‌کنید؟", "مبدأ سفرتان کجاست؟"]
  - {name: *from, kinds: *words, ask: "مبدأ کجاست؟", phrases: ["از {}"], rank: 20}
  - {name: &to '(شهر )?مقصد( سفر)?', kinds: *words, context: *journey, ask: ["به کجا می‌روید؟", "مقصدتان کجاست؟"]}
  - {name: *to, kinds: *words, ask: "مقصد کجاست؟", phrases: ["به {}"], rank: 21, runs_on: true}
  - {name: '(?P<noun>\S+) مبد[اأ]ء?', kinds: &ends [list, digits, code], ask: "از کدام {noun}؟", phrases: ["از {}"], rank: 20}
  - {name: '(?P<noun>\S+) مقصد', kinds: *ends, ask: "به کدام {noun}؟", phrases: ["به {}"], rank: 21, runs_on: true}
  - {name: '(?P<place>شهر|استان|کشور|منطقه|محله)', kinds: *words, ask: "در کدام {place}؟", phrases: ["در {}"], rank: 26}
  - {name: '(محل|نشانی|آدرس)( .+)?', kinds: *words, ask: "{label} کجاست؟", rank: 27}

  # When
  - {name: '(تاریخ )?تولد', kinds: [date], label: تاریخ تولد, ask: ["تاریخ تولدتان را می‌فرمایید؟", "متولد چه تاریخی هستید؟"], phrases: ["متولد {}"], rank: 75, weekday: false}
  - {name: '.*تولد.*', kinds: [date], weekday: false}
  - {name: '((تاریخ|روز) )?(?P<noun>حرکت|رفت)', kinds: [date], ask: "چه روزی حرکت می‌کنید؟", phrases: ["{noun} {}"]}
  - {name: '((تاریخ|روز) )?(برگشت|بازگشت)', kinds: [date], context: *journey, ask: "چه روزی برمی‌گردید؟"}
  - {name: '((تاریخ|روز) )?(?P<noun>برگشت|بازگشت|خروج|پایان|بازگرداندن)', kinds: [date], phrases: ["{noun} {}"], rank: 42}
  - {name: '(تاریخ|روز) (سفر|پرواز)', kinds: [date], ask: "چه روزی سفر می‌کنید؟"}
  - {name: 'تاریخ|روز', kinds: [date], ask: ["برای چه روزی؟", "چه تاریخی را می‌خواهید؟"]}
  - {name: '(?P<noun>(?!تاریخ|روز|مهلت|سررسید).+)', kinds: [date], label: "تاریخ {noun}"}
  - {name: '(تاریخ|روز) (?P<noun>ورود|خروج|شروع|پایان|دریافت|تحویل|ارسال|بازگرداندن|رسیدن|نوبت|مراجعه)', kinds: [date], ask: "{noun} چه روزی باشد؟", phrases: ["{noun} {}"]}
  - {name: '(تاریخ|روز) .+', kinds: [date], say: "{label} {}"}
  - {kinds: [date], rank: 40}
  - {name: '((ساعت|زمان) )?حرکت', kinds: [time], ask: "چه ساعتی می‌خواهید حرکت کنید؟"}
  - {name: 'ساعت|زمان|وقت', kinds: [time], ask: ["چه ساعتی؟", "چه ساعتی را می‌خواهید؟"], say: "ساعت {}"}
  - {name: '(?P<noun>(?!ساعت|زمان|وقت).+)', kinds: [time], label: "ساعت {noun}"}
  - {name: '(ساعت|زمان) (برگشت|بازگشت|خروج|پایان|بازگرداندن)', kinds: [time], rank: 43}
  - {name: '(ساعت|زمان) (?P<noun>ورود|خروج|شروع|پایان|دریافت|تحویل|ارسال|برگشت|بازگرداندن|رسیدن|نوبت|مراجعه)', kinds: [time], ask: "{noun} چه ساعتی باشد؟"}
  - {kinds: [time], say: "{label} {}", rank: 41}

  # How many
  - {name: '(تعداد )?(نفر|نفرات|افراد)', kinds: &counts [number], label: تعداد نفرات, ask: ["برای چند نفر؟", "چند نفر هستید؟"], phrases: ["{} نفر"], rank: 50}
  - {name: '(تعداد )?(?P<noun>شب|روز|هفته)(\u200c?ها)?', kinds: *counts, label: "تعداد {noun}", ask: "برای چند {noun}؟", phrases: ["{} {noun}"], rank: 45}
  - {name: '(تعداد )?(?P<noun>صندلی|بلیت|بلیط|اتاق|تخت|میز|پیتزا)(\u200c?ها)?', kinds: *counts, label: "تعداد {noun}", ask: "چند {noun} می‌خواهید؟",
    phrases: &counted ["{} {noun}"], none: "بدون {noun}", rank: 50}
  - {name: '(تعداد )?(?P<noun>مسافر|بزرگسال|کودک|نوزاد|مهمان|همراه|چمدان)(ان|ین|\u200c?ها)?', kinds: *counts, label: "تعداد {noun}",
    ask: ["چند {noun} دارید؟", "تعداد {noun} چند تاست؟"], phrases: *counted, none: "بدون {noun}", rank: 50}
  - {name: 'تعداد (?P<noun>.+?)(\u200c?ها)?', kinds: *counts, ask: "چند {noun}؟", phrases: *counted, none: "بدون {noun}", rank: 50}
  - {name: 'تعداد', kinds: *counts, ask: "چند تا می‌خواهید؟"}
  - {name: '(مبلغ|قیمت|بودجه|وزن|قد|سن|مدت)( .+)?', kinds: *counts, ask: "{label} چقدر است؟"}
  - {name: '(?P<noun>(?!تعداد|شماره).+)', kinds: *counts, phrases: ["{} {noun}"], say: "{label} {}"}

  # Who
  - {name: '(?P<noun>نام|اسم|نام خانوادگی|نام و نام خانوادگی)', kinds: [name, text], ask: ["{noun} شما چیست؟", "لطفاً {noun} خود را بگویید."], rank: 70}
  - {name: '(?P<noun>(?!نام|اسم).+)', kinds: [name], label: "نام {noun}"}
  - {kinds: [name], rank: 70}
  - {name: 'شماره (?P<noun>.+)', kinds: [digits, code], label: "شمارهٔ {noun}"}

  # Yes or no. The slot's own question tells most about its two sides.
  - {name: 'رفت[ \u200c]و[ \u200c]برگشت', kinds: &flags [yes_no], ask: "بلیت رفت و برگشت می‌خواهید؟", "yes": رفت و برگشت, "no": یک‌طرفه, rank: 30}
  - {name: 'یک[ \u200c]?طرفه', kinds: *flags, ask: "یک‌طرفه است؟", "yes": یک‌طرفه, "no": رفت و برگشت, rank: 30}
  - {question: '(آیا )?(?P<noun>[\w\u200c ]{1,25}?)( هم)? (می[ \u200c]?خواهید|لازم دارید|دارید)؟', kinds: *flags, unless: '\b(یا|را)\b', "yes": "با {noun}", "no": "بدون {noun}"}
  - {question: '(آیا )?(?P<noun>[\w\u200c ]{1,25}) هستید؟', kinds: *flags, unless: '\bیا\b', "yes": ["{noun} هستید", "{noun} هستم"], "no": ["{noun} نیستید", "{noun} نیستم"]}
  - {question: '(آیا )?(?P<noun>[\w\u200c ]{1,25}) است؟', kinds: *flags, unless: '\bیا\b', "yes": "{noun} است", "no": "{noun} نیست"}
  - {name: '(?P<noun>دانشجو|عضو|سیگاری|باردار|بازنشسته|متأهل|(بیمار|مشتری) جدید)', kinds: *flags, ask: "{noun} هستید؟", "yes": ["{noun} هستید", "{noun} هستم"], "no": ["{noun} نیستید", "{noun} نیستم"]}
  - {name: '(?P<noun>فوری|اورژانسی|اولین مراجعه)', kinds: *flags, ask: "{noun} است؟", "yes": "{noun} است", "no": "{noun} نیست"}
  - {name: '(?P<noun>قابل \S+|مستقیم|تند|گیاهی|(صندلی )?کنار پنجره)', kinds: *flags, ask: "{noun} باشد؟", "yes": "{noun} باشد", "no": "{noun} نباشد"}
  - {name: '(?P<noun>تب|سرفه|درد|حساسیت|بار)', kinds: *flags, ask: "{noun} دارید؟", "yes": "با {noun}", "no": "بدون {noun}"}
  - {name: '(?P<noun>(بیمه|صبحانه|ناهار|شام|غذا|اینترنت|پارکینگ|رسید|یادآوری|پیامک|ویلچر|پتو|پنیر|نوشیدنی|دسر|سس|ارسال|صورت‌حساب)( .+)?)', kinds: *flags,
    ask: "{noun} هم می‌خواهید؟", "yes": "با {noun}", "no": "بدون {noun}"}
  - {kinds: *flags, rank: 60}

  # What
  - {name: 'پزشک|دکتر|دندان‌پزشک', kinds: [list], phrases: ["با {}"], rank: 28}
  - {name: 'اندازه|سایز|پیتزا|کالا|فیلم|برنامه', kinds: [list], rank: 10}
  - {name: '(علائم|حساسیت.*)', several: true, ask: "چه {label}ی دارید؟", none: "بدون {label}"}
  - {several: true, optional: true, ask: ["{label} هم می‌خواهید؟", "از {label} کدام را می‌خواهید؟"]}
  - {several: true, ask: "از {label} کدام‌ها را می‌خواهید؟", none: "بدون {label}", rank: 60}
  - {name: 'توضیحات|توضیح|یادداشت', kinds: [text], optional: true, ask: ["توضیحی هم دارید؟", "اگر توضیحی دارید، بفرمایید."]}
  - {name: '(نوع|اندازه|سایز|کلاس|رنگ|طعم|مدل|خدمت|طرح|روش|زبان|تخصص|غذا|پیتزا|خمیر|نوشیدنی|کالا|برنامه|فیلم|هتل|رستوران|درمانگاه|شعبه|پزشک|دکتر|شرکت|خودرو|گزینه|دسته|بخش|سینما)( \S+)?',
    kinds: [list], ask: ["کدام {label} را می‌خواهید؟", "{label} را می‌فرمایید؟"]}
