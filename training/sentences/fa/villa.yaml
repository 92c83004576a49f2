# Model-written sentences of a made-up line, for training the placer. No caller said them.
slots:
  town:
    values: [چالوس, ماسال, لاهیجان, محمودآباد, کلاردشت, بابلسر, دماوند, طالقان]
    called:
      - [town, شهر, شهری که ویلا در آن است]
      - [location, محل ویلا, ""]
      - [area, "", منطقه اقامت]
  arriving:
    kind: date
    called:
      - [check_in, تاریخ ورود, روز تحویل ویلا]
      - [start_date, تاریخ شروع, ""]
      - [from_date, "", اولین روز اجاره]
  leaving:
    kind: date
    called:
      - [check_out, تاریخ خروج, روز تخلیه ویلا]
      - [end_date, تاریخ پایان, ""]
      - [to_date, "", آخرین روز اجاره]
  bedrooms:
    kind: number
    called:
      - [bedrooms, تعداد خواب, چند اتاق خواب داشته باشد]
      - [rooms, اتاق خواب, ""]
      - [beds, "", تعداد اتاق‌های ویلا]
  guests:
    kind: number
    called:
      - [guests, تعداد مهمان, چند نفر می‌مانند]
      - [people, نفرات, ""]
      - [capacity, ظرفیت, تعداد افراد]
sentences:
  "":
    - "یه ویلای [سه](bedrooms) خوابه تو [چالوس](town) واسه [هشت](guests) نفر"
    - "از [چهارشنبه](arriving) تا [جمعه](leaving) [ماسال](town) جا دارید"
    - "دو تا خانواده‌ایم، روی هم [نه](guests) نفر"
    - "[بیستم مرداد](arriving) کلید رو بگیریم [بیست و چهارم مرداد](leaving) پس بدیم"
    - "سری قبل دماوند بودیم، این بار [لاهیجان](town) می‌خوایم"
    - "ویلای 7 آبگرمکنش کار نمی‌کنه"
    - "تا [شنبه](leaving) یه جایی تو [بابلسر](town) لازم دارم"
    - "[پس‌فردا](arriving) می‌رسیم [کلاردشت](town)"
    - "متقاضی اجاره یک باب ویلا با [دو](bedrooms) اتاق خواب از مورخ [سوم تیر](arriving) الی [ششم تیر](leaving) هستم"
    - "صد متر بیشتر با دریا فاصله نداشته باشه"
    - "تولد خانومم دوشنبه‌ست، از [یکشنبه](arriving) می‌خوامش"
    - "[دوازده](guests) نفریم با سه تا ماشین"
  town:
    - "طرفای [محمودآباد](town)"
    - "جاده چالوس بسته‌ست، [طالقان](town) بدید"
    - "[ماسال](town)، [دو](bedrooms) خوابه"
  arriving:
    - "[پنجشنبه](arriving) ظهر اونجاییم، [شنبه](leaving) هم می‌ریم"
    - "[دهم](arriving) برای چهار شب"
    - "رفتنمون از ویلا [دوشنبه](leaving) است، اومدنمون معلوم نیست"
    - "از [امشب](arriving)"
  leaving:
    - "[سه‌شنبه](leaving) خالی می‌کنیم"
    - "تا [هجدهم](leaving)، نوزدهم باید اداره باشم"
    - "[جمعه](leaving)، ولی ورود رو بکنید [دوشنبه](arriving)"
  arriving leaving:
    - "[پنجم](arriving) تا [نهم](leaving)"
    - "تخلیه [یکشنبه](leaving)، تحویل [پنجشنبه](arriving)"
  bedrooms:
    - "[چهار تا](bedrooms)، دو تا هم حموم"
    - "[یک](bedrooms) خواب بسه، [دو](guests) نفریم"
    - "نمی‌دونم، [ده](guests) نفر هستیم"
  guests:
    - "[شش تا](guests) با یه سگ"
    - "[هفت](guests) نفر، [سه](bedrooms) خواب باشه"
  bedrooms guests:
    - "[پنج](guests) نفر [دو](bedrooms) خواب"
  read_back:
    - "نه تا [یکشنبه](leaving) می‌مونیم"
    - "نه یه روز زودتر، [سه‌شنبه](arriving) میایم"
    - "[یازده](guests) نفر شدیم"
    - "[چهار](bedrooms) خوابه باشه"
    - "خوبه، فردا بیعانه می‌زنم"
