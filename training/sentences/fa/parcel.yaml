# Model-written sentences of a made-up line, for training the placer. No caller said them.
slots:
  sender_city:
    values: [تهران, کرج, اهواز, ارومیه, کرمانشاه, بیرجند, سنندج, گرگان, اردبیل, ایلام]
    called:
      - [sender_city, شهر فرستنده, بسته از کجا فرستاده می‌شود]
      - [origin, مبدأ, ""]
      - [from_city, "", شهر ارسال]
      - [pickup_city, محل جمع‌آوری, جایی که بسته را تحویل می‌گیریم]
  receiver_city:
    values: [تهران, کرج, اهواز, ارومیه, کرمانشاه, بیرجند, سنندج, گرگان, اردبیل, ایلام]
    called:
      - [receiver_city, شهر گیرنده, بسته به کجا می‌رود]
      - [destination, مقصد, ""]
      - [to_city, "", شهر دریافت‌کننده]
      - [delivery_city, محل تحویل, جایی که بسته باید برسد]
  boxes:
    kind: number
    called:
      - [parcels, تعداد بسته, چند بسته فرستاده می‌شود]
      - [boxes, تعداد کارتن, ""]
      - [count, "", تعداد مرسوله]
      - [pieces, تعداد, ""]
  weight:
    kind: number
    called:
      - [weight, وزن, وزن بسته به کیلوگرم]
      - [kg, کیلو, ""]
      - [weight_kg, "", وزن مرسوله]
      - [mass, وزن بار, چند کیلو است]
  collect:
    kind: date
    called:
      - [pickup_date, روز جمع‌آوری, روزی که پیک بسته را می‌گیرد]
      - [send_date, تاریخ ارسال, ""]
      - [ship_date, "", روز فرستادن]
      - [collection, تاریخ دریافت از فرستنده, ""]
  deliver:
    kind: date
    called:
      - [delivery_date, روز تحویل, روزی که بسته باید به گیرنده برسد]
      - [deadline, مهلت رسیدن, ""]
      - [arrive_by, "", تاریخ رسیدن بسته]
      - [due, موعد تحویل, ""]
sentences:
  "":
    - "یه بسته دارم برای [اهواز](receiver_city)"
    - "می‌خوام [سه تا](boxes) کارتن از [کرج](sender_city) بفرستم [ارومیه](receiver_city)"
    - "یه بار [بیست](weight) کیلویی دارم که باید تا [پنجشنبه](deliver) برسه [بیرجند](receiver_city)"
    - "[فردا](collect) بیاید ببرید، گیرنده [سنندجه](receiver_city=سنندج)"
    - "فرستنده [تهران](sender_city)، گیرنده [ایلام](receiver_city)، وزن [۱۲](weight) کیلوگرم"
    - "بسته‌ای که شنبه فرستادم هنوز نرسیده"
    - "هزینه ارسال [دو](boxes) بسته به [گرگان](receiver_city) چقدر است"
    - "دخترم [اردبیل](receiver_city) دانشجوئه، می‌خوام براش خوراکی بفرستم"
    - "اگه [دوشنبه](collect) بدم [چهارشنبه](deliver) دستش می‌رسه؟"
    - "ما یه تولیدی تو [کرمانشاه](sender_city) هستیم، [چهل تا](boxes) جعبه داریم"
    - "کد رهگیریم 5582 هست"
    - "پست کنید به [تهران](receiver_city)، از [اهواز](sender_city)"
    - "[پنج](weight) کیلو برنج می‌خوام بفرستم"
  sender_city:
    - "[گرگان](sender_city)"
    - "بسته الان [کرجه](sender_city=کرج)"
    - "از انبارمون تو [تهران](sender_city)، [شش تا](boxes) کارتن"
    - "باید بره [ارومیه](receiver_city)"
    - "دفتر مرکزی تهرانه ولی بار از [ایلام](sender_city) می‌ره"
  receiver_city:
    - "[کرمانشاه](receiver_city)"
    - "برسه دست برادرم تو [سنندج](receiver_city)"
    - "[بیرجند](receiver_city)، حتماً تا [شنبه](deliver)"
    - "از [اردبیل](sender_city) ارسال می‌شه"
  sender_city receiver_city:
    - "[اهواز](sender_city) [کرج](receiver_city)"
    - "برای [گرگان](receiver_city)، از [سنندج](sender_city)"
    - "من [ارومیهم](sender_city=ارومیه) اون [تهران](receiver_city)"
  boxes:
    - "[چهار تا](boxes)"
    - "[دو تا](boxes)، روی هم [پونزده](weight) کیلو"
    - "[یکی](boxes)، حدود [هفت](weight) کیلو"
    - "[سه](boxes) بسته که تو هر کدوم 10 تا کتابه"
    - "وزنش [نه](weight) کیلوئه"
  weight:
    - "[هشت](weight)"
    - "حدوداً [بیست و پنج](weight) کیلو"
    - "[سی](weight) کیلو، توی [دو تا](boxes) جعبه"
    - "وزنش رو نمی‌دونم، طولش 60 سانته"
    - "[۳](weight) کیلو، ارزشش 500 هزار تومنه"
  boxes weight:
    - "[پنج](boxes) کارتن [پنجاه](weight) کیلو"
    - "[ده](weight) کیلو، [یک](boxes) بسته"
  collect:
    - "[امروز](collect) بیاید"
    - "[یکشنبه](collect) آماده‌ست، تا [سه‌شنبه](deliver) برسه"
    - "فردا خونه نیستم، [پس‌فردا](collect)"
    - "مهم اینه که [بیستم](deliver) تحویل گیرنده بشه"
    - "[هفدهم](collect) پیک بفرستید"
  deliver:
    - "[چهارشنبه](deliver)"
    - "نهایتاً تا [دهم بهمن](deliver)"
    - "تولدش جمعه‌ست، [پنجشنبه](deliver) برسه"
    - "[دوشنبه](deliver)، خودم هم [شنبه](collect) می‌فرستمش"
  collect deliver:
    - "ارسال [سوم](collect) تحویل [ششم](deliver)"
    - "[فردا](collect) بره [جمعه](deliver) برسه"
  read_back:
    - "نه، گیرنده تو [اردبیله](receiver_city=اردبیل)"
    - "از [کرج](sender_city) می‌فرستم"
    - "وزنش [هجده](weight) کیلوئه"
    - "[سه تا](boxes) بسته‌ست نه دو تا"
    - "[سه‌شنبه](collect) بیاید بگیرید"
    - "دیره، باید [یکشنبه](deliver) برسه"
    - "درسته، بیمه‌اش 50 تومن می‌شه؟"
    - "بله، دفعه پیش هم به اهواز فرستاده بودم"
