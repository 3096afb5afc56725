# count-matches.tcl [FILE PATTERN]...
#
# Prints how often each pattern matches its file, or -1 if either is unusable.  The patterns in
# GCC's tests are in Tcl's dialect.

proc matches {path pattern} {
    set file [open $path]
    set text [read $file]
    close $file
    # The tests count each group of a match too.
    return [llength [regexp -inline -all -- $pattern $text]]
}

foreach {path pattern} $argv {
    puts [expr {[catch {matches $path $pattern} count] ? -1 : $count}]
}
