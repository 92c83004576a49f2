# Model-written sentences of a made-up line, for training the placer. No caller said them.
slots:
  appliance:
    values: [یخچال, لباسشویی, کولر, پکیج, اجاق گاز, ظرفشویی, تلویزیون]
    called:
      - [appliance, دستگاه, وسیله‌ای که خراب شده]
      - [device, وسیله, ""]
      - [product, "", نوع دستگاه معیوب]
      - [item, لوازم خانگی, ""]
  brand:
    values: [اسنوا, بوش, سامسونگ, پاکشوما, بوتان, امرسان]
    called:
      - [brand, برند, سازنده دستگاه]
      - [make, مارک, ""]
      - [manufacturer, "", شرکت سازنده]
      - [company, کارخانه, ""]
  visit:
    kind: date
    called:
      - [visit_date, روز مراجعه, روزی که تعمیرکار می‌آید]
      - [date, تاریخ, ""]
      - [appointment, "", تاریخ اعزام تکنسین]
      - [service_day, روز سرویس, ""]
  bought:
    kind: date
    called:
      - [purchase_date, تاریخ خرید, روزی که دستگاه خریده شده]
      - [bought, زمان خرید, ""]
      - [invoice_date, تاریخ فاکتور, ""]
      - [bought_on, "", تاریخ خرید دستگاه]
  earliest:
    kind: time
    called:
      - [earliest, از ساعت, زودترین ساعتی که مشتری در خانه است]
      - [window_start, شروع بازه, ""]
      - [from_time, "", ابتدای زمان حضور]
      - [after, زودترین ساعت, ""]
  latest:
    kind: time
    called:
      - [latest, تا ساعت, دیرترین ساعتی که مشتری در خانه است]
      - [window_end, پایان بازه, ""]
      - [to_time, "", انتهای زمان حضور]
      - [before, دیرترین ساعت, ""]
sentences:
  "":
    - "[یخچال](appliance) ما خراب شده، [فردا](visit) کسی رو می‌فرستید؟"
    - "[لباسشویی](appliance) [پاکشوما](brand) از دیروز آب نمی‌کشه"
    - "[شنبه](visit) بین [ساعت دو](earliest) تا [ساعت شش](latest) خونه‌ام"
    - "[کولر](appliance) رو [دهم خرداد ۱۴۰۳](bought) خریدم، گارانتی داره؟"
    - "ارور 24 می‌ده"
    - "برای سرویس [پکیج](appliance) [بوتان](brand) در روز [سه‌شنبه](visit) درخواست تکنسین دارم"
    - "[تلویزیون](appliance) رو [پریروز](bought) خریدیم روشن نمی‌شه، [امروز](visit) بیاید"
    - "از [ساعت چهار](earliest) به بعد هستم"
    - "دیشب ساعت یازده یهو خاموش شد"
    - "یخچال سالمه، [ظرفشویی](appliance) مشکل داره"
    - "تا [ساعت یک](latest) بیشتر خونه نیستم"
  appliance:
    - "[اجاق گاز](appliance)"
    - "[ظرفشویی](appliance) [بوش](brand)، دو ساله داریمش"
    - "[کولر](appliance)، همونی که بالای تلویزیون نصبه"
  brand:
    - "[اسنوا](brand)"
    - "[سامسونگ](brand)، فاکتورش مال [پنجم آذر ۱۴۰۲](bought)"
    - "شبیه بوشه ولی [امرسانه](brand=امرسان)"
  visit:
    - "[دوشنبه](visit)"
    - "[پنجشنبه](visit) از [نه صبح](earliest) تا [دوازده ظهر](latest)"
    - "از جمعه خرابه، همین [امروز](visit) بیاد"
    - "[چهاردهم](visit) تا قبل از [ساعت پنج](latest)"
    - "[یکشنبه](visit) بعد از [ساعت سه](earliest)"
  bought:
    - "[بیستم اسفند پارسال](bought)"
    - "[۱۴۰۱/۷/۱۵](bought)"
    - "[اول تیر ۱۴۰۴](bought) گرفتیمش، تعمیرکار هم [چهارشنبه](visit) بیاد"
    - "یادم نیست، 18 ماه ضمانت داشت"
  earliest:
    - "[ده](earliest)"
    - "از [هشت و نیم](earliest) هستم تا [ساعت دو](latest)"
    - "ساعت سه از اداره درمیام، [ساعت چهار](earliest) خونه‌ام"
    - "هر وقت، فقط دیرتر از [ساعت هفت](latest) نشه"
  latest:
    - "[شش عصر](latest)"
    - "نهایت [ساعت هشت](latest)"
    - "[ساعت نه](latest)، ولی زودتر از [ساعت پنج](earliest) نیاد"
  earliest latest:
    - "[ده صبح](earliest) تا [دو بعد از ظهر](latest)"
    - "از [سه](earliest) تا [هفت](latest)"
    - "مابین [ساعت 9](earliest) و [ساعت 13](latest)"
  read_back:
    - "نه [سه‌شنبه](visit) بیاد"
    - "خریدش [سوم مهر ۱۴۰۳](bought) بود"
    - "از [ساعت یازده](earliest) هستم"
    - "تا [ساعت چهار](latest) فقط"
    - "مارکش [بوشه](brand=بوش)"
    - "نه [لباسشویی](appliance)"
    - "درسته، ایاب و ذهاب 200 تومنه؟"
    - "بله، ضمناً یخچالمون رو هم از شما خریدیم"
