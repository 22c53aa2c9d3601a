"""The timetable's keys that work in every workspace. They are apart, so that binding them loads nothing else."""

DUE_KEY = "F6"
ENCOUNTER_KEY = "F5"
