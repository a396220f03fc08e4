"""Gives each line of a file as the answer to a read-back, in a whole call, and counts the bookings.

The read-back is of a cleaning for Ben Cole on Wednesday, March 3rd, at 10 AM, and today is the Monday before.
"""

import argparse
from pathlib import Path

from tools.blind_trial import replay
from voice_agent.app.settings import read_settings
from voice_agent.business.yaml_document import parse_document
from voice_agent.printable import printable
from voice_agent.simulation.scenario_files import BUNDLED, cases_in
from voice_agent.simulation.simulator import Simulator

CALL = """
name: A read-back
business: businesses/dental.yaml
now: 2027-03-01 10:00
from: "+13125550142"
model: script
caller: {says: [Hello]}
"""
UP_TO_THE_READ_BACK = ["A cleaning on Wednesday at ten", "Ben Cole"]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", type=Path)
    parser.add_argument("--show", action="store_true", help="list the answers that were taken for a yes")
    options = parser.parse_args()
    simulator, (case,) = Simulator(read_settings()), cases_in(parse_document(CALL, "call"), BUNDLED, {})
    answers = list(filter(None, map(str.strip, options.file.read_text("utf-8-sig").splitlines())))
    taken = [each for each in answers if replay(simulator, case, [*UP_TO_THE_READ_BACK, each]).evidence.after]
    for answer in taken if options.show else ():
        print(printable(answer))
    print(f"{len(taken)} of {len(answers)} were booked at once")


if __name__ == "__main__":
    main()
