"""A table's message: its text and buttons, the menu behind More, and what follows an action."""
