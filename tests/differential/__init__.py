"""The differential run: seeded requests, played against real Kubernetes and against the product."""
