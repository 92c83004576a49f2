# Names that are said, spelt and mended. Model-written.
started: 2027-03-01T09:00

calls:
  a name with a title:
    - &trip
      caller: یه بلیت یک‌طرفه از تهران به شیراز برای جمعه، یک نفر
      ask: [passenger]
    - caller: به نام خانم فاطمه حسینی لطفاً
      says: به نام فاطمه حسینی.

  a name that is spelt:
    - *trip
    - caller: صاد الف دال قاف ی
      says: به نام صادقی،

  one letter mended:
    - *trip
    - caller: علی سفوی
    - caller: نه، صفوی با صاد
      says: علی صفوی
    - caller: بله
      result: {origin: تهران, destination: شیراز, leaving: 2027-03-05, round_trip: false, adults: 1, children: 0,
        passenger: علی صفوی}

  a misheard surname:
    - *trip
    - heard: [{text: مریم رحیمی, confidence: 0.9}]
    - caller: رحیمی نه، کریمی
      says: مریم کریمی

  a name that holds a city:
    - *trip
    - caller: رضا یزدی اصفهانی
      says: [از تهران به شیراز, رضا یزدی اصفهانی]
