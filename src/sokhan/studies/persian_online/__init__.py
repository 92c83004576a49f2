"""The study of Habibi, Sameti and Setareh, on simulated callers."""
