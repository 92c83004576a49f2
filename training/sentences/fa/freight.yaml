# Model-written sentences of a made-up line, for training the placer. No caller said them.
slots:
  loading:
    values: [بندرعباس, اراک, یزد, ساوه, قزوین, اهواز, سیرجان, آمل, مشهد, تبریز, زاهدان, خرم‌آباد]
    called:
      - [loading_city, محل بارگیری, شهری که بار از آن برداشته می‌شود]
      - [origin, مبدأ بار, ""]
      - [from, "", شهر مبدا]
      - [source_city, شهر فرستنده, ""]
  unloading:
    values: [بندرعباس, اراک, یزد, ساوه, قزوین, اهواز, سیرجان, آمل, مشهد, تبریز, زاهدان, خرم‌آباد]
    called:
      - [unloading_city, محل تخلیه, شهری که بار به آن می‌رود]
      - [destination, مقصد بار, ""]
      - [to, "", شهر مقصد]
      - [target_city, شهر گیرنده, ""]
  via:
    values: [بندرعباس, اراک, یزد, ساوه, قزوین, اهواز, سیرجان, آمل, مشهد, تبریز, زاهدان, خرم‌آباد]
    called:
      - [via, از طریق, شهری که کامیون سر راه در آن می‌ایستد]
      - [stopover, توقف بین راه, ""]
      - [waypoint, "", شهر میانی مسیر]
      - [stop, محل توقف, ""]
  load_day:
    kind: date
    called:
      - [load_date, تاریخ بارگیری, ""]
      - [depart_date, روز حرکت, روزی که کامیون راه می‌افتد]
      - [start, "", تاریخ ارسال بار]
      - [date, تاریخ حمل, ""]
  arrive_day:
    kind: date
    called:
      - [arrive_date, تاریخ رسیدن, روزی که بار به مقصد می‌رسد]
      - [unload_date, روز تخلیه, ""]
      - [arrival, "", تاریخ ورود به مقصد]
      - [delivery, تاریخ تحویل, ""]
  tonnes:
    kind: number
    called:
      - [tonnes, تناژ, وزن بار به تن]
      - [weight, وزن بار, ""]
      - [load, "", چند تن بار است]
      - [tons, تن, ""]
  trucks:
    kind: number
    called:
      - [trucks, تعداد کامیون, ""]
      - [vehicles, تعداد ماشین, چند دستگاه لازم است]
      - [lorries, "", تعداد تریلی]
      - [fleet, کامیون, ""]
sentences:
  "":
    - "[بیست](tonnes) تن کاشی از [یزد](loading) برای [تبریز](unloading) دارم"
    - "[دو تا](trucks) تریلی می‌خوام [سیرجان](loading) بار بزنه [بندرعباس](unloading) خالی کنه"
    - "از [آمل](loading) به [اهواز](unloading) با توقف در [اراک](via)"
    - "بار باید [دوشنبه](arrive_day) [مشهد](unloading) باشه"
    - "[شنبه](load_day) از [ساوه](loading) حرکت کنه و [یکشنبه](arrive_day) به [زاهدان](unloading) برسه"
    - "مسیر [تبریز](loading) [یزد](unloading) از راه [قزوین](via)"
    - "راننده‌تون دیروز تو اراک خراب کرده بود"
    - "محموله‌ای به وزن [دوازده](tonnes) تن به مقصد [خرم‌آباد](unloading) از مبدأ [قزوین](loading) داریم"
    - "سر راه [ساوه](via) هم وایسه، آخرش می‌ره [اهواز](unloading)"
    - "کارخونه‌مون [اراکه](loading=اراک)، [سه](trucks) دستگاه کامیون برای [فردا](load_day)"
    - "بارنامه 7741 رو پیگیری می‌کنم"
    - "ماشینی که از [یزد](via) رد بشه و برسه به [سیرجان](unloading)"
    - "ورود به [بندرعباس](unloading) در [دهم آذر](arrive_day)، خروج از [مشهد](loading) در [هشتم آذر](load_day)"
  loading:
    - "[قزوین](loading)"
    - "شهرک صنعتی [ساوه](loading)، [پونزده](tonnes) تن"
    - "بار تو گمرک [بندرعباس](loading) خوابیده"
    - "تخلیه‌اش [آمله](unloading=آمل)"
    - "[اهواز](loading)، بعد از [خرم‌آباد](via) بگذره"
  unloading:
    - "[زاهدان](unloading)"
    - "انبار مشتری تو [تبریز](unloading)، تا [پنجشنبه](arrive_day)"
    - "[مشهد](unloading) از طریق [آمل](via)"
    - "خریدار اهل یزده ولی بار می‌ره [سیرجان](unloading)"
  via:
    - "[اراک](via)"
    - "یه توقف تو [یزد](via) داره"
    - "[قزوین](via)، بعدش هم مستقیم [تبریز](unloading)"
  loading unloading:
    - "[سیرجان](loading) به [ساوه](unloading)"
    - "برای [اراک](unloading) از [اهواز](loading)"
    - "[آمل](loading) تا [یزد](unloading)، وسطش [ساوه](via)"
  load_day:
    - "[سه‌شنبه](load_day)"
    - "[پس‌فردا](load_day) بار بزنه [جمعه](arrive_day) تحویل بده"
    - "ترخیصش شنبه‌ست، [یکشنبه](load_day) بارگیری"
    - "فقط [بیستم](arrive_day) اونجا باشه"
  arrive_day:
    - "[چهارشنبه](arrive_day)"
    - "حداکثر تا [هفدهم](arrive_day)"
    - "[شنبه](arrive_day) برسه، پس [پنجشنبه](load_day) راه بیفته"
  load_day arrive_day:
    - "[دوم](load_day) و [چهارم](arrive_day)"
    - "رسیدن [دوشنبه](arrive_day)، حرکت [شنبه](load_day)"
  tonnes:
    - "[هجده](tonnes)"
    - "[چهل](tonnes) تن با [دو](trucks) ماشین"
    - "[ده](tonnes) تن، 200 تا کیسه‌ست"
  trucks:
    - "[سه تا](trucks)"
    - "[یکی](trucks)، بارش [هشت](tonnes) تنه"
    - "[چهار تا](trucks) کامیون ده چرخ"
  read_back:
    - "نه بارگیری [ساوهه](loading=ساوه)"
    - "نه تخلیه تو [خرم‌آباد](unloading)"
    - "توقفش [قزوین](via) باشه"
    - "[بیست و دو](tonnes) تنه"
    - "[سه‌شنبه](arrive_day) باید برسه"
    - "نه [فردا](load_day) حرکت کنه"
    - "بله، کرایه‌اش 30 میلیون شد؟"
    - "درسته، دفترمون تو مشهد تسویه می‌کنه"
