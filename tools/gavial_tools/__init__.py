"""The Python behind the commands in tools/, which tools/README.md lists.

These tools judge gavial, so they share no code with it: they run it as a user does.
"""
