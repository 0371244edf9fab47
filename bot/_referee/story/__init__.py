"""Reading a hand told in words.

`tokens` cuts the text into words, `phrases` and `money` join those that belong together, `scopes` takes out
what did not happen, `sides` names the speakers, and `teller` and `splits` deal the rest into hands.
"""
