"""Turns what a camera detects into entries and questions. It has no clock, files or threads.

1. `Boundary` says where a deal begins and ends. A detection belongs to the deal in whose time it came.
2. `Follower` turns the deal's detections into events, and a beam search lists the hypotheses that could have caused
   them. `interpretations` has all that an event may mean, and `costs` what each supposition costs.
3. `Decision` enters what the close rivals agree on, revises what none of them supports, and asks only when it must.

When a person enters anything, the whole deal so far becomes fact, since they were looking at it. That also keeps the
search small. A hypothesis may take a tap for a mistake, but that only ever leads to a question. After a restart the
stored entries are facts, and what lies in view is matched to them.
"""
