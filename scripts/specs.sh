#!/bin/bash
# specs.sh add FILE RULES | specs.sh remove FILE
#
# Keeps one marked block of RULES in a GCC specs file.  Removing it restores the file byte for
# byte.  The driver wants exactly one blank line between rules, so the first marker records how
# many newlines had to be added, or that there was no file.
set -euo pipefail

action=$1 file=$2
begin='# Begin Ranger, managed by its make install; padding: '
end=$'# End Ranger\n'

# The file's text and whether it exists, as they are or should be.
text='' exists=false
if [ -e "$file" ]; then
    IFS= read -r -d '' text < "$file" || true
    exists=true
fi
original=$text

remove_block() {
    [[ $text == *"$begin"*"$end"* ]] || return 0
    local before=${text%%"$begin"*} after=${text#*"$end"} padding=${text#*"$begin"}
    padding=${padding%%$'\n'*}
    if [ -n "$after" ]; then
        # Rules added since then take the block's place after the blank line.
        text=$before${after#$'\n'}
    elif [ "$padding" = no-file ]; then
        text=$before
        [ -n "$text" ] || exists=false
    else
        text=${before:0:${#before}-padding}
    fi
}

add_block() {
    local padding newlines=$'\n\n'
    case ${text//$'\r'/} in
    '' | *$'\n\n') padding=0 ;;
    *$'\n') padding=1 ;;
    *) padding=2 ;;
    esac
    text+=${newlines:0:padding}
    $exists || padding=no-file
    text+=$begin$padding$'\n'$(< "$1")$'\n\n'$end
    exists=true
}

remove_block
[ "$action" = remove ] || add_block "$3"
[ "$text" != "$original" ] || exit 0
if $exists; then
    printf '%s' "$text" > "$file"
    echo "updated $file"
else
    rm "$file"
    echo "removed $file"
fi
