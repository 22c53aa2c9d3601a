"""The card rules: 5×5 attribute cards and simultaneous moves."""
