"""Names, codes and free text: values that no grammar lists."""
