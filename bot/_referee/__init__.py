"""Reading what people type, and ruling on it. Pure."""
