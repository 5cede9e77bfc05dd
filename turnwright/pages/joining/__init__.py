"""What a player sees after scanning the table's QR code."""
