# Booking a ticket. All the calls in this folder are model-written. Those of the example `coach` explain each key.
started: 2027-03-01T09:00 # دوشنبه ۱۰ اسفند ۱۴۰۵
backend: {status: accepted, reference: "482913"}

calls:
  one way, a question at a time:
    - caller: سلام خسته نباشید، یه بلیط می‌خواستم
      task: book
      ask: [origin, destination]
    - caller: از تهرون میرم مشهد
      ask: [leaving]
    - caller: پس‌فردا
      ask: [round_trip]
    - caller: نه فقط رفت
      ask: [adults]
    - caller: خودم تنهام
      ask: [passenger]
    - caller: زهرا محمدی
      says: [از تهران به مشهد, ۱۲ اسفند, زهرا محمدی]
      never_says: برگشت
    - caller: بله لطف کنید
      result: {origin: تهران, destination: مشهد, leaving: 2027-03-03, round_trip: false, adults: 1, children: 0,
        passenger: زهرا محمدی}
      says: رزرو شد
    - caller: نه دستتون درد نکنه
      done: true
      outcome: completed

  a return, all in one breath:
    - caller: دو تا بلیط رفت و برگشت اصفهان به شیراز می‌خوام، پنجشنبه میریم شنبه برمی‌گردیم
      ask: [passenger]
    - caller: بزنید به اسم حسین کاظمی
    - caller: آره
      result: {origin: اصفهان, destination: شیراز, leaving: 2027-03-04, round_trip: true, returning: 2027-03-06,
        adults: 2, children: 0, passenger: حسین کاظمی}

  a city named straight after the ticket:
    - caller: دو تا بلیط اصفهان می‌خوام واسه فردا
      ask: [origin]

  a return after the new year:
    - caller: واسه بیست و هشتم اسفند از تهران به رشت جا دارین؟
      ask: [round_trip]
    - caller: آره، پنجم فروردین
      ask: [adults]
    - caller: سه نفریم
    - caller: نرگس امینی هستم
      check: {origin: تهران, destination: رشت, leaving: 2027-03-19, round_trip: true, returning: 2027-03-25, adults: 3,
        children: 0, passenger: نرگس امینی}

  children, who are never asked about:
    - caller: فردا از قم میخوایم بریم یزد، یه طرفه
      ask: [adults]
    - caller: دو نفر با دو تا بچه
      ask: [passenger]
    - caller: مهدی رضایی
      says: ۲ بزرگسال و ۲ کودک
    - caller: درسته
      result: {origin: قم, destination: یزد, leaving: 2027-03-02, round_trip: false, adults: 2, children: 2,
        passenger: مهدی رضایی}

  a full coach:
    - caller: چهار تا بلیت یک‌طرفه از اهواز به تهران برای جمعه
    - caller: کریم عباسی
    - caller: بله
      backend: {status: refused, say: اتوبوس آن روز این تعداد جای خالی ندارد., slots: [leaving]}
      result: {origin: اهواز, destination: تهران, leaving: 2027-03-05, round_trip: false, adults: 4, children: 0,
        passenger: کریم عباسی}
      says: جای خالی ندارد
      ask: [leaving]
    - caller: ای بابا، خب شنبه چی؟
      says: ۱۵ اسفند
    - caller: باشه بگیرید
      backend: {status: accepted, reference: "482913"}
      result: {origin: اهواز, destination: تهران, leaving: 2027-03-06, round_trip: false, adults: 4, children: 0,
        passenger: کریم عباسی}
      outcome: completed

  a backend that does not answer:
    backend: no answer
    turns:
      - caller: یه بلیط یه‌سره از کرمان به بندرعباس برا امشب، یه نفر
      - caller: سمیرا نادری
      - caller: بله
        result: {origin: کرمان, destination: بندرعباس, leaving: 2027-03-01, round_trip: false, adults: 1, children: 0,
          passenger: سمیرا نادری}
        outcome: pending
        never_says: رزرو شد
