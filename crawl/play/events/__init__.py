"""What can happen in a game. An event holds its outcome, so applying one needs no dice and no rules.

Their names and fields are the log's format: add to them, but rename and remove nothing.
"""
