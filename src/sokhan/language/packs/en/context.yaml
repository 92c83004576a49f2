# The words round a number, a date or a time. The fields are explained in docs/adding-a-language.md.

# Left over beside a value, these may change it. A * is any word.
before:
  date: [after, before, prior to, ahead of, later than, earlier than, sooner than, more than, less than, within,
    a week, a month, a year, weeks, months, years, ago, half from, out from, penultimate, beyond, past, following, preceding, next,
    last, previous, eve of, week of, weekend of, day from, days from, week from, weeks from, month from, months from, year from,
    years from, chinese, lunar, orthodox, jewish, persian, iranian, islamic, canadian, indian, happy, merry]
  open_date: [first, second, third, fourth, fifth, st, nd, rd, th, final, second to, next to, the other, another]
  time: [after, before, past, pass, passed, prior to, ahead of, later than, earlier than, sooner than, minutes to, mins to, hour from,
    hours from, minutes from, quarter, half, half to]
  number: [more than, less than, fewer than, greater than, over, under, above, below, half, half of, third of, thirds of,
    quarter of, quarters of, fifth of, fifths of, percent of, twice, double, triple, root of, power of, minus, few, several,
    many, tens of, dozens of, score and, hundreds of, thousands of, any]
  # A figure that numbers a thing, or stands for one, is no day and no hour.
  figure: [any, either, each, every, some, which, number, gate, platform, terminal, room, floor, seat, row, table, stand, bay,
    bus, coach, train, flight, line, route, street, flat, apartment, page, option, version, age, aged, size, week, party of,
    group of, family of, we are, we're]
after:
  date: [ago, plus, minus, eve, week, weekend, fortnight, and a half, after next, before last]
  open_date: [after, before, following, preceding, prior, of, next, last, in a few, in some, in several, a few, some weeks,
    the week, a week, the month, that week]
  time: [ago, plus, minus, and a half, and a quarter]
  number: [half, halves, thirds, quarter, quarters, fourths, fifths, sixths, sevenths, eighths, ninths, tenths, twelfths,
    sixteenths, twentieths, hundredth, hundredths, thousandth, thousandths, millionth, millionths, billionth,
    billionths, trillionth, trillionths, m, b, dozen, hundreds, thousands,
    millions, billion, billions, trillion, quadrillion, dozens, score, gross, squared, cubed, to the power, something,
    and a half, "* and a half", and a third, and a fourth, and a fifth, and a bit, and a tenth, point, below]
  figure: [second, seconds, sec, secs, minute, minutes, min, mins, hour, hours, hr, hrs, day, days, night, nights, week, weeks,
    month, months, year, years, half, quarter, time, times, people, person, persons, adult, adults, child, children,
    kid, kids, of us, of them, seat, seats, ticket, tickets, bag, bags, dollar, dollars, euro, euros, pound, pounds, percent,
    kilos, kg, km, miles, thing, things, question, more, past, hundred, thousand]
  ordinal: [day, week, weekend, month, year, century, half, quarter, time, class, floor, street, avenue, bus, coach, train, flight,
    working, business, weekday, seat, row, thing, question, person, place, birthday]
# These begin like the words above, and change nothing.
harmless: [after work, after lunch, after dinner, after breakfast, after school, after dark, after church, after class, after prayers, after sunset,
  after the match, after the game, after the meeting, after all, before church, before class, before sunset, before I, before we, before work,
  before lunch, before dinner, before breakfast, before school, before dark, after around, after about, before around,
  before about, after a, after an, of course, of every, of each, next to, last bus, last train, last flight, next bus, next train, next available]
# These change nothing where the slot's own question has them: "After what time?"
askable: [after, before, over, under, above, below, more than, less than]
# May stand between such a word and its value.
gaps: [the, about, around]
# Make one phrase of two numbers.
links: [and, to, till, til, in, of, point, dot, over, out of, times, plus, minus, by, x, e, divided by, multiplied by, "-", "/", ":", "."]

# What a slot is called when it counts people, and the words that count them in its name or its question.
people:
  adult: [adult, adults, grownups, grown]
  child: [child, children, kid, kids, minors]
  infant: [infant, infants, baby, babies]
  person: [people, persons, person, passengers, guests, travellers, travelers, seats, seat, tickets, ticket, party, diners,
    covers, pax, riders, occupants, participants, players, attendees, visitors, places, headcount, group, us, you]
counting: [many, number of]
counts: [number, of, num, n, count, total, size, ups]
# Beside a slot's name, these give it 0.
none_before: ["no", without, zero, not any, don't have any, do not have any, haven't got any]
none_after: []
# For a count with a default: these give it 1, and these add to it.
one_before: [a, an, another]
add_before: [add, plus, another, an extra]
