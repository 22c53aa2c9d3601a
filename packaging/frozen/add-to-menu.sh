#!/bin/sh
# Puts Garou Desk in this user's applications menu. Run it again after moving this folder.
set -eu
here=$(cd "$(dirname "$0")" && pwd)
share=${XDG_DATA_HOME:-$HOME/.local/share}
icons=$share/icons/hicolor/256x256/apps
mkdir -p "$share/applications" "$icons"
cp "$here/garou-desk.png" "$icons"
# A .desktop file escapes twice: once for the quoted argument, and once for the value.
program=$(printf '%s' "$here/garou-desk" | sed -e 's/["`$\\]/\\&/g' -e 's/\\/\\\\/g' -e 's/%/%%/g')
{
  grep -v '^Exec=' "$here/garou-desk.desktop"
  printf 'Exec="%s" %%f\n' "$program"
} >"$share/applications/garou-desk.desktop"
echo "Garou Desk is in the menu. To take it out, delete $share/applications/garou-desk.desktop"
