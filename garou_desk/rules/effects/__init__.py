"""What powers, items, Gifts and conditions do, as data that both rule systems read (E1 to E12)."""
