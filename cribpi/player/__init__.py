"""The engine, which values every throw and card by the chance of winning the game.

It is given a `Position`, which has no field for a hidden card. It weighs the hands that the other seat may hold by how
they have played, and searches to the end of the play with all of them together, so no choice rests on one of them.
Each ending is worth the chance of winning after the show. The first lead is looked up, until somebody is near the end.

A reason is always one of the engine's own figures: the part of the value that makes the most of the gap to a rival choice.
"""
