"""What Discord's own app does for a user: reads what they type and shows what comes back."""
