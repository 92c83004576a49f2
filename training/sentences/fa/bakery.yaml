# Model-written sentences of a made-up line, for training the placer. No caller said them.
slots:
  flavour:
    values: [شکلاتی, وانیلی, نسکافه‌ای, توت فرنگی, هویج, ردولوت]
    called:
      - [flavour, طعم, طعم کیک]
      - [cake, نوع کیک, ""]
      - [taste, "", مزه کیک]
      - [variety, مدل کیک, ""]
  kilos:
    kind: number
    called:
      - [weight, وزن, وزن کیک به کیلو]
      - [kilos, کیلو, ""]
      - [size, "", کیک چند کیلویی باشد]
      - [kg, وزن کیک, ""]
  cakes:
    kind: number
    called:
      - [quantity, تعداد کیک, ""]
      - [count, تعداد, چند کیک سفارش داده می‌شود]
      - [cakes, "", تعداد سفارش]
      - [qty, "", ""]
  candles:
    kind: number
    called:
      - [candles, تعداد شمع, چند شمع همراه کیک باشد]
      - [candle_count, شمع, ""]
      - [num_candles, "", ""]
      - [lights, "", تعداد شمع‌ها]
  day:
    kind: date
    called:
      - [delivery_date, روز تحویل, ""]
      - [date, تاریخ, روزی که سفارش آماده باشد]
      - [ready_on, "", تاریخ تحویل سفارش]
      - [due, موعد, ""]
  time:
    kind: time
    called:
      - [delivery_time, ساعت تحویل, ""]
      - [time, ساعت, چه ساعتی آماده باشد]
      - [ready_at, "", زمان تحویل سفارش]
      - [pickup, ساعت دریافت, ""]
sentences:
  "":
    - "یه کیک [دو](kilos) کیلویی [شکلاتی](flavour) می‌خواستم"
    - "[سه تا](cakes) کیک [وانیلی](flavour) برای [پنجشنبه](day)"
    - "کیک تولد با [هفت تا](candles) شمع، [فردا](day) [ساعت پنج](time) میام می‌برم"
    - "[دو](cakes) عدد کیک [هویج](flavour) هر کدام [یک](kilos) کیلو"
    - "برای 20 نفر چقدر کیک لازمه؟"
    - "دفعه پیش نسکافه‌ای بردم، این بار [ردولوت](flavour) بزنید"
    - "سفارش برای [نهم آبان](day)، وزن [چهار](kilos) کیلوگرم"
    - "کیلویی 400 تومنه هنوز؟"
    - "[دوازده تا](candles) شمع هم بذارید روی یه کیک [سه](kilos) کیلویی"
    - "جشن ساعت هشته، [ساعت شش](time) آماده باشه"
  flavour:
    - "[توت فرنگی](flavour)"
    - "[نسکافه‌ای](flavour)، [دو](kilos) کیلو"
    - "بچه‌ها شکلاتی دوست ندارن، [وانیلی](flavour)"
    - "[شکلاتی](flavour)، [دو تا](cakes)"
  kilos:
    - "[سه](kilos)"
    - "[پنج](kilos) کیلو، سی نفر مهمون داریم"
    - "[دو](kilos) کیلو با [چهار تا](candles) شمع"
    - "[یک](kilos) کیلویی، ولی [سه تا](cakes) کیک"
    - "نمی‌دونم، دو طبقه باشه"
  cakes:
    - "[یکی](cakes)"
    - "[چهار تا](cakes)، هر کدوم [دو](kilos) کیلو"
    - "[دو تا](cakes) برای [شنبه](day)"
    - "شمع [ده تا](candles) می‌خوام، کیک [یکی](cakes)"
  candles:
    - "[هشت تا](candles)"
    - "[پنج تا](candles)، با دو تا فشفشه"
    - "چهل سالش می‌شه ولی [چهار تا](candles) بسه"
    - "[شش تا](candles)، وزنش رو هم بکنید [سه](kilos) کیلو"
  kilos cakes:
    - "[دو تا](cakes) [سه](kilos) کیلویی"
    - "[چهار](kilos) کیلو، [یک](cakes) دونه"
  day:
    - "[جمعه](day)"
    - "تولدش یکشنبه‌ست، [شنبه](day) می‌گیرم"
    - "[بیست و ششم](day) [ساعت ده صبح](time)"
  time:
    - "[چهار و نیم](time)"
    - "[هفت](time)، [نه تا](candles) شمع یادتون نره"
  read_back:
    - "نه [سه](kilos) کیلو"
    - "شمع [یازده تا](candles)"
    - "[دو تا](cakes) کیک گفتم"
    - "طعمش [هویج](flavour) باشه"
    - "نه [دوشنبه](day) [ساعت سه](time)"
    - "خوبه، روش بنویسید 18 سالگیت مبارک"
    - "بله، امروز کارت به کارت می‌کنم"
