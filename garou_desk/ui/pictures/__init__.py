"""Pictures that come other than through a field: a folder of them, or a drop on the window."""
