# Model-written sentences of a made-up line, for training the placer. No caller said them.
slots:
  branch:
    values: [دربند, فرمانیه, ولیعصر, گیشا, چیتگر, کرج]
    called:
      - [branch, شعبه, کدام شعبه رستوران]
      - [location, محل, ""]
      - [restaurant, "", شعبه رستوران]
      - [venue, رستوران, ""]
  day:
    kind: date
    called:
      - [date, تاریخ, روز رزرو میز]
      - [day, روز, ""]
      - [reservation_date, "", تاریخ رزرو]
      - [booking_day, روز رزرو, ""]
  time:
    kind: time
    called:
      - [time, ساعت, ساعت رزرو میز]
      - [arrival_time, ساعت آمدن, ""]
      - [reservation_time, "", زمان حضور مهمان‌ها]
      - [hour, زمان, ""]
  people:
    kind: number
    called:
      - [party_size, تعداد نفرات, میز برای چند نفر باشد]
      - [guests, مهمان‌ها, ""]
      - [people, "", تعداد افراد]
      - [covers, تعداد, ""]
  high_chairs:
    kind: number
    called:
      - [high_chairs, صندلی کودک, تعداد صندلی مخصوص بچه]
      - [baby_seats, صندلی بچه, ""]
      - [child_chairs, "", چند صندلی کودک لازم است]
      - [kids_seats, تعداد صندلی نوزاد, ""]
  seating:
    values: [تراس, سالن, تخت سنتی, کنار پنجره, حیاط]
    called:
      - [seating, جای نشستن, میز کجا باشد]
      - [area, فضا, ""]
      - [section, "", بخش رستوران]
      - [table_type, نوع میز, ""]
sentences:
  "":
    - "یه میز [چهار](people) نفره برای [امشب](day) می‌خواستم"
    - "[جمعه](day) ناهار شعبه [دربند](branch) جا دارید؟"
    - "[شش](people) نفریم [ساعت هشت و نیم](time) میایم"
    - "توی [تراس](seating) برای [دو](people) نفر"
    - "[ده](people) نفر هستیم و [دو تا](high_chairs) صندلی بچه هم لازم داریم"
    - "دیشب غذاتون سرد بود"
    - "می‌خواستم برای [بیست و سوم](day) [ساعت نه شب](time) میزی در شعبه [فرمانیه](branch) رزرو کنم"
    - "از کرج میایم، [چیتگر](branch) بهمون نزدیک‌تره"
    - "تولد 30 سالگی خانممه، [پنجشنبه](day) جا می‌خوام"
    - "تا ساعت دوازده بازید؟"
    - "[تخت سنتی](seating) خالی دارین [فردا](day) [ساعت یک](time)؟"
    - "رزرو واسه [هشت](people) نفر"
    - "دو پرس کوبیده چند می‌شه؟"
  branch:
    - "[گیشا](branch)"
    - "همون [ولیعصر](branch)، [پنج](people) نفر"
    - "دربند شلوغه، [فرمانیه](branch) بهتره"
    - "[کرج](branch)، توی [حیاط](seating)"
  day:
    - "[شنبه](day) شب"
    - "[پس‌فردا](day) [ساعت دو](time)"
    - "سالگردمون دوشنبه‌ست ولی [سه‌شنبه](day) میایم"
    - "[امروز](day)، [سه](people) نفر"
    - "[هفدهم](day)"
  time:
    - "[هفت](time)"
    - "[هشت](time)، [چهار](people) نفریم"
    - "سینما ساعت نه تموم می‌شه، [نه و نیم](time) اونجاییم"
    - "طرفای [ساعت یک و ربع](time)"
    - "[ده شب](time) [کنار پنجره](seating)"
  people:
    - "[هفت](people)"
    - "[دوازده](people) نفر برای [ساعت هشت](time)"
    - "[پنج تا](people)، با [یک](high_chairs) صندلی کودک"
    - "قرار بود شش نفر باشیم ولی [چهار](people) نفر شدیم"
    - "میز شماره 7 رو می‌شه بدید؟"
    - "[نه](people) نفر، تو [سالن](seating)"
  high_chairs:
    - "[دو تا](high_chairs)"
    - "[یکی](high_chairs)، دخترم دو سالشه"
    - "[سه تا](high_chairs)، کلاً هم [یازده](people) نفر می‌شیم"
  day time:
    - "[یکشنبه](day) [هشت شب](time)"
    - "[ساعت 2](time) [جمعه](day)"
  time people:
    - "[ساعت نه](time)، [سه](people) نفر"
    - "[دو](people) نفر [ساعت هفت](time)"
  seating:
    - "[حیاط](seating) اگه سرد نیست"
    - "سالن دود داره، [تراس](seating)"
  read_back:
    - "نه [شش](people) نفریم"
    - "یه کم دیرتر، [ساعت نه و نیم](time)"
    - "نه شعبه [گیشا](branch)"
    - "صندلی بچه [دو تا](high_chairs) باشه"
    - "برای [فردا](day) بود نه امشب"
    - "جامون رو بندازید [کنار پنجره](seating)"
    - "عالی، برای دو تا ماشین جای پارک هست؟"
    - "بله، شاید ده دقیقه دیر کنیم"
