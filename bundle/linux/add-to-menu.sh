#!/bin/sh
# Put Forlorn in this user's menu, and have it open .forlorn files. It stays where it is.
#   ./add-to-menu.sh            run it again if you move this folder
#   ./add-to-menu.sh --remove
set -eu
cd "$(dirname "$0")"
data=${XDG_DATA_HOME:-$HOME/.local/share}
entry=$data/applications/forlorn.desktop
icon=$data/icons/hicolor/scalable/apps/forlorn.svg
type=$data/mime/packages/forlorn.xml

mkdir -p "${entry%/*}" "${icon%/*}" "${type%/*}"
if [ "${1:-}" = --remove ]; then
    rm -f "$entry" "$icon" "$type"
    echo "Forlorn is out of the menu. Your campaigns are untouched."
else
    # A desktop entry's command is escaped twice: as an argument, and then as a value.
    program=$(printf '%s/forlorn' "$PWD" | sed 's/["`$\]/\\&/g; s/\\/\\\\/g; s/%/%%/g')
    { grep -v '^Exec=' forlorn.desktop && printf 'Exec="%s" %%f\n' "$program"; } >"$entry"
    cp forlorn.svg "$icon"
    cp forlorn.xml "$type"
    echo "Forlorn is in the menu, and opens .forlorn files."
fi
update-mime-database "$data/mime" >/dev/null
update-desktop-database "$data/applications"
