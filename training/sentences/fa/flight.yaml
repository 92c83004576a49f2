# Model-written sentences of a made-up line, for training the placer. No caller said them.
slots:
  origin:
    values: [تهران, کیش, مشهد, استانبول, دبی, نجف, شیراز, تبریز, فرانکفورت, قشم, دوحه, تفلیس, اهواز, ایروان]
    called:
      - [origin, مبدأ, شهری که پرواز از آن بلند می‌شود]
      - [from_airport, فرودگاه مبدا, ""]
      - [departure, مبدأ پرواز, محل شروع پرواز]
      - [src, "", شهر مبدأ]
      - [fly_from, پرواز از, ""]
  destination:
    values: [تهران, کیش, مشهد, استانبول, دبی, نجف, شیراز, تبریز, فرانکفورت, قشم, دوحه, تفلیس, اهواز, ایروان]
    called:
      - [destination, مقصد, شهری که هواپیما در آن می‌نشیند]
      - [to_airport, فرودگاه مقصد, ""]
      - [arrival, مقصد پرواز, محل فرود]
      - [dst, "", شهر مقصد]
      - [fly_to, پرواز به, ""]
  outbound:
    kind: date
    called:
      - [departure_date, تاریخ پرواز, روز پرواز رفت]
      - [outbound, تاریخ رفت, ""]
      - [date, "", روز حرکت]
      - [flight_date, روز پرواز, ""]
      - [start_date, تاریخ عزیمت, تاریخ آغاز سفر]
  inbound:
    kind: date
    called:
      - [return_date, تاریخ برگشت, روز پرواز برگشت]
      - [inbound, پرواز برگشت, ""]
      - [end_date, "", تاریخ بازگشت از سفر]
      - [back, روز برگشت, ""]
  adults:
    kind: number
    called:
      - [adults, بزرگسال, تعداد مسافران بالای دوازده سال]
      - [adult_count, تعداد بزرگسالان, ""]
      - [adt, "", تعداد مسافر بزرگسال]
      - [num_adults, "", ""]
  children:
    kind: number
    called:
      - [children, کودک, تعداد مسافران زیر دوازده سال]
      - [child_count, تعداد کودکان, ""]
      - [kids, بچه‌ها, چند بچه همراه است]
      - [chd, "", تعداد خردسال]
  cabin:
    values: [اکونومی, بیزینس, فرست کلاس]
    called:
      - [cabin, کلاس پرواز, نوع صندلی]
      - [class, کلاس, ""]
      - [seat_class, "", درجه بلیت]
      - [fare_type, نوع بلیت, ""]
sentences:
  "":
    - "پروازهای [تهران](origin) به [استانبول](destination) رو برای [دوشنبه](outbound) می‌خواستم"
    - "ارزون‌ترین پرواز [کیش](destination) از [مشهد](origin) کدومه"
    - "پروازی می‌خواهم که [پنجم خرداد](outbound) از [شیراز](origin) بلند شود و در [دبی](destination) بنشیند"
    - "[دو](adults) بزرگسال و [یک](children) کودک برای [نجف](destination)"
    - "یه پرواز از [تبریز](origin) به [فرانکفورت](destination) با توقف در استانبول"
    - "بلیط رفت و برگشت [قشم](destination)، [دهم تیر](outbound) تا [هفدهم تیر](inbound)"
    - "چه پروازهایی [فردا](outbound) وارد [اهواز](destination) می‌شن"
    - "لیست پروازهای خروجی [مشهد](origin) در روز [چهارشنبه](outbound)"
    - "می‌خوام [بیزینس](cabin) برم [دوحه](destination)"
    - "من [دبی](origin) گیر افتادم، اولین پرواز [تهران](destination) کیه؟"
    - "قصد دارم [اول مرداد](outbound) به [تفلیس](destination) سفر کنم و [هشتم مرداد](inbound) بازگردم"
    - "پرواز شماره 452 تأخیر داره؟"
    - "از طریق دوحه می‌شه رفت [فرانکفورت](destination)؟"
    - "به مقصد [ایروان](destination) و از مبدأ [تهران](origin)، کلاس [اکونومی](cabin)"
    - "پاسپورتم بیستم اسفند باطل می‌شه، مشکلی نیست؟"
    - "[شنبه](inbound) باید برگشته باشم، [سه‌شنبه](outbound) بریم [کیش](destination)"
  origin:
    - "فرودگاه [شیراز](origin)"
    - "از [اهواز](origin) می‌پرم"
    - "[تهران](origin)، مستقیم تا [نجف](destination)"
    - "خونه‌مون تبریزه ولی پروازم از [تهران](origin) باشه"
    - "فقط می‌دونم که باید برسم [استانبول](destination)"
  destination:
    - "[دبی](destination) با پرواز [فرست کلاس](cabin)"
    - "می‌خوایم یه سر بریم [قشم](destination)"
    - "مقصد نهایی [فرانکفورت](destination)، ترانزیت دبی هم باشه عیب نداره"
    - "[مشهد](destination)، [جمعه](outbound)"
  origin destination:
    - "[کیش](origin) به [اهواز](destination)"
    - "به [تبریز](destination)، از [استانبول](origin)"
    - "مبدا [نجف](origin) مقصد [مشهد](destination)"
  outbound:
    - "[بیست و دوم بهمن](outbound)"
    - "[۳ فروردین](outbound) می‌ریم [۱۲ فروردین](inbound) هم برمی‌گردیم"
    - "ویزام دوشنبه میاد، پس [چهارشنبه](outbound)"
    - "پرواز [امشب](outbound) اگه جا داره"
    - "رفتش [یکشنبه](outbound) و برگشتش [جمعه](inbound) لطفاً"
  inbound:
    - "[پونزدهم](inbound) خوبه"
    - "بازگشت در تاریخ [۲۸ آذر](inbound)"
    - "[پنجشنبه](inbound)، ولی رفتن رو بندازید [شنبه](outbound)"
    - "هنوز معلوم نیست، نمایشگاه از دهم شروع می‌شه"
  outbound inbound:
    - "[دوشنبه](outbound) و [جمعه](inbound)"
    - "برگشت [بیستم](inbound)، رفت [سیزدهم](outbound)"
    - "از [۷ مهر](outbound) الی [۱۴ مهر](inbound)"
  adults:
    - "[سه](adults) نفر"
    - "[دو تا](adults)، [دو تا](children) هم بچه داریم"
    - "[چهار](adults) نفر، همه [اکونومی](cabin)"
    - "[دو](adults) نفر با 30 کیلو بار"
  children:
    - "[یکی](children)، پنج سالشه"
    - "[سه تا](children) بچه و [دو تا](adults) آدم بزرگ"
    - "پسرم 13 سالشه، بچه حساب می‌شه؟"
  adults children:
    - "[دو](adults) و [یک](children)"
    - "بچه [دو تا](children)، بزرگسال [سه تا](adults)"
  cabin:
    - "همون [اکونومی](cabin)"
    - "دفعه قبل بیزینس گرفتم نمی‌ارزید، [اکونومی](cabin) بدید"
  read_back:
    - "نه پرواز از [مشهد](origin) باشه"
    - "مقصد [دوحه](destination) بود نه دبی"
    - "بچه‌ها [دو تا](children) هستن"
    - "نه، [ششم](outbound) می‌ریم"
    - "نه ما تا [بیست و سوم](inbound) می‌مونیم"
    - "بکنیدش [بیزینس](cabin)"
    - "آره، چند کیلو بار می‌شه برد؟ 20 تا؟"
    - "خوبه، فردا میام پولشو می‌دم"
