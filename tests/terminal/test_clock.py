from random import Random

from rulekit.bots.seats import parse_seats
from rulekit.terminal.clock import RaceClock


def test_an_action_keeps_each_seat_busy_by_its_pace():
    clock = RaceClock(parse_seats("human,random,random:pace=4", 3), Random(1))
    clock.open(1)
    assert clock.busy_for(0) == 0 < clock.busy_for(2) < clock.busy_for(1)
    for seat in range(3):
        clock.occupy(seat, 100)
    clock.elapse(10)
    clock.open(1)
    assert [clock.busy_for(seat) // 5 for seat in range(3)] == [18, 18, 3]
    clock.open(2)
    assert clock.busy_for(0) == 0
