# What callers say to «رزرو کنم؟». Model-written.
started: 2027-03-01T09:00

calls:
  another city:
    - &trip
      caller: دو تا بلیت یک‌طرفه از تهران به کرمان برای جمعه
      ask: [passenger]
    - &name
      caller: زهرا محمدی
      says: رزرو کنم؟
    - caller: کرمان نه آقا، کرمانشاه
      says: از تهران به کرمانشاه
    - caller: آها بله
      result: {origin: تهران, destination: کرمانشاه, leaving: 2027-03-05, round_trip: false, adults: 2, children: 0,
        passenger: زهرا محمدی}

  a child who was forgotten:
    - *trip
    - *name
    - caller: راستی یه بچه هم داریم
      says: ۲ بزرگسال و ۱ کودک

  a return after all:
    - *trip
    - *name
    - caller: برگشتشم می‌خوام
      ask: [returning]
    - caller: بیستم
      says: [۱۴ اسفند, ۲۰ اسفند]

  a bare no:
    - *trip
    - *name
    - caller: نه
      never_says: رزرو کنم؟
    - caller: تاریخش، بندازین یکشنبه
      says: [۱۶ اسفند, رزرو کنم؟]

  a yes with a change in it books nothing:
    - *trip
    - *name
    - caller: آره فقط سه نفر شدیم
    - caller: میگم سه نفر شدیم
      never_says: رزرو شد
    - caller: سه نفر
      says: [۳ بزرگسال, رزرو کنم؟]

  doubts book nothing:
    - *trip
    - *name
    - caller: یه لحظه گوشی، از شوهرم بپرسم
    - caller: والا نمی‌دونم
    - caller: فعلاً رزرو نکنید
      never_says: رزرو شد

  a yes that asks what was said books nothing:
    - *trip
    - *name
    - caller: بله؟ چی فرمودین؟
      says: رزرو کنم؟

  hanging up books nothing:
    - *trip
    - *name
    - hangs_up: true
      outcome: hung_up
