"""Judges an OTF2 archive by the events that python3-otf2 reads, and prints their sums.

Usage: otf2check.py ANCHOR. It fails unless times are ordered, regions balanced and requests
in order. Each line is a kind and its fields, with tabs between them and names percent-encoded.
"""

import sys
from collections import Counter, defaultdict
from urllib.parse import quote

import _otf2
import otf2
from otf2 import events


def require(condition: bool, problem: str) -> None:
    if not condition:
        sys.exit(f"otf2check: {problem}")


def show(*fields: object) -> None:
    print("\t".join(quote(str(field), safe=" >") for field in fields))


def rank_of(location: otf2.definitions.Location) -> int:
    return location.group._ref


def members(communicator: otf2.definitions.Comm) -> list[int]:
    return [rank_of(location) for location in communicator.group.members]


class Thread:
    """The state of one location while its events pass."""

    def __init__(self, location: otf2.definitions.Location) -> None:
        self.location = location
        self.rank = rank_of(location)
        self.time = 0
        self.events = 0
        self.stack: list[tuple[otf2.definitions.Region, int, str]] = []
        self.collective_depth = 0
        self.visits: Counter[str] = Counter()
        self.nanos: Counter[str] = Counter()

    def step(self, event: events._Event) -> None:
        require(event.time >= self.time, f"time goes back at {event}")
        self.time = event.time
        self.events += 1
        if isinstance(event, events.Enter):
            above = self.stack[-1][2] + " > " if self.stack else ""
            self.stack.append((event.region, event.time, above + event.region.name))
            return
        if isinstance(event, events.BufferFlush):
            show("flush", self.rank, event.time, event.stop_time)
            return
        require(bool(self.stack), f"{event} lies in no region")
        if isinstance(event, events.Leave):
            region, start, path = self.stack.pop()
            require(region is event.region, f"{event} ends {region.name}")
            require(self.collective_depth <= len(self.stack), f"{path} ends within a collective")
            self.visits[path] += 1
            self.nanos[path] += event.time - start
        elif isinstance(event, (events.MpiCollectiveBegin, events.MpiCollectiveEnd)):
            begins = isinstance(event, events.MpiCollectiveBegin)
            depth = len(self.stack)
            require(self.collective_depth == (0 if begins else depth), f"{event} is out of turn")
            self.collective_depth = depth if begins else 0
        elif isinstance(event, (events.ParameterInt, events.ParameterString)):
            value = event.value if isinstance(event, events.ParameterInt) else event.string
            show("parameter", self.stack[-1][2], event.parameter.name, value)

    def finish(self) -> None:
        require(not self.stack, f"{self.location.name} ends within a region")
        require(self.events == self.location.number_of_events, "the number of events is wrong")
        show("thread", self.rank, self.location.name, self.location.group.system_tree_parent.name)
        for path, visits in self.visits.items():
            show("path", self.rank, self.location.name, path, visits, self.nanos[path])


class Traffic:
    """Matches messages as MPI does: in the order of posting, for each envelope."""

    def __init__(self) -> None:
        self.sends = defaultdict(list)
        self.receives = defaultdict(list)
        self.requests = {}
        self.collectives = defaultdict(lambda: defaultdict(list))
        self.steps = 0

    def step(self, rank: int, event: events._Event) -> None:
        self.steps += 1
        kind = type(event).__name__
        if kind in ("MpiIsend", "MpiIrecvRequest"):
            require((rank, event.request_id) not in self.requests, f"{event} reuses a request")
            self.requests[rank, event.request_id] = (kind, self.steps)
        posted = self.steps
        if kind in ("MpiIsendComplete", "MpiIrecv"):
            began, posted = self.requests.pop((rank, event.request_id), ("", 0))
            expected = "MpiIrecvRequest" if kind == "MpiIrecv" else "MpiIsend"
            require(began == expected, f"{event} completes no such request")
        if hasattr(event, "communicator"):
            group = members(event.communicator)
            require(rank in group, f"{event} is outside its communicator")
            if kind in ("MpiSend", "MpiIsend"):
                key = (event.communicator, rank, group[event.receiver], event.msg_tag)
                self.sends[key].append(event)
            elif kind in ("MpiRecv", "MpiIrecv"):
                key = (event.communicator, group[event.sender], rank, event.msg_tag)
                self.receives[key].append((posted, event))
            else:
                self.collectives[event.communicator][rank].append(event)

    def finish(self) -> None:
        for key in {**self.sends, **self.receives}:
            sends = self.sends[key]
            receives = [event for _, event in sorted(self.receives[key])]
            for send, receive in zip(sends, receives):
                require(send.time <= receive.time, f"{receive} precedes {send}")
                require(send.msg_length == receive.msg_length, f"{receive} differs from {send}")
                kinds = f"{type(send).__name__} {type(receive).__name__}"
                show("message", *key[1:], send.msg_length, kinds, members(key[0]))
            if len(sends) != len(receives):
                show("unmatched", *key[1:], len(sends) - len(receives))
        for (rank, _), (kind, _) in self.requests.items():
            show("unmatched", rank, kind)
        for communicator, by_rank in self.collectives.items():
            group = members(communicator)
            if len({len(by_rank[rank]) for rank in group}) > 1:
                show("unmatched", communicator.name)
            for parts in zip(*(by_rank[rank] for rank in group)):
                kinds = {(str(part.collective_op), part.root) for part in parts}
                require(len(kinds) == 1, f"the members of a collective disagree: {kinds}")
                operation, root = kinds.pop()
                sums = sum(p.size_sent for p in parts), sum(p.size_received for p in parts)
                root = "none" if root == 0xFFFFFFFF else group[root]
                show("collective", operation.split(".")[-1], group, root, *sums)


def main() -> None:
    with otf2.reader.open(sys.argv[1]) as trace:
        show("description", _otf2.Reader_GetDescription(trace.handle))
        for region in trace.definitions.regions:
            kinds = (str(each).split(".")[-1] for each in (region.region_role, region.paradigm))
            show("region", region.name, *kinds)
        for communicator in trace.definitions.comms:
            show("communicator", communicator.name, members(communicator))
        threads = {location: Thread(location) for location in trace.definitions.locations}
        traffic = Traffic()
        clock = trace.definitions.clock_properties
        for location, event in trace.events:
            require(event.time - clock.global_offset <= clock.trace_length, f"{event} is too late")
            threads[location].step(event)
            traffic.step(rank_of(location), event)
        for thread in threads.values():
            thread.finish()
        traffic.finish()


if __name__ == "__main__":
    main()
