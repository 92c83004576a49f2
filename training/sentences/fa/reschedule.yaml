# Model-written sentences of a made-up line, for training the placer. No caller said them.
slots:
  service:
    values: [کوتاهی مو, رنگ, ناخن, ماساژ, پاکسازی, اصلاح]
    called:
      - [service, خدمت, کاری که مشتری برایش وقت دارد]
      - [treatment, نوع کار, ""]
      - [job, "", خدمات آرایشگاه]
      - [item, سرویس, ""]
  old_day:
    kind: date
    called:
      - [old_date, تاریخ قبلی, روز نوبتی که الان ثبت است]
      - [current_date, نوبت فعلی, ""]
      - [from_date, "", تاریخ نوبتی که عوض می‌شود]
      - [original_day, روز قبلی, ""]
  new_day:
    kind: date
    called:
      - [new_date, تاریخ جدید, روزی که نوبت به آن منتقل می‌شود]
      - [to_date, روز تازه, ""]
      - [preferred_date, "", تاریخ دلخواه برای نوبت جدید]
      - [moved_to, نوبت جدید, ""]
  old_time:
    kind: time
    called:
      - [old_time, ساعت قبلی, ساعت نوبتی که الان ثبت است]
      - [current_time, ساعت فعلی, ""]
      - [from_time, "", ساعت نوبتی که عوض می‌شود]
      - [original_time, ساعت نوبت قبلی, ""]
  new_time:
    kind: time
    called:
      - [new_time, ساعت جدید, ساعتی که نوبت به آن منتقل می‌شود]
      - [to_time, ساعت تازه, ""]
      - [preferred_time, "", ساعت دلخواه برای نوبت جدید]
      - [moved_time, زمان جدید, ""]
sentences:
  "":
    - "وقت [شنبه](old_day) رو بندازید [دوشنبه](new_day)"
    - "من [فردا](old_day) [ساعت چهار](old_time) نوبت [رنگ](service) دارم، نمی‌تونم بیام"
    - "می‌شه به جای [سه‌شنبه](old_day) [پنجشنبه](new_day) بیام؟"
    - "نوبتم رو از [ساعت ده](old_time) ببرید [ساعت دو](new_time)"
    - "[جمعه](new_day) بیام به جای [چهارشنبه](old_day)"
    - "می‌خوام وقت [ناخن](service) رو موکول کنم به [بیستم](new_day)"
    - "لطفاً نوبت مورخ [پنجم دی](old_day) را به [نهم دی](new_day) ساعت [۱۱:۰۰](new_time) منتقل فرمایید"
    - "دیروز پیامک دادید که تماس بگیرم"
    - "[ساعت شش](old_time) وقت داشتم، [ساعت هفت و نیم](new_time) جا دارید؟"
    - "برای [ماساژ](service) [یکشنبه](old_day) رزرو کرده بودم"
    - "دو بار تا حالا جابه‌جاش کردم، ببخشید"
  service:
    - "[پاکسازی](service)"
    - "[کوتاهی مو](service)، برای [امروز](old_day) بود"
    - "رنگ رو که انجام دادم، [اصلاح](service) مونده"
  old_day:
    - "[دوشنبه](old_day)"
    - "[دوازدهم](old_day) بود [ساعت سه](old_time)"
    - "[پس‌فردا](old_day)، می‌خوام بشه [شنبه](new_day)"
    - "یادم نیست، ولی می‌خوام [چهارشنبه](new_day) بیام"
    - "شنبه زنگ زدم برای [پنجشنبه](old_day) وقت دادید"
  new_day:
    - "[سه‌شنبه](new_day)"
    - "[هفدهم](new_day) [ساعت پنج](new_time)"
    - "تا دوشنبه مسافرتم، [چهارشنبه](new_day) خوبه"
    - "[جمعه](new_day)، قبلیه هم [یکشنبه](old_day) بود"
  old_time:
    - "[یازده](old_time)"
    - "فکر کنم [چهار و نیم](old_time) بود"
    - "[ساعت نه](old_time) بود، بکنیدش [ساعت دوازده](new_time)"
  new_time:
    - "[شش](new_time)"
    - "[ده صبح](new_time) اگه خالیه"
    - "بچه‌ام ساعت یک تعطیل می‌شه، [ساعت سه](new_time) میام"
    - "[ساعت دو](new_time) به جای [ساعت پنج](old_time)"
  old_day new_day:
    - "از [سوم](old_day) به [هشتم](new_day)"
    - "[شنبه](old_day) بود، [یکشنبه](new_day) بشه"
    - "جدید [پونزدهم](new_day)، قبلی [دهم](old_day)"
  new_day new_time:
    - "[فردا](new_day) [ساعت هفت](new_time)"
    - "[چهار عصر](new_time) [دوشنبه](new_day)"
  old_day old_time:
    - "[پنجشنبه](old_day) [ساعت یک](old_time)"
  read_back:
    - "نه نوبت قبلیم [سه‌شنبه](old_day) بود"
    - "نه می‌خوام [شنبه](new_day) بیام"
    - "ساعت جدید [پنج و نیم](new_time) باشه"
    - "قبلاً [ساعت هشت](old_time) بود"
    - "برای [ناخن](service) بود"
    - "درسته، دو ساعت طول می‌کشه؟"
    - "بله مرسی، جمعه‌ها هم بازید؟"
