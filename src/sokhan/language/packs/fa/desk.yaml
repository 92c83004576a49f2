reasons:
  asked: مشتری اپراتور خواست
  request: مشتری دربارهٔ {request} پرسید
  not_understood: خط منظور مشتری را نفهمید
  refused: رزرو پذیرفته نشد
  lookup: مشخصات مشتری تأیید نشد
  too_long: تماس بیش از حد طول کشید
  failed: خط نتوانست کار را تمام کند
  cut_off: تماس قطع شد
results:
  completed: با کد پیگیری {reference} انجام شده است
  pending: با کد پیگیری {reference} فرستاده شده و هنوز تأیید نشده است
sheet:
  title: رزروها
  created: زمان
  task: کار
  outcome: وضعیت
  completed: انجام شد
  pending: در انتظار
  wrong: نادرست ارزیابی شد
  reference: کد پیگیری
  caller: شمارهٔ تماس‌گیرنده
  call: شناسهٔ تماس
right_to_left: true
