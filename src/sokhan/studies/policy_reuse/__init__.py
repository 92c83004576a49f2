"""The study of Nguyen, Yoshino, Sakti and Nakamura, on a synthetic corpus."""
