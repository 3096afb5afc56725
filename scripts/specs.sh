#!/bin/bash
# specs.sh FOLDER RULES [LEAVING]
#
# FOLDER holds one target's GCC versions.  Each from 11 to 13 that has the plugin, other than in the
# plugin folder LEAVING, gets one marked block of RULES: in its own specs file if it has one, as
# relocated compilers do, and otherwise in the one that they all read.
#
# Removing the block restores the file byte for byte.  The driver wants exactly one blank line
# between rules, so the first marker records how many newlines had to be added, or that there was
# no file.
set -euo pipefail

folder=$1 rules=$2 leaving=${3-}
begin='# Begin Ranger, managed by its make install; padding: '
end=$'# End Ranger\n'

# These two work on a file's text, and on whether it exists.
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

# update FILE true|false: whether it is to have the block.
update() {
    local file=$1 text='' exists=false original
    if [ -e "$file" ]; then
        IFS= read -r -d '' text < "$file" || true
        exists=true
    fi
    original=$text
    remove_block
    ! $2 || add_block
    [ "$text" != "$original" ] || return 0
    if $exists; then
        printf '%s' "$text" > "$file"
        echo "updated $file"
    else
        rm "$file"
        echo "removed $file"
    fi
}

is_shared=false
for version in "$folder"/1[123]{,.*}; do
    has_plugin=false
    [[ ! -L $version/plugin/ranger.so || $version/plugin == "$leaving" ]] || has_plugin=true
    if [ -e "$version/specs" ]; then
        update "$version/specs" $has_plugin
    elif $has_plugin; then
        is_shared=true
    fi
done
update "$folder/specs" $is_shared
