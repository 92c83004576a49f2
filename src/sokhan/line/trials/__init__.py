"""The guard on learning: a new policy earns its calls from real outcomes, and loses them when those turn."""
