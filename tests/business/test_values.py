import pytest


@pytest.mark.parametrize(
    ("typed", "minutes"),
    [
        ("30", 30),
        ("030", 30),
        ("30.0", 30),
        ("30 min", 30),
        ("45mins", 45),
        ("half an hour", 30),
        ("1 hour", 60),
        ("1.5 hrs", 90),
        ("1h30", 90),
        ("1:30", 90),
        ("1 hour and 15 minutes", 75),
    ],
)
def test_a_length_may_carry_its_unit(business_with, typed, minutes):
    assert business_with(f"services:\n  name: visit\n  minutes: {typed}").services[0].minutes == minutes


@pytest.mark.parametrize("typed", ["0", "-5", "1.5", "30-45", "soon", "30 apples", "2 days", "[30]"])
def test_an_impossible_length_is_refused_on_its_line(mistakes_in, typed):
    (mistake,) = mistakes_in(f"services:\n  name: visit\n  minutes: {typed}")
    assert mistake.startswith("3: ")


def test_booking_rules_convert_other_units(business_with):
    booking = business_with("booking: {notice_hours: 30 min, horizon_days: 6 weeks}").booking
    assert (booking.every_minutes, booking.notice_hours, booking.horizon_days) == (30, 0.5, 42)


@pytest.mark.parametrize(
    "typed", ["(415) 555-0100", "+14155550100", "415.555.0100", "1-415-555-0100", "415–555–0100"]
)
def test_a_phone_number_is_kept_in_international_form(business_with, typed):
    assert business_with(f"phone: {typed}").phone == "+14155550100"


@pytest.mark.parametrize(("typed", "advice"), [("555-0100", "area code"), ("415-555-0100 x12", "extension")])
def test_a_number_that_cannot_be_dialled_is_refused(mistakes_in, typed, advice):
    assert advice in mistakes_in(f"handoff: {typed}")[0]


@pytest.mark.parametrize("clue", ["country: uk", "phone: +44 20 7946 0000", "timezone: Europe/London"])
def test_national_numbers_are_read_in_the_country_of_the_business(business_with, clue):
    business = business_with(f"{clue}\nhandoff: 02079460001")
    assert (business.country, business.handoff[0].number) == ("GB", "+442079460001")


def test_the_word_none_is_an_empty_list(business_with):
    business = business_with("staff: none\nclosed: None")
    assert (business.staff, business.closed) == ((), ())


def test_norway_is_not_read_as_false(business_with):
    assert business_with("country: NO").country == "NO"


def test_the_country_is_the_united_states_when_nothing_shows_it(business_with):
    assert business_with("timezone: UTC").country == "US"


@pytest.mark.parametrize(("typed", "price"), [("90", "$90"), ("90.50", "$90.50"), ("from €90", "from €90")])
def test_a_bare_price_gains_its_currency(business_with, typed, price):
    assert business_with(f"services: {{name: visit, minutes: 30, price: {typed}}}").services[0].price == price


def test_an_answer_of_no_stays_a_word(business_with):
    assert business_with("facts:\n  - ask: Open late?\n    say: No").facts[0].say == "No"


def test_a_time_zone_may_be_in_any_case_with_spaces(business_with):
    assert business_with("Time Zone: america/los angeles").timezone.key == "America/Los_Angeles"


@pytest.mark.parametrize(
    ("typed", "zone"),
    [
        ("America/New_Yrok", "America/New_York"),
        ("EST", "America/New_York"),
        ("Pacific Time", "America/Los_Angeles"),
        ("Chicago", "America/Chicago"),
    ],
)
def test_an_unknown_time_zone_gets_a_suggestion(mistakes_in, typed, zone):
    assert mistakes_in(f"timezone: {typed}") == [f"1: Unknown time zone '{typed}'. Did you mean '{zone}'?"]


def test_a_line_can_be_reworded(business_with):
    assert business_with("wording:\n  Greeting: Hello there!").wording == {"greeting": "Hello there!"}
