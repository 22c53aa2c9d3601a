"""What a designer writes for packets: the sections of a sheet, and handouts."""
