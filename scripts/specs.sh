#!/bin/bash
# specs.sh FOLDER RULES [LEAVING]
#
# FOLDER holds one target's GCC versions, and the specs file that they all read.  That gets one
# marked block of RULES while the plugin is installed for a version from 11 to 13, other than in the
# plugin folder LEAVING.  Removing the block restores the file byte for byte.  The driver wants
# exactly one blank line between rules, so the first marker records how many newlines had to be
# added, or that there was no file.
set -euo pipefail

folder=$1 rules=$2 leaving=${3-}
file=$folder/specs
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
    text+=$begin$padding$'\n'$(< "$rules")$'\n\n'$end
    exists=true
}

is_needed() {
    local hook
    for hook in "$folder"/1[123]{,.*}/plugin/ranger.so; do
        [[ ! -L $hook || $hook == "$leaving/ranger.so" ]] || return 0
    done
    return 1
}

remove_block
! is_needed || add_block
[ "$text" != "$original" ] || exit 0
if $exists; then
    printf '%s' "$text" > "$file"
    echo "updated $file"
else
    rm "$file"
    echo "removed $file"
fi
