"""Building rule sets from menus, and showing those that a server has saved."""
