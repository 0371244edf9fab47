"""A table, from its opening to its close.

`tables` is the way in. For each action the `keeper` locks a table and reads its `state` into a `draft`.
`bets`, `seats`, `play` or `hosting` works on that, and `pace` adds whatever follows by itself. The keeper
then commits it, and gives back an `update` with the `view` that everyone may see. `deadlines` sets the next
alarm, and `recovery` is for a table that has frozen.
"""
