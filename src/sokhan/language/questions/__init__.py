"""What callers say beside their answers: questions, "hold on" and thanks."""
