from datetime import date

from voice_agent.business.schedule import Span

MONDAY, TUESDAY, FRIDAY, SATURDAY = (date(2027, 3, day) for day in (1, 2, 5, 6))
NINE_TO_FIVE = (Span(540, 1020),)
MORNING = (Span(540, 720),)


def test_a_date_overrides_its_weekday_and_a_closed_day_overrides_both(business_with):
    business = business_with("""
        hours:
          Mon-Fri: 9-5
          Mar 2, 2027: closed
          Mar 5-6, 2027: 9-noon
        closed: [Mar 5, 2027]
    """)
    days = (MONDAY, TUESDAY, FRIDAY, SATURDAY, FRIDAY.replace(year=2029))
    assert [business.open_on(day) for day in days] == [NINE_TO_FIVE, (), (), MORNING, NINE_TO_FIVE]


def test_a_date_with_a_year_is_an_exception_to_a_yearly_one(business_with):
    business = business_with("hours: {Mar 1: 9-noon, 2027-03-01: 9-5}")
    assert business.open_on(MONDAY) == NINE_TO_FIVE
    assert business.open_on(date(2028, 3, 1)) == MORNING


def test_days_and_spans_may_be_written_as_lists(business_with):
    business = business_with("hours:\n  - Mon: [9:00-12:00, 13:00-17:00]\n  - Tue: 9-5")
    assert business.hours.weekly == ((*MORNING, Span(780, 1020)), NINE_TO_FIVE, (), (), (), (), ())


def test_staff_hours_are_cut_to_the_opening_hours(business_with):
    business = business_with("""
        hours: {Mon-Fri: "9-12, 1-5"}
        staff: {name: Ana, hours: {Mon: 11am-8pm, Sat: 9-5}}
    """)
    worked = [business.working_on(business.staff[0], day) for day in (MONDAY, TUESDAY, SATURDAY)]
    assert worked == [(Span(660, 720), Span(780, 1020)), (), ()]


def test_someone_with_only_dates_works_only_those_dates(business_with):
    business = business_with("staff: {name: Ana, hours: {2027-03-02: 9-noon}}")
    assert [business.working_on(business.staff[0], day) for day in (MONDAY, TUESDAY)] == [(), MORNING]


def test_someone_with_only_time_off_otherwise_follows_the_opening_hours(business_with):
    business = business_with("""
        staff:
          - {name: Ana, hours: {2027-03-02: off}}
          - {name: Ben, hours: {Tue: off}}
          - {name: Cal, away: 2027-03-02}
    """)
    assert [business.working_on(member, MONDAY) for member in business.staff] == [NINE_TO_FIVE] * 3
    assert [business.working_on(member, TUESDAY) for member in business.staff] == [()] * 3


def test_a_service_and_a_staff_member_must_each_allow_the_other(business_with):
    business = business_with("""
        services:
          - {name: cut and dry, minutes: 30}
          - {name: colour, minutes: 60, staff: ana and BEN}
        staff:
          - Ana
          - {name: Ben, services: Cut and Dry}
          - Cal
    """)
    assert [member.name for member in business.staff_for(business.service("Colour"))] == ["Ana"]
    assert set(business.staff_for(business.service("cut and dry"))) == set(business.staff)


def test_someone_may_have_their_own_length_for_a_service(business_with):
    business = business_with("staff: [{name: Ana, minutes: {Visit: 45 min}}, Ben]")
    members = (business.member("ANA"), business.member("ben"), None)
    assert [business.minutes_for(business.service("visit"), member) for member in members] == [45, 30, 30]


def test_an_unknown_name_finds_nothing(business_with):
    business = business_with("staff: Ana")
    assert (business.service("massage"), business.member("Zoe")) == (None, None)


def test_needs_are_spelled_as_the_resources_are(business_with):
    business = business_with("resources: {Wash Bay: 2}\nservices: {name: wash, minutes: 20, needs: wash bay}")
    assert (business.services[0].needs, business.resources) == (("Wash Bay",), {"Wash Bay": 2})
