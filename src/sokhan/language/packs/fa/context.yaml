# The words round a number, a date or a time. The fields are explained in docs/adding-a-language.md.

# Left over beside a value, these may change it. A * is any word.
before:
  date: [بعد از, پس از, قبل از, پیش از, بعداز, قبلاز, دیرتر از, زودتر از, مانده به, مونده به, مونده تا, گذشته از, فردای, هفته از, چند]
  open_date: [اولین, دومین, سومین, چهارمین, آخرین, اون یکی, اون]
  time: [بعد از, پس از, قبل از, پیش از, بعداز, قبلاز, دیرتر از, زودتر از, مانده به, مونده به, دقیقه به, گذشته از]
  number: [بیشتر از, بیش از, کمتر از, بالای, بالاتر از, زیر, نصف, ثلث, ربع, برابر, درصد, ممیز, منهای, چند, چندین, هر]
  # A figure that numbers a thing, or stands for one, is no day and no hour.
  figure: [شماره, ترمینال, گیت, سکو, سکوی, اتاق, طبقه, صندلی, ردیف, میز, خط, پرواز, اتوبوس, قطار, پلاک, واحد, گزینه, سایز, هر]
after:
  date: [بعدش, قبلش, به اضافه, منهای, و نیم, فطر, قربان, غدیر, مبعث, میلادی, قمری]
  open_date: [بعد از, پس از, قبل از, پیش از, بعدی, بعدیش, قبلی, چند هفته, چند ماه, اون یکی, همون هفته, محرم, صفر, ربیع, جمادی,
    رجب, شعبان, رمضان, رمضون, شوال, ذی, ذیحجه, ذیقعده, ماه رمضان, ماه رمضون, ماه محرم, ماه صفر, عید]
  time: [و نیم, و ربع, و خرده, و خورده, کم, گذشته]
  number: [و نیم, "* و نیم", و نصفی, "* و نصفی", و ربع, و خرده, و خورده, و اندی, و چند, میلیون, ملیون, میلیارد, تریلیون, بیلیون, ممیز, صدم, هزارم, برابر]
  figure: [ثانیه, دقیقه, دقه, ساعت, ساعته, روز, روزه, شب, هفته, ماه, ماهه, سال, ساله, سالمه, بار, دفعه, تا, نفر, نفریم, نفره, بزرگسال,
    بچه, کودک, صندلی, بلیت, بلیط, تومن, تومان, ریال, درصد, کیلو, ساک, چمدون, چمدان, سوال, چیز, چیزی, لحظه, ذره, خورده, جوری, وقت, وقتی]
  ordinal: [هفته, راه, کار, شخص]
# These begin like the words above, and change nothing.
harmless: [بعد از کار, بعد از ناهار, بعد از نهار, بعد از شام, بعد از صبحانه, بعد از مدرسه, بعد از غروب, بعد از نماز, بعد از مسجد, بعد از اذان,
  بعد از کلاس, بعد از جلسه, بعد از اداره, قبل از کار, قبل از ناهار,
  قبل از نهار, قبل از شام, قبل از غروب, قبل از طلوع]
# These change nothing where the slot's own question has them: «بعد از چه ساعتی؟»
askable: [بعد از, پس از, قبل از, پیش از, بیشتر از, کمتر از, بالای, زیر]
# May stand between such a word and its value.
gaps: [حدود, حدودا, روز, تاریخ, ساعت]
# Make one phrase of two numbers.
links: [و, تا, الی, ممیز, ضربدر, منهای, "-", "/", ":", "."]

# What a slot is called when it counts people, and the words that count them in its name or its question.
people:
  adult: [بزرگسال, بزرگسالان, بزرگسالها, adult, adults]
  child: [کودک, کودکان, بچه, بچهها, خردسال, child, children, kids]
  infant: [نوزاد, نوزادان, infant, infants]
  person: [نفر, نفرات, نفره, نفرید, مسافر, مسافران, مسافرها, مهمان, مهمانان, صندلی, بلیت, بلیط, people, passengers, guests, seats, tickets]
counting: [چند, تعداد]
counts: [تعداد, ها, تا, number, of, num, n, count]
# Beside a slot's name, these give it 0.
none_before: [بدون]
none_after: [ندارم, نداریم, نمی‌خوام, نمی‌خوایم, هیچی]
# For a count with a default: these give it 1, and these add to it.
one_before: [یک, یه]
add_before: [به اضافه, به علاوه]
add_after: [اضافه, هم اضافه, دیگه اضافه, دیگه هم اضافه]
