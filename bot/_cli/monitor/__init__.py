"""What a running bot tells whoever watches over it: its health, and metrics for Prometheus."""
