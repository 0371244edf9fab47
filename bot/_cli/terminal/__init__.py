"""`holecard play`: the second front end, which takes Discord's commands from a keyboard."""
