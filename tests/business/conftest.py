from textwrap import dedent

import pytest

from voice_agent.business.loading import parse_business
from voice_agent.business.mistakes import InvalidFile

REQUIRED = {
    "name": "name: Corner Clinic",
    "timezone": "timezone: America/New_York",
    "hours": "hours: {Mon-Fri: 9am-5pm}",
    "services": "services: [{name: visit, minutes: 30}]",
}


@pytest.fixture
def business_with():
    """Loads some lines, followed by whichever required keys they lack. Line numbers are the caller's."""

    def load(lines):
        lines = dedent(lines).strip("\n").splitlines()
        given = {line.partition(":")[0].lower().replace(" ", "") for line in lines if line[:1].isalpha()}
        return parse_business("\n".join(lines + [line for key, line in REQUIRED.items() if key not in given]))

    return load


@pytest.fixture
def mistakes_in(business_with):
    def report(lines):
        with pytest.raises(InvalidFile) as refusal:
            business_with(lines)
        return [f"{mistake.line}: {mistake.problem}" for mistake in refusal.value.mistakes]

    return report
