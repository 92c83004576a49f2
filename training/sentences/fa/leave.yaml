# Model-written sentences of a made-up line, for training the placer. No caller said them.
slots:
  kind:
    values: [استحقاقی, استعلاجی, بدون حقوق, زایمان, تشویقی]
    called:
      - [leave_type, نوع مرخصی, ""]
      - [kind, نوع, چه مرخصی‌ای درخواست می‌شود]
      - [category, "", دسته مرخصی]
      - [reason, علت غیبت, ""]
  first_day:
    kind: date
    called:
      - [start_date, تاریخ شروع, اولین روز مرخصی]
      - [from, از تاریخ, ""]
      - [first_day, "", روز آغاز غیبت]
      - [begin, آغاز مرخصی, ""]
  last_day:
    kind: date
    called:
      - [end_date, تاریخ پایان, آخرین روز مرخصی]
      - [to, تا تاریخ, ""]
      - [last_day, "", روز پایان غیبت]
      - [until, خاتمه مرخصی, ""]
  substitute:
    values: [احمدی, کریمی, رضایی, موسوی, نادری, صادقی, توکلی]
    called:
      - [substitute, جانشین, همکاری که کارها را به جای او انجام می‌دهد]
      - [cover, جایگزین, ""]
      - [deputy, "", همکار جانشین]
      - [backup, نفر جایگزین, ""]
  manager:
    values: [احمدی, کریمی, رضایی, موسوی, نادری, صادقی, توکلی]
    called:
      - [manager, مدیر, کسی که مرخصی را تأیید می‌کند]
      - [approver, تأییدکننده, ""]
      - [supervisor, سرپرست, ""]
      - [boss, "", رئیس واحد]
sentences:
  "":
    - "از [شنبه](first_day) تا [دوشنبه](last_day) مرخصی می‌خوام"
    - "مرخصی [استعلاجی](kind) از [امروز](first_day)"
    - "تا [آخر ماه](last_day) نمیام، [کریمی](substitute) جام وایمیسته"
    - "احتراماً تقاضای مرخصی [استحقاقی](kind) از [دهم تیر](first_day) لغایت [پانزدهم تیر](last_day) را دارم"
    - "مدیرم آقای [رضایی](manager) هستن، جانشینم خانم [نادری](substitute)"
    - "چند روز مرخصی برام مونده؟ پارسال 12 روز داشتم"
    - "[فردا](first_day) می‌رم مرخصی و آخرین روزش [پنجشنبه](last_day)"
    - "بفرستید [موسوی](manager) امضا کنه"
    - "کارام رو سپردم به [صادقی](substitute)"
    - "توکلی گفت به این شماره زنگ بزنم"
    - "بین [سوم](first_day) و [هشتم](last_day) نیستم"
    - "دیروز کارت نزدم، غیبت خورده؟"
    - "مرخصی [زایمان](kind) من از [اول آذر](first_day) شروع می‌شه"
  kind:
    - "[بدون حقوق](kind)"
    - "استحقاقی ندارم، [تشویقی](kind) رد کنید"
    - "[استعلاجی](kind)، دکتر تا [چهارشنبه](last_day) استراحت داده"
    - "[استحقاقی](kind) از [یکشنبه](first_day)"
  first_day:
    - "[سه‌شنبه](first_day)"
    - "از [بیستم](first_day) تا [بیست و چهارم](last_day)"
    - "دوشنبه جلسه دارم، از [سه‌شنبه](first_day) می‌رم"
    - "[پس‌فردا](first_day) شروع بشه و [جمعه](last_day) تموم"
    - "پایانش [سی‌ام](last_day) باشه"
    - "[۶ بهمن](first_day) به مدت چهار روز"
  last_day:
    - "[چهارشنبه](last_day)"
    - "تا خود [سیزدهم فروردین](last_day)"
    - "[یکشنبه](last_day)، شروعش هم بشه [پنجشنبه](first_day)"
    - "عملم دهمه، تا [هجدهم](last_day) بزنید"
  first_day last_day:
    - "[شنبه](first_day) تا [چهارشنبه](last_day)"
    - "[۱۱ مرداد](first_day) الی [۱۹ مرداد](last_day)"
    - "تا [دوشنبه](last_day)، از همین [فردا](first_day)"
    - "از [پنجم](first_day) می‌رم تا [نهم](last_day)"
  substitute:
    - "خانم [احمدی](substitute)"
    - "[توکلی](substitute) قبول کرده"
    - "کریمی خودش مرخصیه، [موسوی](substitute)"
    - "[نادری](substitute)، با تأیید [رضایی](manager)"
    - "رئیسم [صادقی](manager) باید تعیین کنه"
  manager:
    - "مهندس [کریمی](manager)"
    - "زیر نظر [احمدی](manager) کار می‌کنم"
    - "[نادری](manager)، و [توکلی](substitute) هم به جام میاد"
    - "قبلاً رضایی بود الان [موسوی](manager)"
  substitute manager:
    - "جانشین [صادقی](substitute)، مدیر [احمدی](manager)"
    - "[رضایی](manager) سرپرستمه و [کریمی](substitute) جایگزینم"
  read_back:
    - "نه تا [سه‌شنبه](last_day)"
    - "شروعش [دوازدهم](first_day) هست"
    - "جانشینم [موسویه](substitute=موسوی)"
    - "نه [توکلی](manager) باید تأیید کنه"
    - "[استعلاجی](kind) بود"
    - "درسته، به احمدی هم خودم خبر می‌دم"
    - "بله، گواهی رو شنبه میارم"
