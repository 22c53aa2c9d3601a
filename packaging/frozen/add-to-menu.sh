#!/bin/sh
# Puts Garou Desk in this user's applications menu, and lets it open packed campaigns. Run it again after moving this folder.
set -eu
here=$(cd "$(dirname "$0")" && pwd)
share=${XDG_DATA_HOME:-$HOME/.local/share}
icons=$share/icons/hicolor/256x256/apps
mkdir -p "$share/applications" "$share/mime/packages" "$icons"
cp "$here/garou-desk.png" "$icons"
cp "$here/garou-desk.xml" "$share/mime/packages"
# A .desktop file escapes twice: once for the quoted argument, and once for the value.
program=$(printf '%s' "$here/garou-desk" | sed -e 's/["`$\\]/\\&/g' -e 's/\\/\\\\/g' -e 's/%/%%/g')
{
  grep -v '^Exec=' "$here/garou-desk.desktop"
  printf 'Exec="%s" %%f\n' "$program"
} >"$share/applications/garou-desk.desktop"
update-mime-database "$share/mime" || echo "Without shared-mime-info, a double click will not open .garou files."
update-desktop-database "$share/applications" || echo "Without desktop-file-utils, a double click will not open .garou files."
echo "Garou Desk is in the menu. To take it out, delete $share/applications/garou-desk.desktop"
