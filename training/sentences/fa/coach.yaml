# Model-written sentences of a made-up line, for training the placer. No caller said them.
slots:
  origin:
    values: [تهران, شیراز, تبریز, یزد, مشهد, اصفهان, رشت, کرمان, اهواز, قم, همدان, ساری, زنجان, بندرعباس]
    called:
      - [origin, مبدأ, شهری که مسافر از آن سوار می‌شود]
      - [from_city, شهر مبدا, ""]
      - [source, "", شهر شروع سفر]
      - [mabda, مبدا, ""]
      - [departure_city, شهر حرکت, اتوبوس از کدام شهر راه می‌افتد]
      - [from, "", ""]
  destination:
    values: [تهران, شیراز, تبریز, یزد, مشهد, اصفهان, رشت, کرمان, اهواز, قم, همدان, ساری, زنجان, بندرعباس]
    called:
      - [destination, مقصد, شهری که مسافر به آن می‌رود]
      - [to_city, شهر مقصد, ""]
      - [dest, "", شهر پایان سفر]
      - [maghsad, مقصد سفر, ""]
      - [arrival_city, شهر رسیدن, جایی که مسافر پیاده می‌شود]
      - [to, "", ""]
  leaving:
    kind: date
    called:
      - [date, تاریخ, روز سفر]
      - [depart_date, تاریخ رفت, روز حرکت از مبدأ]
      - [leaving, روز حرکت, ""]
      - [go_date, "", تاریخ بلیت رفت]
      - [travel_date, تاریخ سفر, ""]
  returning:
    kind: date
    called:
      - [return_date, تاریخ برگشت, روزی که مسافر برمی‌گردد]
      - [returning, روز بازگشت, ""]
      - [back_date, "", تاریخ بلیت برگشت]
      - [return, برگشت, ""]
      - [inbound, تاریخ مراجعت, روز بازگشت به مبدأ]
  seats:
    kind: number
    called:
      - [seats, تعداد صندلی, چند صندلی رزرو شود]
      - [passengers, تعداد مسافر, ""]
      - [count, "", تعداد بلیت]
      - [tickets, تعداد بلیط, ""]
      - [travelers, نفرات, تعداد کسانی که سفر می‌کنند]
sentences:
  "":
    - "سلام یه بلیط [تهران](origin) به [شیراز](destination) می‌خواستم"
    - "[یزد](destination) می‌خوام برم از [کرمان](origin)"
    - "برای [فردا](leaving) اتوبوس [مشهد](destination) دارین؟"
    - "من الان [تبریزم](origin=تبریز)، باید خودمو برسونم [زنجان](destination)"
    - "[دو تا](seats) صندلی واسه [رشت](destination)، [پنجشنبه](leaving) می‌ریم [شنبه](returning) برمی‌گردیم"
    - "لطفاً سرویس‌های [اصفهان](origin) به مقصد [اهواز](destination) را در تاریخ [بیستم مهر](leaving) اعلام بفرمایید"
    - "بلیت [قم](origin) [همدان](destination) [پس‌فردا](leaving)"
    - "ما [چهار](seats) نفریم عازم [بندرعباس](destination)"
    - "به [ساری](destination) از [تهران](origin) چی دارید"
    - "رفت [سوم آبان](leaving) برگشت [دهم آبان](returning)، مسیر [شیراز](origin) [یزد](destination)"
    - "داداشم پارسال از مشهد اومد خیلی راضی بود"
    - "اتوبوسی هست که [جمعه](leaving) [اصفهان](origin) رو ترک کنه و برسه [تبریز](destination)؟"
    - "بین [اهواز](origin) و [شیراز](destination) سرویس دارید؟"
    - "می‌خوام [یکشنبه](leaving) [کرمان](destination) باشم"
    - "سه بار زنگ زدم کسی برنداشت"
    - "از [رشت](origin) تا [مشهد](destination) چند درمیاد برای [سه](seats) نفر"
  origin:
    - "[همدان](origin)"
    - "ترمینال [اصفهان](origin) سوار می‌شم"
    - "ساکن [قم](origin) هستم"
    - "می‌رم [شیراز](destination)، از [اهواز](origin)"
    - "مقصدم [تبریزه](destination=تبریز)"
    - "[زنجان](origin)، [دوشنبه](leaving) هم راه می‌افتم"
    - "اصالتاً اهل یزد هستم ولی از [تهران](origin) حرکت می‌کنم"
  destination:
    - "[مشهد](destination) ان‌شاءالله"
    - "سمت [ساری](destination)، [پنج](seats) نفر هم هستیم"
    - "[کرمان](destination) پیاده می‌شم"
    - "اول بگم که از [یزد](origin) میام"
    - "دارم برمی‌گردم [تهران](destination)"
    - "شیراز که نه، [بندرعباس](destination)"
  origin destination:
    - "[تبریز](origin) [تهران](destination)"
    - "[رشت](destination) می‌رم، خودم [قم](origin) هستم"
    - "حرکت از [مشهد](origin)، ورود به [ساری](destination)"
    - "راهی [اهواز](destination) هستیم"
  leaving:
    - "[چهارشنبه](leaving) اگه جا باشه"
    - "از [دوازدهم](leaving) تا [پونزدهم](returning)"
    - "[فردا](leaving) می‌رم و [جمعه](returning) میام"
    - "برگشتم [بیست و پنجم](returning) باشه، رفتنم [هجدهم](leaving)"
    - "امروز که نمی‌رسم، [فردا](leaving)"
    - "همین [شنبه](leaving)، [دو تا](seats) بلیت"
    - "برگشتش رو می‌دونم، [آخر ماه](returning)"
  returning:
    - "[دوشنبه هفته بعد](returning)"
    - "تا [سه‌شنبه](returning) اونجا کار دارم"
    - "رفت رو بکنید [یکشنبه](leaving)، برگشت [پنجشنبه](returning)"
    - "جمعه عروسیه، [شنبه](returning) برمی‌گردیم"
  seats:
    - "[سه تا](seats)"
    - "[دو](seats) نفریم با چهار تا چمدون"
    - "[شش](seats) نفر، برگشتمون هم [نهم دی](returning) باشه"
    - "یه لحظه، دو دقیقه صبر کنید بپرسم"
    - "صندلی 12 خالیه؟"
  leaving seats:
    - "[پس‌فردا](leaving)، [4](seats) نفر"
    - "[یک](seats) نفر برای [۱۵ اسفند](leaving)"
  read_back:
    - "نه، از [قم](origin) سوار می‌شم"
    - "نه من می‌خوام برم [همدان](destination)"
    - "برگشت رو بندازید [یکشنبه](returning)"
    - "نه [سه](seats) نفریم"
    - "نه برعکس گفتید، از [شیراز](origin) به [تهران](destination)"
    - "حرکتمون [سه‌شنبه](leaving) است نه دوشنبه"
    - "درسته، تو راه قم هم نگه می‌داره؟"
    - "بله، دو ساعت زودتر اونجام"
