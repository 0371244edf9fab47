"""Responsible play: caps, breaks and reality checks. They are the user's own, across all servers."""
